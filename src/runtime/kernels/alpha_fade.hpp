// Stands in for a steady fade of alpha, in a system whose particles all have one colour otherwise.
// Such a system stores alpha alone, as does one whose code uses no other channel.
#pragma once

#include <mote/core/parts.hpp>

namespace mote::detail {

struct OnlyAlpha : Part<float> {};

struct FadeAlpha {
    using Needs = Parts<OnlyAlpha>;

    float rate = 0;

    template <class N>
    MOTE_INLINE static N faded(N alpha, N change) {
        return clamp(alpha + change, 0.0F, 1.0F);
    }

    template <class N>
    void update(auto& p, N dt) const {
        get<OnlyAlpha>(p) = faded<N>(get<OnlyAlpha>(p), rate * dt);
    }
};

} // namespace mote::detail
