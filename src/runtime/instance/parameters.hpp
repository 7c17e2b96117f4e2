// The values of an instance's named parameters, and what they drive.
#pragma once

#include "runtime/instance/instance_state.hpp"

namespace mote::detail {

/// Calls `visit(value)` for each parameter of that name, and says whether there was any.
bool for_parameters(const InstanceState& instance, std::string_view name, const auto& visit) {
    bool is_declared = false;
    for (const SystemState& system : instance.systems) {
        for (std::size_t index = 0; index < system.parameters.size(); ++index) {
            if (system.description().parameters[index].name == name) {
                visit(system.parameters[index]);
                is_declared = true;
            }
        }
    }
    return is_declared;
}

/// The product of the parameters' curves that drive an emitter, or with no name all of them.
template <class T>
T parameter_factor(const SystemState& system, Curve<T> NamedParameter::* curve,
                   const std::string* emitter = nullptr) {
    T product = assemble<T>([](auto /*i*/) { return 1.0F; });
    const std::span<const NamedParameter> declared = system.description().parameters;
    for (std::size_t index = 0; index < declared.size(); ++index) {
        const NamedParameter& parameter = declared[index];
        if (!(parameter.*curve).empty() &&
            (emitter == nullptr || parameter.emitter.empty() || parameter.emitter == *emitter)) {
            product = minimum(product * (parameter.*curve).at(system.parameters[index]), 1e4F);
        }
    }
    return product;
}

/// The host's tint and the parameters' together.
inline Rgba tint_of(const SystemState& system) {
    return system.instance.tint * parameter_factor(system, &NamedParameter::tint);
}

} // namespace mote::detail
