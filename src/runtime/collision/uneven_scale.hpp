// Lets a constraint in the world's space meet a `local_space` effect whose node scale is uneven.
// Angles and distances in the particles' space are then not the world's, so each path is stretched
// as the node stretches it, swept, and its hit brought back.
#pragma once

#include "runtime/kernels/step_program.hpp"

namespace mote::detail {

/// Their state is the `BoundStage` of the constraint, to which they pass everything on.
extern const StageKernels uneven_scale_kernels;

inline constexpr Vec3 no_stretch{1, 1, 1};

template <class N>
Vector3<N> stretched(const Vector3<N>& vector, const Vector3<N>& stretch) {
    return clamp(vector * stretch, -largest_magnitude, largest_magnitude);
}

template <class N>
Touches<N> stretched(Touches<N> touches, const Vector3<N>& stretch) {
    for (Touched<N>& touch : touches) {
        const Vector3<N> normal = divided(touch.normal, stretch);
        touch.speed /= maximum(length(normal), 1e-6F);
        touch.normal = normalise(normal);
    }
    return touches;
}

/// Along an axis that is scaled to nothing, the particle goes on as it was.
template <class N>
Hit<N> unstretched(Hit<N> hit, const Path<N>& path, const Vector3<N>& stretch) {
    const Vector3<N> flattened = no_stretch - divided(stretch, stretch);
    const Vector3<N> normal = hit.normal * stretch;
    const N size = maximum(length(normal), 1e-6F);
    const Vector3<N> position = path.start + divided(hit.position - path.start * stretch, stretch) +
                                flattened * path.velocity * (path.time * hit.fraction);
    const Vector3<N> velocity = divided(hit.velocity, stretch) + flattened * path.velocity;
    hit.position = clamp(position, -largest_magnitude, largest_magnitude);
    hit.velocity = clamp(velocity, -largest_magnitude, largest_magnitude);
    hit.normal = normalise(normal);
    hit.closing_speed /= size;
    hit.touch.speed /= size;
    return hit;
}

} // namespace mote::detail
