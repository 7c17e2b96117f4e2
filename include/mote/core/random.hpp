// Deterministic random numbers with no shared state. Each is a hash of the seed, the particle, the
// step and what the number is for.
#pragma once

#include <mote/core/vector.hpp>

namespace mote {

/// The two ends of a range, from which values are chosen uniformly at random. They may be equal, or
/// in reverse order.
struct Range {
    float min = 0;
    float max = min;

    bool operator==(const Range&) const = default;
};

namespace detail {

inline constexpr std::uint32_t golden_ratio = 0x9E3779B9U;

/// A one-to-one hash of 32 bits, in which every input bit affects every output bit. The constants
/// are those that Chris Wellons's search found (lowbias32).
template <class Bits>
MOTE_INLINE constexpr Bits scramble(Bits bits) {
    bits = (bits ^ (bits >> 16)) * 0x7FEB352DU;
    bits = (bits ^ (bits >> 15)) * 0x846CA68BU;
    return bits ^ (bits >> 16);
}

/// Turns particles' serial numbers into random keys for one seed and one step. Step 0 is the birth.
struct Stream {
    std::uint32_t offset = 0;
    std::uint32_t salt = 0;

    Stream() = default;
    MOTE_INLINE constexpr Stream(std::uint32_t seed, std::uint32_t step)
        : offset(scramble(seed + golden_ratio)), salt(scramble(scramble(offset) + step)) {}

    template <class Bits>
    [[nodiscard]] MOTE_INLINE constexpr Bits key(Bits serial) const {
        return scramble(serial + offset) ^ salt;
    }
};

} // namespace detail

/// Gives one behaviour its random numbers for one step, for one particle or for each in a SIMD
/// batch. Take each number in a separate statement, or within a braced list. Elsewhere C++ does not
/// define the order of the calls, so results could differ between compilers.
template <class N>
class BasicRandom {
public:
    using Key = detail::LanesOf<N, std::uint32_t>;

    MOTE_INLINE BasicRandom(Key key, std::uint32_t purpose)
        : key_(key), draw_(detail::scramble(purpose + 1)) {}

    /// Returns a uniform random number in [0, 1).
    MOTE_INLINE N unit() { return as_float(next() >> 8) * 0x1p-24F; }

    /// Returns a uniform random point in the cube from −1 to 1. It uses only one random number, so
    /// each axis has just 1,024 possible values.
    MOTE_INLINE Vector3<N> in_cube() {
        const Key bits = next();
        return (Vector3<N>{as_float(bits & 1023U), as_float(bits >> 11 & 1023U),
                           as_float(bits >> 22)} -
                511.5F) *
               0x1p-9F;
    }

    MOTE_INLINE N between(float from, float to) { return mix(from, to, unit()); }
    MOTE_INLINE N within(Range range) { return between(range.min, range.max); }

private:
    MOTE_INLINE Key next() {
        draw_ += detail::golden_ratio;
        return detail::scramble(key_ + draw_);
    }

    MOTE_INLINE static N as_float(Key bits) {
        return to_float(detail::reinterpret<std::int32_t>(bits));
    }

    Key key_;
    std::uint32_t draw_;
};

/// The type of `random` for a piece that handles one particle at a time.
using Random = BasicRandom<float>;

} // namespace mote
