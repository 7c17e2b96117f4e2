// Signed distances to a mesh. Points near a triangle measure it, sweeps hand the nearest triangle
// on from point to point, and crossings along each row tell inside from outside.
#include <mote/runtime/scene.hpp>

#include "core/text.hpp"
#include "runtime/common/float_mode.hpp"
#include "runtime/common/geometry.hpp"

namespace mote {

namespace {

using Index = Vector3<int>;
using Point = Vector3<double>;
using Triangle = std::array<Point, 3>;

double distance_to(const Triangle& corners, Point point) {
    const Point normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    bool is_over_face = dot(normal, normal) > 0;
    double to_edge = Bounds::endless;
    for (std::size_t index = 0; index < 3; ++index) {
        const Point edge = corners[(index + 1) % 3] - corners[index];
        const Point offset = point - corners[index];
        is_over_face = is_over_face && dot(cross(edge, offset), normal) >= 0;
        to_edge = minimum(
            length(offset - edge * clamp(dot(offset, edge) / dot(edge, edge), 0.0, 1.0)), to_edge);
    }
    return is_over_face ? std::abs(dot(point - corners[0], normal)) / length(normal) : to_edge;
}

/// Works in cells, with the grid's first point at the origin.
class Baker {
public:
    Baker(std::vector<Triangle> triangles, Index counts)
        : triangles_(std::move(triangles)), counts_(counts),
          distances_(place_of({0, 0, counts.z}), Bounds::endless), nearest_(distances_.size()),
          crossings_(distances_.size()) {}

    /// How many points the triangles' boxes hold in all.
    [[nodiscard]] double work() const {
        double total = 0;
        for (const Triangle& triangle : triangles_) {
            const auto [low, high] = points_around(triangle);
            total += (high.x - low.x + 1.0) * (high.y - low.y + 1) * (high.z - low.z + 1);
        }
        return total;
    }

