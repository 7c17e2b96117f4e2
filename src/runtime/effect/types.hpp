// A registry's contents, without the templates that fill one.
#pragma once

#include <mote/runtime/behaviour_type.hpp>

#include <algorithm>

namespace mote {
class Registry;
}

namespace mote::detail {

struct Types {
    std::span<const BehaviourType> emitters;
    std::span<const BehaviourType> affectors;
};

/// The stock ones for a null registry.
Types types_in(const Registry* registry);

/// Null if there is none.
inline const BehaviourType* find_type(std::span<const BehaviourType> types, std::string_view name) {
    const auto found = std::ranges::find(types, name, &BehaviourType::name);
    return found == types.end() ? nullptr : &*found;
}

/// Of types or of parameters.
std::vector<std::string_view> names_of(const auto& named) {
    std::vector<std::string_view> names;
    names.reserve(static_cast<std::size_t>(named.end() - named.begin()));
    for (const auto& one : named) {
        names.emplace_back(one.name);
    }
    return names;
}

} // namespace mote::detail
