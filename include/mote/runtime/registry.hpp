#pragma once

#include <mote/runtime/behaviour_type.hpp>
#include <mote/runtime/detail/stage.hpp>

namespace mote {

/// The behaviours that scripts and descriptions can name. It starts with the stock ones.
///
/// A behaviour is a policy piece (see core/policy.hpp) whose members are `const`, and which has
/// `name`, `help`, `Needs`, and `declare(Parameters&)` if it has parameters. Its `std::string
/// problem()`, if it has one, says why they cannot go together. It may run on several threads at
/// once. Adding one with a name that is taken replaces the other.
class Registry {
public:
    Registry();

    /// Its `initialise` sets `Position` in the emitter's own axes. If it needs `Velocity`, it sets
    /// that to the direction, in those axes, that the emitter's cone opens around, unless its
    /// `aims()` is false. With `static constexpr bool keeps_its_axes = true` the axes are the
    /// instance's.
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
    template <class T>
    static BehaviourType with_kernels() {
        static_assert(detail::NamesNeeds<T>,
                      "a registered behaviour needs `using Needs = Parts<>`");
        std::array<detail::StageKernels, detail::isa_count> kernels{};
        kernels.fill(detail::KernelsOf<T, detail::NativeFloat>::table());
        kernels.front() = detail::KernelsOf<T, float>::table();
        return {T{}, kernels};
    }

    static void add(std::vector<BehaviourType>& types, BehaviourType type);

    std::vector<BehaviourType> emitters_;
    std::vector<BehaviourType> affectors_;
};

} // namespace mote
