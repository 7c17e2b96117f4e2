#pragma once

#include <mote/runtime/detail/implementation.hpp>

namespace mote {

/// A kind of emitter shape or affector that scripts and descriptions can name.
struct BehaviourType {
    std::string_view name;
    std::string_view help;
    /// With their defaults; for reading and checking only.
    Parameters parameters;
    detail::Implementation implementation;
};

namespace detail {

/// All but the kernels.
template <class T>
BehaviourType behaviour_type_of() {
    T defaults{};
    return {T::name, T::help, parameters_of(defaults).detached(), implementation_of<T>()};
}

} // namespace detail

} // namespace mote
