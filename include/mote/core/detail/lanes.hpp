// The particle that a policy sees: one, or a SIMD batch of them, held in registers.
#pragma once

#include <mote/core/parts.hpp>
#include <mote/core/surroundings.hpp>

namespace mote::detail {

template <class T>
struct ComponentType {
    using Type = T;
};
template <Compound T>
struct ComponentType<T> {
    using Type = std::remove_cvref_t<decltype(component<0>(std::declval<T&>()))>;
};

/// What one of a part's arrays holds.
template <class Tag>
using ComponentOf = typename ComponentType<typename Tag::Value>::Type;

template <class Tag>
inline constexpr bool is_vectorised =
    std::is_same_v<ComponentOf<Tag>, float> || std::is_same_v<ComponentOf<Tag>, std::int32_t> ||
    std::is_same_v<ComponentOf<Tag>, std::uint32_t>;

template <class... Tags>
constexpr bool all_vectorised(const Parts<Tags...>& /*list*/) {
    return (is_vectorised<Tags> && ...);
}

template <class Tag, class N>
struct WidenedType {
    using Type = LanesOf<N, ComponentOf<Tag>>;
};
template <class Tag, class N>
    requires Compound<typename Tag::Value>
struct WidenedType<Tag, N> {
    using Type = typename Tag::Value::template With<LanesOf<N, ComponentOf<Tag>>>;
};

template <class Tag, class N>
using Widened = typename WidenedType<Tag, N>::Type;

/// Whether a batch of type `N` can hold the part.
template <class Tag, class N>
inline constexpr bool fits_lanes = Plain<N> || is_vectorised<Tag>;

template <class Tag, class N>
struct Slot {};
template <class Tag, class N>
    requires fits_lanes<Tag, N>
struct Slot<Tag, N> {
    Widened<Tag, N> value{};
    /// A bit for each component. It is mostly a constant once the policy is inlined, so what is
    /// untouched costs no store.
    std::uint32_t written = 0;
};

template <class N, class... Tags>
struct Lanes : Parts<Tags...>, Slot<Tags, N>... {
    template <class Tag>
    using Pointer = Widened<std::remove_const_t<Tag>, N>*;

    /// Seconds that its system has played.
    float clock = 0;

    [[nodiscard]] MOTE_INLINE Surroundings<N> surroundings() const { return {.time = clock}; }

    template <class Tag>
    MOTE_INLINE Slot<Tag, N>& slot() {
        return *this;
    }

    template <class Tag>
    [[nodiscard]] MOTE_INLINE const auto& part() const {
        return static_cast<const Slot<std::remove_const_t<Tag>, N>&>(*this).value;
    }

    template <class Tag>
    MOTE_INLINE auto& part() {
        if constexpr (std::is_const_v<Tag>) {
            return std::as_const(*this).template part<Tag>();
        } else {
            slot<Tag>().written = 0xF;
            return slot<Tag>().value;
        }
    }
};

} // namespace mote::detail
