#include <mote/runtime/draw_list.hpp>

#include <numeric>

namespace mote {

std::vector<Vec3> smooth_normals(const Mesh& mesh) {
    // Each corner looks at all the others at its point, so that must stay a small number.
    constexpr std::size_t most_joined = 256;
    constexpr float cosine_of_crease = 0.7072F;
    const std::span<const Vec3> corners = mesh.corners().first(mesh.corners().size() / 3 * 3);
    std::vector<Vec3> faces(mesh.corners().size());
    std::vector<float> angles(corners.size());
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const auto edge = [&](std::size_t step) {
            return normalise(corners[index / 3 * 3 + (index + step) % 3] - corners[index]);
        };
        faces[index] = normalise(cross(edge(1), edge(2)));
        angles[index] = std::acos(clamp(dot(edge(1), edge(2)), -1.0F, 1.0F));
    }
    const auto place_of = [&](std::size_t index) {
        return std::bit_cast<std::array<std::uint32_t, 3>>(corners[index] + 0.0F); // −0 becomes 0
    };
    std::vector<std::size_t> order(corners.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::sort(order, {},
                      [&](std::size_t index) { return std::pair(place_of(index), index); });

    std::vector<Vec3> normals = faces;
    for (std::span<const std::size_t> rest = order; !rest.empty();) {
        const std::span joined(
            rest.begin(), std::ranges::upper_bound(rest, place_of(rest.front()), {}, place_of));
        rest = rest.subspan(joined.size());
        for (const std::size_t corner :
             joined.first(joined.size() <= most_joined ? joined.size() : 0)) {
            Vec3 sum{0, 0, 0};
            for (const std::size_t other : joined) {
                sum += faces[other] *
                       (dot(faces[corner], faces[other]) > cosine_of_crease ? angles[other] : 0);
            }
            normals[corner] = normalise(sum);
        }
    }
    return normals;
}

} // namespace mote
