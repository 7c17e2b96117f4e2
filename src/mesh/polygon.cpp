#include "mesh/polygon.hpp"

#include <algorithm>

namespace mote::detail {

/// Clips ears: corners that stick out, with no other corner in their triangle.
std::vector<std::size_t> Triangulator::triangles_of(std::span<const Vec3> outline) {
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

    const std::size_t size = outline.size();
    std::vector<std::size_t> next(size);
    std::vector<std::size_t> dents;
    for (std::size_t corner = 0; corner < size; ++corner) {
        next[corner] = (corner + 1) % size;
        if (turn((corner + size - 1) % size, corner, next[corner]) <= 0) {
            dents.push_back(corner);
        }
    }

    std::vector<std::size_t> triangles;
    // A face that crosses itself may have no ear. The rest of it is then cut as it comes.
    for (std::size_t a = 0, left = size, passed = 0; left >= 3;) {
        tests_left_ -= size > largest_unlimited_face ? 1 + std::ssize(dents) : 0;
        if (tests_left_ < 0) {
            return {};
        }
        const std::size_t b = next[a];
        const std::size_t c = next[b];
        const auto is_within = [&](std::size_t dent) {
            const Vec3 place = outline[dent];
            return turn(c, a, dent) >= 0 && turn(a, b, dent) >= 0 && turn(b, c, dent) >= 0 &&
                   place != outline[a] && place != outline[b] && place != outline[c];
        };
        if (passed < left && (turn(a, b, c) < 0 || std::ranges::any_of(dents, is_within))) {
            ++passed;
            a = b;
            continue;
        }
        passed = passed < left ? 0 : passed;
        triangles.insert(triangles.end(), {a, b, c});
        next[a] = c;
        --left;
        std::erase(dents, b);
    }
    return triangles;
}

} // namespace mote::detail
