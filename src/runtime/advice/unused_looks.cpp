#include "runtime/advice/unused_looks.hpp"

#include "core/text.hpp"

namespace mote::detail {

std::vector<Problem> advice_on_looks(const Description& description) {
    std::vector<Problem> advice;
    const auto warn_if = [&](bool is_unused, const std::string& attribute, const std::string& what,
                             const std::string& needed) {
        if (is_unused) {
            advice.push_back({Problem::Owner::system, 0, attribute,
                              concat(what, " has no effect without ", needed),
                              code::unused_attribute});
        }
    };
    const auto check_strip = [&](const std::string& strip, const StripStyle& style, bool is_drawn,
                                 const char* needed) {
        const StripStyle unset;
        warn_if(!is_drawn && style != unset, strip + "_", concat("the shape of a ", strip), needed);
        warn_if(is_drawn && style.axis != unset.axis && style.facing == StripFacing::camera,
                strip + "_axis", quote(strip + "_axis"), quote(strip + "_facing"));
        warn_if(is_drawn && style.tile_length != unset.tile_length && style.uv != StripUv::tile,
                strip + "_tile_length", quote(strip + "_tile_length"), quote(strip + "_uv tile"));
    };
    check_strip("trail", description.trail.style, description.trail.time > 0, "a 'trail_time'");
    check_strip("ribbon", description.ribbon, description.renderer == Look::ribbon,
                "'renderer ribbon'");
    warn_if(description.lights.range == 0 && description.lights != ParticleLights{}, "light_",
            "a light's setting", "a 'light_range'");

    const auto uses = [&](TextureUse use) {
        return std::ranges::count(description.material.units, use, &TextureUnit::use) != 0;
    };
    const Shading& shading = description.shading;
    warn_if(uses(TextureUse::normal_map) && !shading.lit &&
                shading.rim_colour == Shading{}.rim_colour && shading.code.empty(),
            "material", "the material's normal map", "'lit true'");
    const auto may_blend_cells = [](const Behaviour& affector) {
        return affector.type == "Code" ||
               (affector.type == "TextureAnimator" &&
                (std::ranges::count(affector.settings, Setting{"blend", true}) != 0 ||
                 !affector.bindings.empty()));
    };
    warn_if(uses(TextureUse::motion_vectors) &&
                std::ranges::none_of(description.affectors, may_blend_cells),
            "material", "the material's map of motion vectors",
            "a TextureAnimator that has 'blend true'");
    return advice;
}

} // namespace mote::detail
