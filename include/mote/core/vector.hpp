// Vectors and colours, whose components are plain floats or SIMD batches of them.
#pragma once

#include <mote/core/number.hpp>

#include <utility>

namespace mote {

namespace detail {

/// A value made of several numbers.
template <class T>
concept Compound = requires { T::size; } && requires { typename T::template With<float>; };

/// Returns one component of a vector or colour. A single number is returned as it is, for any
/// index.
template <std::size_t Index, class T>
MOTE_INLINE constexpr auto& component(T& value) {
    using Bare = std::remove_const_t<T>;
    if constexpr (!Compound<Bare>) {
        return value;
    } else if constexpr (Bare::size == 2) {
        auto& [first, second] = value;
        return Index == 0 ? first : second;
    } else if constexpr (Bare::size == 3) {
        auto& [first, second, third] = value;
        return Index == 0 ? first : Index == 1 ? second : third;
    } else {
        auto& [first, second, third, fourth] = value;
        return Index == 0 ? first : Index == 1 ? second : Index == 2 ? third : fourth;
    }
}

template <class T>
inline constexpr std::size_t component_count = 1;
template <Compound T>
inline constexpr std::size_t component_count<T> = T::size;

template <std::size_t Index>
using Constant = std::integral_constant<std::size_t, Index>;

template <class Make, class Shape, std::size_t... Index>
MOTE_INLINE constexpr auto assemble(const Make& make, std::type_identity<Shape> /*shape*/,
                                    std::index_sequence<Index...> /*indices*/) {
    return typename Shape::template With<decltype(make(Constant<0>{}))>{make(Constant<Index>{})...};
}

/// Returns a value of the same kind as `Shape`, whose component i is `make(i)`.
template <class Shape, class Make>
MOTE_INLINE constexpr decltype(auto) assemble(const Make& make) {
    if constexpr (Compound<Shape>) {
        return assemble(make, std::type_identity<Shape>{}, std::make_index_sequence<Shape::size>{});
    } else {
        return make(Constant<0>{});
    }
}

/// Calls `visit(i)` for each constant i below `Count`.
template <std::size_t Count, class Visit>
MOTE_FUSE constexpr void for_indices(const Visit& visit) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        (visit(Constant<Index>{}), ...);
    }(std::make_index_sequence<Count>{});
}

template <class Shape, class Visit>
MOTE_FUSE constexpr void for_components(const Visit& visit) {
    for_indices<component_count<Shape>>(visit);
}

template <class A, class B>
concept Alike = Compound<A> && Compound<B> &&
                std::is_same_v<typename A::template With<float>, typename B::template With<float>>;

/// The operands are two vectors or colours of the same kind, or one of those and a number.
template <class A, class B>
concept Combinable = Alike<A, B> || (Compound<A> && Number<B>) || (Number<A> && Compound<B>);

template <class A, class B, class Operation>
MOTE_INLINE constexpr auto combine(const A& a, const B& b, const Operation& operation) {
    return assemble<std::conditional_t<Compound<A>, A, B>>(
        [&](auto i) { return operation(component<i>(a), component<i>(b)); });
}

template <class To, class From>
MOTE_INLINE constexpr To& assign(To& to, const From& from) {
    for_components<To>([&](auto i) { component<i>(to) = component<i>(from); });
    return to;
}

} // namespace detail

// Each of these types converts to, and can be assigned from, the same type with another kind of
// component. So a plain vector can fill every lane of a SIMD one, and a vector of references writes
// through to a particle's storage.
#define MOTE_COMPOUND(Name, count)                                                                 \
    static constexpr std::size_t size = count;                                                     \
    template <class Other>                                                                         \
    using With = Name<Other>;                                                                      \
    template <Number Other>                                                                        \
        requires std::is_convertible_v<T, Other>                                                   \
    MOTE_INLINE constexpr operator With<Other>() const {                                           \
        return detail::assemble<Name>(                                                             \
            [&](auto i) -> Other { return detail::component<i>(*this); });                         \
    }                                                                                              \
    template <class Other = Name<float>>                                                           \
        requires std::is_reference_v<T> && detail::Alike<Name, std::remove_cvref_t<Other>>         \
    MOTE_INLINE constexpr Name& operator=(Other&& other) {                                         \
        return detail::assign(*this, other);                                                       \
    }

