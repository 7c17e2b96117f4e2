#pragma once

#include <mote/runtime/detail/implementation.hpp>

namespace mote {

namespace detail {
struct Access;
}

/// A kind of emitter shape or affector that scripts and descriptions can name. A `Registry` makes
/// them.
class BehaviourType {
public:
    std::string_view name;
    std::string_view help;
    /// With their defaults; for reading and checking only.
    Parameters parameters;

private:
    friend class Registry;
    friend struct detail::Access;

    template <class T>
    BehaviourType(T defaults, const std::array<detail::StageKernels, detail::isa_count>& kernels)
        : name(T::name), help(T::help), parameters(detail::parameters_of(defaults)),
          implementation_(detail::implementation_of<T>()) {
        implementation_.kernels = kernels;
        for (Parameter& parameter : parameters.list_) {
            parameter.assign = nullptr;
        }
    }

    detail::Implementation implementation_;
};

} // namespace mote
