#pragma once

#include <mote/runtime/behaviour_type.hpp>
#include <mote/runtime/detail/stage_tracers.hpp>

namespace mote {

/// The behaviours, which are emitter shapes and affectors, that scripts and descriptions can name.
/// A new registry holds the built-in ones. Adding a behaviour replaces any other of the same name.
///
/// A behaviour is a policy piece (see core/policy.hpp) whose member functions are `const`, since it
/// may run on several threads at once. It must have `name`, `help` and `Needs`. If it has
/// parameters, it must have `declare(Parameters&)`. It may also have `std::string problem()`, which
/// returns why its parameters cannot be used together, or an empty string if they can.
class Registry {
public:
    Registry();

    /// Adds an emitter shape. Its `initialise` must set `Position`, in the emitter's own axes. If
    /// its `Needs` include `Velocity`, it must also set that to the direction, in the same axes,
    /// around which the emitter's `angle` spreads particles. It can turn that off with an `aims()`
    /// that returns false. With `static constexpr bool keeps_its_axes = true`, the shape uses the
    /// instance's axes, and the emitter's `direction` does not rotate it. If it fills only the side
    /// that `direction` points to, an `is_half()` that returns true keeps it so when it is `flat`.
    template <class T>
    void add_emitter() {
        add(emitters_, with_kernels<T>());
    }

    template <class T>
    void add_affector() {
        add(affectors_, with_kernels<T>());
    }

    [[nodiscard]] std::span<const BehaviourType> emitters() const { return emitters_; }
    [[nodiscard]] std::span<const BehaviourType> affectors() const { return affectors_; }

private:
    friend struct detail::Access;

    template <class T>
    static BehaviourType with_kernels() {
        static_assert(detail::NamesNeeds<T>,
                      "a registered behaviour needs `using Needs = Parts<>`");
        std::array<detail::StageKernels, detail::isa_count> kernels{};
        kernels.fill(detail::KernelsOf<T, detail::NativeFloat>::table());
        kernels.front() = detail::KernelsOf<T, float>::table();
        return {T{}, kernels, &detail::tracers_for<T>};
    }

    static void add(std::vector<BehaviourType>& types, BehaviourType type);

    std::vector<BehaviourType> emitters_;
    std::vector<BehaviourType> affectors_;
};

} // namespace mote
