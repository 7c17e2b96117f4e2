#pragma once

#include <mote/runtime/detail/implementation.hpp>

namespace mote {

namespace detail {
struct Access;
}

/// A type of emitter shape or affector that scripts and descriptions can name. A `Registry` creates
/// these.
class BehaviourType {
public:
    std::string_view name;
    std::string_view help;
    /// The parameters and their defaults. They can be read and used to check values, but not set.
    Parameters parameters;

private:
    friend class Registry;
    friend struct detail::Access;

    template <class T>
    BehaviourType(T defaults, const std::array<detail::StageKernels, detail::isa_count>& kernels,
                  const detail::StageTracers* tracers = nullptr)
        : BehaviourType(T::name, T::help, detail::parameters_of(defaults),
                        detail::implementation_of<T>()) {
        implementation_.kernels = kernels;
        implementation_.tracers = tracers;
    }

    BehaviourType(std::string_view its_name, std::string_view its_help, Parameters declared,
                  detail::Implementation implementation)
        : name(its_name), help(its_help), parameters(std::move(declared)),
          implementation_(std::move(implementation)) {
        for (Parameter& parameter : parameters.list_) {
            parameter.assign = nullptr;
        }
    }

    detail::Implementation implementation_;
};

} // namespace mote
