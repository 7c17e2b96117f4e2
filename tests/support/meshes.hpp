#pragma once

#include <mote/core/mesh.hpp>

namespace mote::test {

/// Closed, about the origin, with faces anticlockwise from outside.
inline Mesh cube(float half) {
    std::vector<Vec3> corners;
    for (const float sign : {half, -half}) {
        for (Vec3 u{sign, 0, 0}; corners.size() < (sign > 0 ? 18U : 36U); u = {u.z, u.x, u.y}) {
            const Vec3 v = Vec3{u.z, u.x, u.y} * (sign / half);
            const Vec3 out = cross(u, v) / half;
            corners.insert(corners.end(), {out - u - v, out + u - v, out + u + v, out - u - v,
                                           out + u + v, out - u + v});
        }
    }
    return Mesh(corners);
}

} // namespace mote::test
