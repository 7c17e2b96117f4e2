#include "mesh/polygon.hpp"

#include <algorithm>
#include <numeric>

namespace mote::detail {

/// Clips ears: corners that stick out, with no other corner in their triangle.
std::vector<std::size_t> triangles_of(std::span<const Vec3> outline) {
    using Point = Vector3<double>;
    const auto area = [&](std::size_t a, std::size_t b, std::size_t c) {
        return cross(Point(outline[b]) - outline[a], Point(outline[c]) - outline[a]);
    };
    Point facing{0, 0, 0};
    for (std::size_t corner = 2; corner < outline.size(); ++corner) {
        facing += area(0, corner - 1, corner);
    }
    const auto turn = [&](std::size_t a, std::size_t b, std::size_t c) {
        return dot(area(a, b, c), facing);
    };

    std::vector<std::size_t> ring(outline.size());
    std::iota(ring.begin(), ring.end(), std::size_t{0});
    std::vector<std::size_t> dents;
    std::ranges::copy_if(ring, std::back_inserter(dents), [&](std::size_t corner) {
        return turn((corner + ring.size() - 1) % ring.size(), corner, (corner + 1) % ring.size()) <=
               0;
    });

    std::vector<std::size_t> triangles;
    // A face that crosses itself may have no ear. The rest of it is then cut as it comes.
    for (std::size_t at = 1, passed = 0; ring.size() >= 3; at %= ring.size()) {
        const std::size_t a = ring[(at + ring.size() - 1) % ring.size()];
        const std::size_t b = ring[at];
        const std::size_t c = ring[(at + 1) % ring.size()];
        const auto is_within = [&](std::size_t dent) {
            const Vec3 place = outline[dent];
            return turn(c, a, dent) >= 0 && turn(a, b, dent) >= 0 && turn(b, c, dent) >= 0 &&
                   place != outline[a] && place != outline[b] && place != outline[c];
        };
        if (passed < ring.size() && (turn(a, b, c) < 0 || std::ranges::any_of(dents, is_within))) {
            ++passed;
            ++at;
            continue;
        }
        passed = passed < ring.size() ? 0 : passed;
        triangles.insert(triangles.end(), {a, b, c});
        ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
        std::erase(dents, b);
    }
    return triangles;
}

} // namespace mote::detail
