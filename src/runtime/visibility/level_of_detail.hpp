// Level of detail: an instance emits less far from the viewers, and sleeps while none sees it.
#pragma once

#include "runtime/visibility/bounds.hpp"

namespace mote::detail {

/// Sets an instance's emission scale, and says whether it is awake for the next `dt` seconds. The
/// budget's forecast also calls this, with a `dt` of 0, so it may run twice in one update.
inline bool update_level_of_detail(InstanceState& instance, std::span<const Viewpoint> viewers,
                                   double dt) {
    if (viewers.empty()) {
        return true;
    }
    LevelOfDetail& lod = instance.lod;
    const Vec3 source = instance.motion.target.position;
    if (const Range fade = lod.fade_distance; fade != LevelOfDetail::never_fades) {
        float nearest = Bounds::endless;
        for (const Viewpoint& viewer : viewers) {
            nearest = minimum(length(source - viewer.position), nearest);
        }
        lod.emission_scale = nearest <= fade.min   ? 1
                             : nearest >= fade.max ? 0
                                                   : (fade.max - nearest) / (fade.max - fade.min);
    }
    if (lod.sleep_after <= 0) {
        return true;
    }
    // With its source counted, an instance that is empty or has moved in its sleep can be seen too.
    Bounds box = bounds_of(instance);
    box.include({source, source});
    const bool is_seen =
        std::ranges::any_of(viewers, [&](const Viewpoint& viewer) { return viewer.sees(box); });
    const bool is_awake = is_seen || lod.unseen_for < lod.sleep_after;
    lod.unseen_for = is_seen ? 0 : lod.unseen_for + static_cast<float>(dt);
    return is_awake;
}

} // namespace mote::detail
