#pragma once

#include <mote/behaviours/detail/over_life.hpp>

namespace mote {

/// Factors for a mesh's size along its own three axes.
struct MeshScale : Part<Vec3> {
    static constexpr Vec3 initial{1, 1, 1};
};
struct BirthMeshScale : Part<Vec3> {};

struct MeshScaler {
    static constexpr std::string_view name = "MeshScaler";
    static constexpr std::string_view help =
        "Multiplies each mesh's size along its own three axes, at birth and over its lifetime.";
    using Needs = Parts<MeshScale, BirthMeshScale, Life, Lifespan>;

    Vec3 scale_min{1, 1, 1};
    Vec3 scale_max = scale_min;
    std::array<Curve<float>, 3> keys{};
    Interpolation interpolation = Interpolation::linear;

    void declare(Parameters& list) {
        const ParameterInfo factors{
            .help = "A new mesh's factors for X, Y and Z.", .lowest = 0, .highest = 1e4};
        list.add_pair("scale", scale_min, scale_max, factors);
        list.add("scale_min", scale_min, factors);
        list.add("scale_max", scale_max, factors);
        for (std::size_t axis = 0; axis < keys.size(); ++axis) {
            list.add(std::string(1, "xyz"[axis]) + "_key", keys[axis],
                     {.help = "A further factor for this axis, over the particle's lifetime.",
                      .lowest = 0,
                      .highest = 1e4,
                      .key_times = {0, 1}});
        }
        detail::declare_interpolation(list, "interpolation", interpolation);
    }

    void initialise(auto& p, auto& random) const {
        get<BirthMeshScale>(p) =
            scale_min +
            (scale_max - scale_min) * Vector3{random.unit(), random.unit(), random.unit()};
        update(p, 0.0F);
    }

    void update(auto& p, auto /*dt*/) const {
        auto scale = get<const BirthMeshScale>(p);
        detail::for_components<Vec3>([&](auto i) {
            if (!keys[i].empty()) {
                detail::component<i>(scale) *= keys[i].at(life_fraction(p), interpolation);
            }
        });
        get<MeshScale>(p) = scale;
    }
};

} // namespace mote
