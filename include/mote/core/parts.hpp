// A particle is made of parts. Each part is one attribute, such as its position or its colour.
#pragma once

#include <mote/core/vector.hpp>

namespace mote {

/// To define a part, derive a tag type from this: `struct Heat : Part<float> {};`. Floats, 32-bit
/// integers, vectors and colours are vectorised. To change the value that a new particle starts
/// with, declare your own `initial` in the tag. To share the part with a script's attribute of the
/// same size, name that in the tag: `static constexpr std::string_view attribute = "heat";`.
template <class T>
struct Part {
    static_assert(std::is_trivially_copyable_v<T>, "a part's value must be trivially copyable");
    using Value = T;
    static constexpr T initial{};
};

/// A list of parts. A piece of a policy lists those that it uses, as in `using Needs =
/// Parts<Position, Heat>;`.
template <class... Tags>
struct Parts {};

/// The parts that each particle of a system has.
template <class... Tags>
struct Particle : Parts<Tags...> {};

struct Position : Part<Vec3> {};
/// The velocity in units a second.
struct Velocity : Part<Vec3> {};
/// The remaining lifetime in seconds. The particle is removed when this is 0 or less.
struct Life : Part<float> {};
/// The whole lifetime in seconds, from birth to death.
struct Lifespan : Part<float> {};
struct Colour : Part<Rgba> {
    static constexpr Rgba initial{1, 1, 1, 1};
};
/// The sprite's width and height.
struct Size : Part<Vec2> {
    static constexpr Vec2 initial{1, 1};
};
/// The angle in degrees.
struct Rotation : Part<float> {};
/// The speed of rotation in degrees a second.
struct Spin : Part<float> {};
/// The cell of the flipbook texture, counted along the rows from the top left. A fractional part
/// blends in that much of the next cell.
struct Cell : Part<float> {};
/// The number of cells by which this particle's flipbook animation is ahead.
struct CellOffset : Part<float> {};
/// A factor for the speed at which the particle moves. It does not change the stored velocity, so
/// forces still act on the full velocity.
struct Pace : Part<float> {
    static constexpr float initial = 1;
};

namespace detail {

template <class Tag, class... Tags>
constexpr bool lists(const Parts<Tags...>* /*list*/) {
    return (std::is_same_v<std::remove_const_t<Tag>, Tags> || ...);
}

/// Only this reports a missing part, so that the compiler gives one error that names the part.
template <class Tag, bool Present>
struct ParticleNeedsPart {
    static_assert(Present, "a policy needs a part that this particle lacks: add it to Particle<>");
    static constexpr bool met = Present;
};

} // namespace detail

/// Whether a particle, or a view of one, has a part: `if constexpr (has<Heat, decltype(p)>)`.
template <class Tag, class P>
inline constexpr bool has = detail::lists<Tag>(static_cast<std::remove_reference_t<P>*>(nullptr));

/// Returns one part of a particle. `get<const Tag>` only reads the part, which saves the cost of
/// writing it back.
template <class Tag, class P>
MOTE_INLINE decltype(auto) get(P&& particle) {
    if constexpr (detail::ParticleNeedsPart<std::remove_const_t<Tag>, has<Tag, P>>::met) {
        return particle.template part<Tag>();
    } else {
        // This never runs. It only stops the error above from causing further errors.
        return *typename std::remove_reference_t<P>::template Pointer<Tag>{};
    }
}

} // namespace mote