    /// Empty if nothing is inside the triangles.
    std::vector<float> bake(double cell) {
        for (std::uint32_t index = 0; index < triangles_.size(); ++index) {
            const auto [low, high] = points_around(triangles_[index]);
            for_points(low, high, [&](Index at) { offer(at, index); });
            for_points({0, low.y, low.z}, {0, high.y, high.z},
                       [&](Index row) { count_crossing(triangles_[index], row); });
        }
        for (int round = 0; round < 4; ++round) {
            sweep(round % 2 == 0 ? 1 : -1);
        }
        const std::vector<int> layers = layers_around_points();
        if (std::ranges::count(layers, 0) == std::ssize(layers)) {
            return {};
        }
        if (std::ranges::any_of(layers, [](int count) { return count > 1; })) {
            measure_from_outside(layers);
        }
        for (std::size_t place = 0; place < layers.size(); ++place) {
            distances_[place] *= static_cast<float>(layers[place] != 0 ? -cell : cell);
        }
        return std::move(distances_);
    }

private:
    static void for_points(Index low, Index high, const auto& visit) {
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x) {
                    visit(Index{x, y, z});
                }
            }
        }
    }

    [[nodiscard]] std::size_t place_of(Index at) const {
        const int place = at.x + counts_.x * (at.y + counts_.y * at.z);
        return static_cast<std::size_t>(place);
    }

    [[nodiscard]] std::pair<Index, Index> points_around(const Triangle& corners) const {
        const auto whole = [&](Point point, int more) {
            return clamp(detail::assemble<Index>([&](auto i) {
                             return static_cast<int>(detail::component<i>(point)) + more;
                         }),
                         0, counts_ - 1);
        };
        return {whole(minimum(minimum(corners[0], corners[1]), corners[2]), 0),
                whole(maximum(maximum(corners[0], corners[1]), corners[2]), 1)};
    }

    void offer(Index at, std::uint32_t triangle) {
        const auto distance = static_cast<float>(distance_to(triangles_[triangle], at));
        if (distance < distances_[place_of(at)]) {
            distances_[place_of(at)] = distance;
            nearest_[place_of(at)] = triangle;
        }
    }

    void sweep(int way) {
        for_points({0, 0, 0}, counts_ - 1, [&](Index step) {
            const Index at = way > 0 ? step : counts_ - 1 - step;
            for (const Index back : {Index{way, 0, 0}, Index{0, way, 0}, Index{0, 0, way}}) {
                const std::size_t from = place_of(clamp(at - back, 0, counts_ - 1));
                const bool is_new = nearest_[from] != nearest_[place_of(at)] ||
                                    distances_[place_of(at)] == Bounds::endless;
                if (is_new && distances_[from] != Bounds::endless) {
                    offer(at, nearest_[from]);
                }
            }
        });
    }

    /// How many parts each point is inside. If faces are turned at random it can only tell an odd
    /// count from an even one. Empty if some row goes in and never comes out.
    [[nodiscard]] std::vector<int> layers_around_points() const {
        std::vector<int> layers(crossings_.size());
        bool faces_agree = true;
        bool is_closed = true;
        int count = 0;
        for_points({0, 0, 0}, counts_ - 1, [&](Index at) {
            count = (at.x != 0 ? count : 0) + crossings_[place_of(at)];
            layers[place_of(at)] = std::abs(count);
            if (at.x == counts_.x - 1) {
                faces_agree = faces_agree && count == 0;
                is_closed = is_closed && count % 2 == 0;
            }
        });
        for (int& layer : layers) {
            layer = faces_agree ? layer : layer % 2;
        }
        return is_closed ? layers : std::vector<int>();
    }

    /// Where parts overlap, the faces within must not count. Depths are then counted in steps from
    /// the points next to the outside.
    void measure_from_outside(std::span<const int> layers) {
        const Index last = counts_ - 1;
        const auto for_neighbours = [&](Index at, const auto& visit) {
            for (const Index step : {Index{1, 0, 0}, Index{0, 1, 0}, Index{0, 0, 1}}) {
                visit(place_of(minimum(at + step, last)));
                visit(place_of(maximum(at - step, 0)));
            }
        };
        std::vector<Index> deep;
        for_points({0, 0, 0}, last, [&](Index at) {
            bool is_deep = layers[place_of(at)] != 0;
            for_neighbours(at, [&](std::size_t place) { is_deep = is_deep && layers[place] != 0; });
            if (is_deep) {
                deep.push_back(at);
                distances_[place_of(at)] = Bounds::endless;
            }
        });
        for (int round = 0; round < 2; ++round) {
            for (const Index at : deep) {
                float& depth = distances_[place_of(at)];
                for_neighbours(
                    at, [&](std::size_t place) { depth = minimum(distances_[place] + 1, depth); });
            }
            std::ranges::reverse(deep);
        }
    }

    /// The row is nudged off the grid, so that it passes through no corner or edge.
    void count_crossing(const Triangle& corners, Index row) {
        const Point ray{0, row.y + 1.37e-5, row.z + 2.93e-5};
        const auto weight = [&](std::size_t i) {
            return cross(corners[(i + 1) % 3] - ray, corners[(i + 2) % 3] - ray).x;
        };
        const Point weights{weight(0), weight(1), weight(2)};
        if (weights.x * weights.y > 0 && weights.x * weights.z > 0) {
            const double x = dot(weights, Point{corners[0].x, corners[1].x, corners[2].x}) /
                             (weights.x + weights.y + weights.z);
            crossings_[place_of({clamp(static_cast<int>(x) + 1, 0, counts_.x - 1), row.y,
                                 row.z})] += weights.x > 0 ? 1 : -1;
        }
    }

    std::vector<Triangle> triangles_;
    Index counts_;
    std::vector<float> distances_;
    std::vector<std::uint32_t> nearest_;
    /// Just before each point: those that face one way, less those that face the other.
    std::vector<int> crossings_;
};

} // namespace

Result<Grid<float>> distance_grid(const Mesh& mesh, int cells) {
    const detail::StandardFloatMode mode;
    Bounds box;
    for (const Vec3 corner : mesh.corners()) {
        box.include({corner, corner});
    }
    const Vec3 size = box.max - box.min;
    const float cell = std::max({size.x, size.y, size.z}) / to_float(cells);
    if (cells < 2 || cells > 256) {
        return Failure{detail::concat("a distance grid has from 2 to 256 cells, not ", cells)};
    }
    if (mesh.corners().size() < 3 || !std::ranges::all_of(mesh.corners(), detail::is_sane<Vec3>) ||
        cell < 1e-9F) {
        return Failure{
            "the mesh has no size, or a corner that is not a number within ±10000000000"};
    }

    constexpr int margin = 2;
    const Vec3 low = box.min - cell * margin;
    const auto counts = detail::assemble<Index>([&](auto i) {
        return to_int(std::ceil(detail::component<i>(size) / cell)) + 2 * margin + 1;
    });
    std::vector<Triangle> triangles(mesh.corners().size() / 3);
    for (std::size_t index = 0; index < 3 * triangles.size(); ++index) {
        triangles[index / 3][index % 3] = (Point(mesh.corners()[index]) - low) / cell;
    }
    Baker baker(std::move(triangles), counts);
    if (baker.work() > 2e8) {
        return Failure{"the mesh has too many long triangles to take distances from; simplify it"};
    }
    const Vec3 span{to_float(counts.x - 1), to_float(counts.y - 1), to_float(counts.z - 1)};
    std::vector<float> distances = baker.bake(cell);
    if (distances.empty()) {
        return Failure{
            "the mesh is not closed, or is everywhere thinner than a cell, so it has no inside"};
    }
    return Grid<float>(counts, low, low + span * cell, std::move(distances));
}

} // namespace mote
