#pragma once

#include <mote/behaviours/detail/quaternion.hpp>
#include <mote/core/parameters.hpp>
#include <mote/core/parts.hpp>

namespace mote {

/// A mesh's rotation, as a quaternion. In an effect, a particle is born with that of its source.
struct MeshRotation : Part<Vec4> {
    static constexpr Vec4 initial{0, 0, 0, 1};
};
/// Degrees a second around the mesh's own axes.
struct MeshSpin : Part<Vec3> {};

struct MeshRotator {
    static constexpr std::string_view name = "MeshRotator";
    static constexpr std::string_view help = "Gives each mesh a rotation and a steady spin around "
                                             "all three axes, in place of `mesh_orientation`.";
    using Needs = Parts<MeshRotation, MeshSpin>;

    Vec3 rotation_min{0, 0, 0};
    Vec3 rotation_max = rotation_min;
    Vec3 spin_min{0, 0, 0};
    Vec3 spin_max = spin_min;
    bool from_source = false;

    void declare(Parameters& list) {
        const ParameterInfo angles{.help = "A new mesh's rotation around X, then Y, and then Z.",
                                   .unit = "degrees"};
        const ParameterInfo speeds{.help = "How fast it spins around its own X, Y and Z.",
                                   .unit = "degrees/s"};
        list.add_pair("rotation", rotation_min, rotation_max, angles);
        list.add("rotation_min", rotation_min, angles);
        list.add("rotation_max", rotation_max, angles);
        list.add_pair("spin", spin_min, spin_max, speeds);
        list.add("spin_min", spin_min, speeds);
        list.add("spin_max", spin_max, speeds);
        list.add("from_source", from_source,
                 {.help =
                      "Start from the source's rotation at the moment of birth. The source is the "
                      "instance, or the burst or sub-emitter that turned the emitter."});
    }

    void initialise(auto& p, auto& random) const {
        const auto angles = rotation_min + (rotation_max - rotation_min) *
                                               Vector3{random.unit(), random.unit(), random.unit()};
        get<MeshSpin>(p) =
            spin_min + (spin_max - spin_min) * Vector3{random.unit(), random.unit(), random.unit()};
        const auto around = [&](Vec3 axis) { return detail::rotation_around(angles * axis); };
        const auto own = detail::composed(around({0, 0, 1}),
                                          detail::composed(around({0, 1, 0}), around({1, 0, 0})));
        get<MeshRotation>(p) = from_source ? detail::composed(get<MeshRotation>(p), own) : own;
    }

    void update(auto& p, auto dt) const {
        if (spin_min != Vec3{0, 0, 0} || spin_max != Vec3{0, 0, 0}) {
            get<MeshRotation>(p) = detail::composed(
                get<MeshRotation>(p), detail::rotation_around(get<const MeshSpin>(p) * dt));
        }
    }
};

} // namespace mote
