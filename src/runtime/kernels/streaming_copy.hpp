// Copies floats past the caches, a little at a time, so that other work can go on while memory is
// busy.
#pragma once

#include "runtime/kernels/layout.hpp"

namespace mote::detail {

template <class N>
class StreamingCopy {
public:
    /// Finishes any earlier copy first. Unless it `streams`, this one is done at once too.
    MOTE_INLINE void begin(float* to, const float* from, std::size_t floats, bool streams) {
        finish();
        // Only whole cache lines can be streamed.
        const std::size_t head =
            Batched<N> && streams
                ? minimum((0 - std::bit_cast<std::uintptr_t>(to)) % line_bytes / sizeof(float),
                          floats)
                : floats;
        std::memcpy(to, from, head * sizeof(float));
        to_ = to + head;
        from_ = from + head;
        left_ = floats - head;
    }

    /// Copies about so many more.
    MOTE_INLINE void advance([[maybe_unused]] std::size_t floats) {
        if constexpr (Batched<N>) {
            for (std::size_t lines = minimum(floats, left_) / line_floats; lines != 0; --lines) {
                for (std::size_t at = 0; at < line_floats; at += lane_count<N>) {
                    load<N>(from_ + at).stream(to_ + at);
                }
                to_ += line_floats;
                from_ += line_floats;
                left_ -= line_floats;
            }
        }
    }

    MOTE_INLINE void finish() {
        advance(left_);
        if (left_ != 0) {
            std::memcpy(to_, from_, left_ * sizeof(float));
            left_ = 0;
        }
    }

private:
    static constexpr std::size_t line_floats = line_bytes / sizeof(float);

    float* to_ = nullptr;
    const float* from_ = nullptr;
    std::size_t left_ = 0;
};

} // namespace mote::detail