template <class T>
struct Vector2 {
    T x, y;
    MOTE_COMPOUND(Vector2, 2)
};

template <class T>
struct Vector3 {
    T x, y, z;
    MOTE_COMPOUND(Vector3, 3)
};

template <class T>
struct Vector4 {
    T x, y, z, w;
    MOTE_COMPOUND(Vector4, 4)
};

/// A colour, with alpha that is not premultiplied. 1 is full intensity, and larger values are
/// allowed.
template <class T>
struct Channels {
    T r, g, b, a;
    MOTE_COMPOUND(Channels, 4)
};

#undef MOTE_COMPOUND

template <class T>
Vector2(T, T) -> Vector2<T>;
template <class T>
Vector3(T, T, T) -> Vector3<T>;

using Vec2 = Vector2<float>;
using Vec3 = Vector3<float>;
using Vec4 = Vector4<float>;
using Rgba = Channels<float>;

// Arithmetic works component by component. A single number applies to every component.
#define MOTE_OPERATOR(symbol)                                                                      \
    template <class A, class B>                                                                    \
        requires detail::Combinable<A, B>                                                          \
    MOTE_INLINE constexpr auto operator symbol(const A& a, const B& b) {                           \
        return detail::combine(a, b, [](auto left, auto right) { return left symbol right; });     \
    }                                                                                              \
    template <class A, class B>                                                                    \
        requires detail::Compound<std::remove_reference_t<A>>                                      \
    MOTE_INLINE constexpr void operator symbol##=(A&& a, const B& b) {                             \
        detail::assign(a, a symbol b);                                                             \
    }

MOTE_OPERATOR(+)
MOTE_OPERATOR(-)
MOTE_OPERATOR(*)
MOTE_OPERATOR(/)

#undef MOTE_OPERATOR

template <detail::Compound A>
MOTE_INLINE constexpr auto operator-(const A& a) {
    return detail::assemble<A>([&](auto i) { return -detail::component<i>(a); });
}

template <class A, class B>
    requires detail::Alike<A, B>
MOTE_INLINE constexpr bool operator==(const A& a, const B& b) {
    bool equal = true;
    detail::for_components<A>(
        [&](auto i) { equal = equal && detail::component<i>(a) == detail::component<i>(b); });
    return equal;
}

template <class Condition, class A, class B>
    requires detail::Combinable<A, B>
MOTE_INLINE auto select(Condition condition, const A& a, const B& b) {
    return detail::combine(a, b, [&](auto yes, auto no) { return select(condition, yes, no); });
}

template <class A, class B>
    requires detail::Combinable<A, B>
MOTE_INLINE auto minimum(const A& a, const B& b) {
    return detail::combine(a, b, [](auto left, auto right) { return minimum(left, right); });
}

template <class A, class B>
    requires detail::Combinable<A, B>
MOTE_INLINE auto maximum(const A& a, const B& b) {
    return detail::combine(a, b, [](auto left, auto right) { return maximum(left, right); });
}

MOTE_INLINE auto clamp(const detail::Compound auto& value, const auto& lowest,
                       const auto& highest) {
    return minimum(maximum(value, lowest), highest);
}

template <detail::Compound A>
MOTE_INLINE auto absolute(const A& a) {
    return detail::assemble<A>([&](auto i) { return absolute(detail::component<i>(a)); });
}

template <class A, class B>
MOTE_INLINE constexpr auto dot(const Vector2<A>& a, const Vector2<B>& b) {
    return a.x * b.x + a.y * b.y;
}

template <class A, class B>
MOTE_INLINE constexpr auto dot(const Vector3<A>& a, const Vector3<B>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class A, class B>
MOTE_INLINE constexpr auto cross(const Vector3<A>& a, const Vector3<B>& b) {
    return Vector3{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

MOTE_INLINE auto length(const detail::Compound auto& vector) {
    return square_root(dot(vector, vector));
}

/// Returns the unit vector in the same direction, or zero if the vector is shorter than 10⁻¹⁸.
MOTE_INLINE auto normalise(const detail::Compound auto& vector) {
    const auto size = length(vector);
    return vector * select(size > 1e-18F, 1.0F / size, 0.0F);
}

} // namespace mote
