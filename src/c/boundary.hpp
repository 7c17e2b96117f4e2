// What every function of the C interface does on the way in and out.
#pragma once

#include <mote/core/floats.hpp>
#include <mote/mote.h>
#include <mote/runtime/camera.hpp>
#include <mote/runtime/transform.hpp>

#include <algorithm>
#include <cstring>
#include <functional>
#include <new>
#include <optional>
#include <vector>

namespace mote::c {

/// Calls `body` unless a pointer is null, and lets no exception out.
mote_status guarded(std::initializer_list<const void*> pointers, const auto& body) noexcept {
    if (std::ranges::count(pointers, nullptr) != 0) {
        return MOTE_NULL_POINTER;
    }
#if defined(__cpp_exceptions)
    try {
        return body();
    } catch (const std::bad_alloc&) {
        return MOTE_OUT_OF_MEMORY;
    } catch (...) {
        return MOTE_EXCEPTION;
    }
#else
    return body();
#endif
}

/// For `guarded`: an empty array may be null.
inline const void* unless_empty(const void* array, std::size_t count) {
    return count == 0 ? "" : array;
}

inline mote_status ok_if(bool worked, mote_status otherwise = MOTE_BAD_ARGUMENT) {
    return worked ? MOTE_OK : otherwise;
}

template <class T>
mote_status hand_out(const std::vector<T>& items, const T** first, std::size_t* count) {
    *first = items.data();
    *count = items.size();
    return MOTE_OK;
}

/// With zeros for the fields that an older caller does not know of. Empty for an impossible size,
/// or if a newer caller has set a field that this release lacks.
template <class Options>
std::optional<Options> options_from(const Options* given) {
    Options options{};
    if (given == nullptr) {
        return options;
    }
    const char* bytes = static_cast<const char*>(static_cast<const void*>(given));
    const std::size_t known = std::min(given->size, sizeof options);
    if (given->size < sizeof given->size || given->size > 4096 ||
        std::any_of(bytes + known, bytes + given->size, std::identity{})) {
        return std::nullopt;
    }
    std::memcpy(&options, given, known);
    return options;
}

template <class T>
T from_floats(const float* floats) {
    return detail::assemble<T>([&](auto i) { return floats[i]; });
}

template <class T>
void to_floats(const T& value, float* floats) {
    detail::for_components<T>([&](auto i) { floats[i] = detail::component<i>(value); });
}

/// For an array of structs that both languages lay out alike.
template <class To, class From>
To* same_layout(From* items) {
    static_assert(sizeof(To) == sizeof(From) && alignof(To) == alignof(From));
    return reinterpret_cast<To*>(items);
}

inline mote_floats floats_for_c(const Floats& floats) {
    return {{floats[0], floats[1], floats[2], floats[3]},
            static_cast<std::uint32_t>(floats.size())};
}

inline Quat rotation_from(const float* floats) {
    const auto [x, y, z, w] = from_floats<Vec4>(floats);
    return Vec4{x, y, z, w} == Vec4{0, 0, 0, 0} ? Quat{} : Quat{x, y, z, w};
}

inline Camera camera_from(const mote_camera& camera) {
    return std::bit_cast<Camera>(camera);
}

} // namespace mote::c
