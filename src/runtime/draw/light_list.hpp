// Lists the particles that are lights.
#pragma once

#include "runtime/instance/instance_state.hpp"

#include <mote/runtime/lighting.hpp>

namespace mote::detail {

/// The light that a particle of that colour gives.
template <class N>
Vector3<N> light_of(const Channels<N>& colour, float intensity) {
    return clamp(Vector3<N>{colour.r, colour.g, colour.b}, 0.0F, largest_magnitude) *
           (clamp(colour.a, 0.0F, 1.0F) * intensity);
}

class LightList {
public:
    void clear() { ranked_.clear(); }
    /// Adds the system's brightest particles, if their light reaches into the view.
    void add(const SystemState& system, const Viewpoint& view);
    /// After the last `add`.
    void sort();

    [[nodiscard]] std::span<const PointLight> lights() const { return lights_; }

private:
    struct Ranked {
        PointLight light;
        float importance = 0;
        /// Its instance's slot, its system and its id, so that equals keep their order.
        std::array<std::uint32_t, 3> identity{};

        bool operator<(const Ranked& other) const {
            return std::tie(other.importance, identity) < std::tie(importance, other.identity);
        }
    };

    std::vector<Ranked> ranked_;
    std::vector<PointLight> lights_;
};

} // namespace mote::detail
