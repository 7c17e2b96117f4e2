// Measuring particles' extent, a batch at a time.
#pragma once

#include "runtime/kernels/layout.hpp"

namespace mote::detail {

/// The greatest and least of the particles so far, in each lane.
template <class N>
class BoundsAccumulator {
public:
    MOTE_INLINE void include(const Vector3<N>& position, auto left_out) {
        const Vector3<N> counted{unless(left_out, position.x), unless(left_out, position.y),
                                 unless(left_out, position.z)};
        low_ = minimum(counted, low_);
        high_ = maximum(counted, high_);
    }

    MOTE_INLINE void include_size(const float* size, auto left_out) {
        largest_ = maximum(Vector2<N>{unless(left_out, absolute(load<N>(size))),
                                      unless(left_out, absolute(load<N>(size + block_lanes)))},
                           largest_);
    }

    /// Writes what holds these particles and `others`, which may be `extent` itself.
    MOTE_INLINE void write(Extent& extent, const Extent& others) const {
        constexpr std::size_t width = lane_count<N>;
        constexpr std::size_t numbers = sizeof(Extent) / sizeof(float);
        const auto rows =
            std::bit_cast<std::array<N, numbers>>(ExtentOf<N>{-low_, high_, largest_});
        for_indices<numbers / width>([&](auto group) {
            // Adding 0 turns −0 into 0, so that the order of the particles cannot show.
            store(reinterpret_cast<float*>(&extent) + group * width,
                  maximum(greatest_lanes(&rows[group * width]) + 0.0F,
                          load<N>(reinterpret_cast<const float*>(&others) + group * width)));
        });
    }

private:
    /// All bits set is a NaN, which `minimum` and `maximum` pass over.
    MOTE_INLINE static N unless(auto left_out, N value) {
        return reinterpret<float>(reinterpret<std::uint32_t>(value) | lane_mask(left_out));
    }

    Vector3<N> low_ = Bounds{}.min;
    Vector3<N> high_ = Bounds{}.max;
    Vector2<N> largest_{0.0F, 0.0F};
};

} // namespace mote::detail
