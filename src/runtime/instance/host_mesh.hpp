#pragma once

#include "runtime/storage/memory.hpp"

#include <mote/core/vector.hpp>

namespace mote::detail {

/// The triangles that the host last gave an emitter, in the form that `Mesh` has them.
struct HostMesh {
    explicit HostMesh(Memory& memory) : corners(memory), running_areas(memory) {}

    [[nodiscard]] bool reserve(std::size_t triangles) {
        return corners.reserve(3 * triangles) && running_areas.reserve(triangles);
    }

    /// As `World::set_mesh` takes them. They must have been checked, and there must be room.
    void assign(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices) {
        const std::size_t count = indices.empty() ? vertices.size() : indices.size();
        corners.truncate(count);
        running_areas.truncate(count / 3);
        double area = 0;
        for (std::size_t first = 0; first < count; first += 3) {
            Vec3* corner = &corners[first];
            for (std::size_t index = 0; index < 3; ++index) {
                corner[index] = vertices[indices.empty() ? first + index : indices[first + index]];
            }
            const Vector3<double> normal = cross(corner[1] - corner[0], corner[2] - corner[0]);
            area += length(normal) / 2;
            running_areas[first / 3] = static_cast<float>(area);
        }
    }

    Buffer<Vec3> corners;
    Buffer<float> running_areas;
};

} // namespace mote::detail
