#pragma once

#include <mote/core/vector.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace mote::detail {

/// Splits the faces of one file into triangles.
class Triangulator {
public:
    /// Takes a face of three or more corners, convex or not. Returns three of its corners for each
    /// triangle, running the way that the face does, or none if the limit on work is reached.
    std::vector<std::size_t> triangles_of(std::span<const Vec3> outline);

private:
    /// The work can grow with the cube of a concave face's corners, so a file's large faces share
    /// a limit on their point-in-triangle tests.
    static constexpr std::size_t largest_unlimited_face = 255;
    std::int64_t tests_left_ = 100'000'000;
};

} // namespace mote::detail
