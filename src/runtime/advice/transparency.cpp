#include "runtime/advice/transparency.hpp"

#include <mote/behaviours/alpha_curve.hpp>
#include <mote/behaviours/colour_curve.hpp>
#include <mote/behaviours/colour_fader2.hpp>
#include <mote/behaviours/colour_image.hpp>
#include <mote/behaviours/colour_interpolator.hpp>

namespace mote::detail {

namespace {

/// A set of red, green, blue and alpha, from the lowest bit up.
using Channels = std::uint32_t;
constexpr Channels rgb_channels = 0b0111;
constexpr Channels alpha_channel = 0b1000;
constexpr Channels every_channel = rgb_channels | alpha_channel;

Channels above_zero(Rgba colour) {
    return nonzero_components(maximum(colour, 0.0F));
}

Channels above_zero_in(const auto& items, const auto& colour_of) {
    Channels lit = 0;
    for (const auto& item : items) {
        lit |= above_zero(std::invoke(colour_of, item));
    }
    return lit;
}

bool uses_colour(const Behaviour& behaviour, std::span<const BehaviourType> types) {
    return std::ranges::any_of(Access::implementation(*find_type(types, behaviour.type)).needs,
                               [](const PartInfo& part) { return part.key == part_key<Colour>(); });
}

/// The channels that may ever be above 0 after an affector, given those that may before it.
Channels lit_after(const Behaviour& affector, Channels lit, const Types& types) {
    if (const auto fader = as<ColourFader>(affector)) {
        return lit | above_zero(fader->rate);
    }
    if (const auto fader = as<ColourFader2>(affector)) {
        return lit | above_zero(fader->first_rate) | above_zero(fader->second_rate);
    }
    if (const auto ramp = as<ColourInterpolator>(affector)) {
        return above_zero_in(ramp->stages, &ColourInterpolator::Stage::colour);
    }
    if (const auto picture = as<ColourImage>(affector)) {
        // A picture that did not load might have held anything.
        return picture->image.pixels.empty()
                   ? every_channel
                   : above_zero_in(picture->image.pixels, std::identity());
    }
    return uses_colour(affector, types.affectors) ? every_channel : lit;
}

Channels lit_channels(const Description& description, const Types& types) {
    Channels lit = 0;
    for (const Emitter& emitter : description.emitters) {
        lit |= uses_colour(emitter.shape, types.emitters)
                   ? every_channel
                   : above_zero(emitter.colour_start) | above_zero(emitter.colour_end);
    }
    // A curve multiplies the colour at birth, which any affector before it may have set.
    for (const Behaviour& affector : description.affectors) {
        if (const auto curve = as<AlphaCurve>(affector)) {
            const auto shows = [](const Key<float>& key) { return key.value > 0; };
            lit &= curve->keys.empty() || std::ranges::any_of(curve->keys.keys(), shows)
                       ? every_channel
                       : rgb_channels;
        } else if (const auto colours = as<ColourCurve>(affector)) {
            lit &= colours->keys.empty() ? every_channel
                                         : above_zero_in(colours->keys.keys(), &Key<Rgba>::value);
        } else {
            lit = lit_after(affector, lit, types);
        }
    }
    return lit;
}

/// Empty if a sprite with only those channels can change a pixel.
std::string why_unseen(const Material& material, bool is_premultiplied, Channels lit) {
    using enum BlendFactor;
    const auto [source, destination] =
        is_premultiplied ? Blend{src_alpha, one_minus_src_alpha} : material.blend;
    if ((lit & alpha_channel) == 0 && source == src_alpha &&
        (destination == one || destination == one_minus_src_alpha)) {
        return "its alpha is never above 0";
    }
    if ((lit & rgb_channels) == 0 && destination == one &&
        material.colour_op == ColourOp::modulate) {
        return "its colour is always black, which adds nothing to the picture";
    }
    return {};
}

} // namespace

std::string why_transparent(const Description& description, const Types& types) {
    // Unseen particles are useful if they start others.
    const bool starts_others =
        std::ranges::count(description.affectors, "SubEmitter", &Behaviour::type) != 0;
    if (description.emitters.empty() || description.renderer == Look::none || starts_others) {
        return {};
    }
    const Channels lit = lit_channels(description, types);
    const auto why = [&](const Material& material) {
        return why_unseen(material, description.premultiplied_alpha, lit);
    };
    if (description.trail.time > 0 && why(description.trail.material).empty()) {
        return {};
    }
    // With no material a mesh is alpha-blended, and a material that is not found may be anything.
    const Material& material = description.material;
    if (material == Material{.name = material.name} && !material.name.empty()) {
        return {};
    }
    return description.renderer == Look::mesh && material.name.empty()
               ? why({.blend = {BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha}})
               : why(material);
}

} // namespace mote::detail
