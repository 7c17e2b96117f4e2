// What the host gives an instance by name: its parameters and what they drive, and its meshes.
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

/// Sets each parameter of that name and size, and says whether there was any.
inline bool set_parameters(const InstanceState& instance, std::string_view name,
                           const Floats& value) {
    bool fits = false;
    for_parameters(instance, name, [&](Floats& held) {
        if (held.size() == value.size()) {
            held = value;
            fits = true;
        }
    });
    return fits;
}

/// Calls `visit(mesh)` for each emitter whose `host_mesh` is `name`, and says whether there was
/// any.
bool for_host_meshes(const InstanceState& instance, std::string_view name, const auto& visit) {
    bool is_named = false;
    for (const SystemState& system : instance.systems) {
        if (system.inputs != nullptr) {
            system.inputs->for_meshes([&](HostMesh& mesh, std::string_view its_name) {
                if (its_name == name) {
                    visit(mesh);
                    is_named = true;
                }
            });
        }
    }
    return is_named;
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
            product = minimum(product * (parameter.*curve).at(system.parameters[index][0]), 1e4F);
        }
    }
    return product;
}

/// The host's tint and the parameters' together.
inline Rgba tint_of(const SystemState& system) {
    return system.instance.tint * parameter_factor(system, &NamedParameter::tint);
}

} // namespace mote::detail
