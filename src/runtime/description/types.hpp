// A registry's contents, without the templates that fill one.
#pragma once

#include "runtime/common/access.hpp"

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

/// The affector as its own struct, if it is of that type.
template <class T>
std::optional<T> as(const Behaviour& affector) {
    if (affector.type != T::name) {
        return std::nullopt;
    }
    T typed;
    const Parameters list = parameters_of(typed);
    for (const Setting& setting : affector.settings) {
        const Parameter* parameter = list.find(setting.name);
        if (parameter == nullptr || !parameter->check(setting.value).empty()) {
            return std::nullopt; // a host's own type of the same name
        }
        parameter->assign(setting.value);
    }
    return typed;
}

/// Whether an expression gives the attribute of an emitter or a behaviour.
bool is_bound(const auto& block, std::string_view attribute) {
    return std::ranges::count(block.bindings, attribute, &Binding::name) != 0;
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
