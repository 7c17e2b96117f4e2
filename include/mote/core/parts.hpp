// What particles are made of.
#pragma once

#include <mote/core/vector.hpp>

namespace mote {

/// Derive a tag from this to define a part: `struct Heat : Part<float> {};`. Floats, 32-bit
/// integers, vectors and colours are vectorised. Hide `initial` to change what a newborn holds.
template <class T>
struct Part {
    static_assert(std::is_trivially_copyable_v<T>, "a part's value must be trivially copyable");
    using Value = T;
    static constexpr T initial{};
};

/// A list of parts. A policy names those it uses: `using Needs = Parts<Position, Heat>;`.
template <class... Tags>
struct Parts {};

/// The parts that each particle of a system has.
template <class... Tags>
struct Particle : Parts<Tags...> {};

struct Position : Part<Vec3> {};
/// Units a second.
struct Velocity : Part<Vec3> {};
/// Seconds left. The particle is removed at 0 or below.
struct Life : Part<float> {};
/// Seconds from birth to death.
struct Lifespan : Part<float> {};
struct Colour : Part<Rgba> {
    static constexpr Rgba initial{1, 1, 1, 1};
};
/// The sprite's width and height.
struct Size : Part<Vec2> {
    static constexpr Vec2 initial{1, 1};
};
/// Degrees.
struct Rotation : Part<float> {};
/// Degrees a second.
struct Spin : Part<float> {};
/// The cell of the texture sheet, counted along the rows from the top left. A fraction blends in
/// the next one.
struct Cell : Part<float> {};
/// How many cells ahead an animation runs.
struct CellOffset : Part<float> {};
/// Multiplies the velocity in the move alone, so that forces still add to the whole of it.
struct Pace : Part<float> {
    static constexpr float initial = 1;
};

namespace detail {

template <class Tag, class... Tags>
constexpr bool lists(const Parts<Tags...>* /*list*/) {
    return (std::is_same_v<std::remove_const_t<Tag>, Tags> || ...);
}

/// The one place that reports a missing part, so that the compiler does it once, by name.
template <class Tag, bool Present>
struct ParticleNeedsPart {
    static_assert(Present, "a policy needs a part that this particle lacks: add it to Particle<>");
    static constexpr bool met = Present;
};

} // namespace detail

/// Whether a particle, or a view of one, has a part: `if constexpr (has<Heat, decltype(p)>)`.
template <class Tag, class P>
inline constexpr bool has = detail::lists<Tag>(static_cast<std::remove_reference_t<P>*>(nullptr));

/// A particle's part. `get<const Tag>` only reads it, which spares writing it back.
template <class Tag, class P>
MOTE_INLINE decltype(auto) get(P&& particle) {
    if constexpr (detail::ParticleNeedsPart<std::remove_const_t<Tag>, has<Tag, P>>::met) {
        return particle.template part<Tag>();
    } else {
        // Never runs: it keeps the error above from causing more.
        return *typename std::remove_reference_t<P>::template Pointer<Tag>{};
    }
}

} // namespace mote
