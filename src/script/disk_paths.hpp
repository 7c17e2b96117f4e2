// Mote's paths are UTF-8 on every system, which `std::filesystem` does not assume of a
// `std::string`.
#pragma once

#include "core/encoding.hpp"

#include <filesystem>

namespace mote::detail {

inline std::filesystem::path path_of(const std::string& utf8) {
#if defined(_WIN32)
    // Converting it to UTF-16 would throw at a bad byte.
    const std::string valid = valid_utf8(utf8);
    return std::u8string(valid.begin(), valid.end());
#else
    return std::u8string(utf8.begin(), utf8.end());
#endif
}

/// With `/` between its folders.
inline std::string text_of(const std::filesystem::path& path) {
    const std::u8string utf8 = path.generic_u8string();
    return {utf8.begin(), utf8.end()};
}

} // namespace mote::detail
