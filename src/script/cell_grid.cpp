#include "script/cell_grid.hpp"

namespace mote::detail::script {

namespace {

constexpr int most_refined_cells = 64;

/// Adds a point on each cell's faces along one axis, which changes no interpolated value. The axis
/// has `count` cells, which lie `stride` apart in `vectors`.
std::vector<Vec3> with_faces(const std::vector<Vec3>& vectors, std::size_t count,
                             std::size_t stride) {
    std::vector<Vec3> refined;
    refined.reserve(vectors.size() / count * (2 * count + 1));
    for (std::size_t first = 0; first < vectors.size(); first += count * stride) {
        for (std::size_t point = 0; point <= 2 * count; ++point) {
            const std::size_t before = first + (std::max<std::size_t>(point, 1) - 1) / 2 * stride;
            const std::size_t after = first + std::min(point / 2, count - 1) * stride;
            for (std::size_t across = 0; across < stride; ++across) {
                refined.push_back((vectors[before + across] + vectors[after + across]) * 0.5F);
            }
        }
    }
    return refined;
}

} // namespace

Grid<Vec3> grid_of_cells(Vector3<int> counts, Vec3 min, Vec3 max, std::vector<Vec3> vectors) {
    std::size_t stride = 1;
    for_components<Vec3>([&](auto axis) {
        int& count = component<axis>(counts);
        if (count > most_refined_cells) {
            const float half_cell =
                (component<axis>(max) - component<axis>(min)) / to_float(2 * count);
            component<axis>(min) += half_cell;
            component<axis>(max) -= half_cell;
        } else if (count > 1) {
            vectors = with_faces(vectors, static_cast<std::size_t>(count), stride);
            count = 2 * count + 1;
        }
        stride *= static_cast<std::size_t>(count);
    });
    return {counts, min, max, std::move(vectors)};
}

} // namespace mote::detail::script
