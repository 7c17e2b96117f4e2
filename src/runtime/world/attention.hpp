// How much of its work an instance deserves, given who is watching.
#pragma once

#include "runtime/world/survey.hpp"

namespace mote::detail {

/// Sets a root's emission scale, and says whether it is awake for the next `dt` seconds.
inline bool attend(InstanceState& instance, std::span<const Viewpoint> viewers, double dt) {
    const Vec3 source = instance.target.position;
    if (const auto fade = instance.fade_distance) {
        float nearest = Bounds::endless;
        for (const Viewpoint& viewer : viewers) {
            nearest = minimum(length(source - viewer.position), nearest);
        }
        instance.emission_scale = nearest <= fade->min ? 1
                                  : nearest >= fade->max
                                      ? 0
                                      : (fade->max - nearest) / (fade->max - fade->min);
    }
    if (instance.sleep_after <= 0) {
        return true;
    }
    // With its source counted, an instance that is empty or has moved in its sleep can be seen too.
    Bounds box = bounds_of(instance);
    box.include({source, source});
    const bool is_seen =
        std::ranges::any_of(viewers, [&](const Viewpoint& viewer) { return viewer.sees(box); });
    const bool is_awake = is_seen || instance.unseen_for < instance.sleep_after;
    instance.unseen_for = is_seen ? 0 : instance.unseen_for + static_cast<float>(dt);
    return is_awake;
}

} // namespace mote::detail
