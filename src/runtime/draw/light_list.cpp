#include "runtime/draw/light_list.hpp"

#include "runtime/instance/extrapolation.hpp"
#include "runtime/instance/parameters.hpp"
#include "runtime/instance/spaces.hpp"

namespace mote::detail {

void LightList::add(const SystemState& system, const Viewpoint& view) {
    const ParticleLights& settings = system.description().lights;
    const Layout& layout = system.layout();
    const Transform& pose = system.instance.motion.target;
    const ToWorld to_world = to_world_of(system, pose);
    const Extrapolation ahead(system);
    const Rgba tint = tint_of(system);
    const float range = settings.range * effect_scale_of(system, pose);
    const auto first = std::ssize(ranked_);
    const auto rank = [&](const float* at) {
        const Rgba stored = read_colour(at, layout, system.compiled().colour);
        const Rgba own = assemble<Rgba>([&](auto i) {
                             return layout.colour != 0
                                        ? ahead.value_of(at, layout.colour + i * block_lanes)
                                        : component<i>(stored);
                         }) *
                         tint;
        const Vec3 colour = light_of(own, settings.intensity);
        if (const float brightness = colour.x + colour.y + colour.z; brightness > 0 && range > 0) {
            ranked_.push_back({{to_world.point(ahead.position_of(at)), range, colour},
                               brightness,
                               {system.instance.handle.slot, system.compiled().index,
                                std::bit_cast<std::uint32_t>(at[column::id])}});
        }
    };
    if (system.gpu != nullptr) {
        system.gpu->lights.for_each(layout, rank);
    }
    system.pages.for_each(layout, rank);
    // They are chosen before they are culled, so that every camera sees the same lights.
    const auto end = first + std::min<std::ptrdiff_t>(settings.count, std::ssize(ranked_) - first);
    std::nth_element(ranked_.begin() + first, ranked_.begin() + end, ranked_.end());
    const auto is_unseen = [&](const Ranked& one) {
        return !(view.clearance(one.light.position) > -range);
    };
    ranked_.erase(std::remove_if(ranked_.begin() + first, ranked_.begin() + end, is_unseen),
                  ranked_.end());
    for (Ranked& one : std::span(ranked_).subspan(static_cast<std::size_t>(first))) {
        one.importance *= range / (range + length(one.light.position - view.position));
    }
}

void LightList::sort() {
    std::sort(ranked_.begin(), ranked_.end());
    lights_.resize(ranked_.size());
    std::ranges::transform(ranked_, lights_.begin(), &Ranked::light);
}

} // namespace mote::detail
