#pragma once

#include <mote/core/vector.hpp>

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace mote {

/// A triangle mesh, to spawn particles from or to draw them as. Its triangles never change, and its
/// copies share them. It is empty by default.
class Mesh {
public:
    Mesh() = default;

    /// `corners` has three entries for each triangle, in anticlockwise order when seen from
    /// outside. `uvs` is empty, or has one entry for each corner, with (0, 0) at the texture's top
    /// left.
    explicit Mesh(std::vector<Vec3> corners, std::vector<Vec2> uvs = {}) {
        Data data{std::move(corners), std::move(uvs), {}, 0};
        double area = 0;
        for (std::size_t first = 0; first + 2 < data.corners.size(); first += 3) {
            const Vec3* corner = &data.corners[first];
            const Vector3<double> normal = cross(corner[1] - corner[0], corner[2] - corner[0]);
            area += length(normal) / 2;
            data.running_areas.push_back(static_cast<float>(area));
        }
        for (const Vec3 corner : data.corners) {
            data.radius = maximum(length(corner), data.radius);
        }
        data_ = std::make_shared<const Data>(std::move(data));
    }

    [[nodiscard]] bool empty() const { return corners().empty(); }
    [[nodiscard]] std::span<const Vec3> corners() const { return view(&Data::corners); }
    [[nodiscard]] std::span<const Vec2> uvs() const { return view(&Data::uvs); }
    /// Returns the cumulative areas: for each triangle, its area plus that of all earlier ones.
    [[nodiscard]] std::span<const float> running_areas() const {
        return view(&Data::running_areas);
    }
    /// Returns the distance from the origin to the farthest corner.
    [[nodiscard]] float radius() const { return data_ ? data_->radius : 0; }

    /// Two meshes are equal only if they are copies of the same mesh.
    bool operator==(const Mesh&) const = default;

    /// The name of the mesh's file, as the script wrote it.
    std::string name;

private:
    struct Data {
        std::vector<Vec3> corners;
        std::vector<Vec2> uvs;
        std::vector<float> running_areas;
        float radius;
    };

    template <class T>
    [[nodiscard]] std::span<const T> view(std::vector<T> Data::* list) const {
        return data_ ? std::span<const T>((*data_).*list) : std::span<const T>();
    }

    std::shared_ptr<const Data> data_;
};

} // namespace mote
