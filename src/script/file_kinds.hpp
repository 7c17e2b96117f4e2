// What a file holds, going by its name.
#pragma once

#include "core/text.hpp"

namespace mote::detail::script {

/// OGRE parses every `.particle` file and leaves `.mote` files alone. To Mote they are the same.
inline bool is_script_file(std::string_view path) {
    const std::string lower = lower_case(path);
    return lower.ends_with(".particle") || lower.ends_with(".mote");
}

inline bool is_material_file(std::string_view path) {
    return lower_case(path).ends_with(".material");
}

} // namespace mote::detail::script
