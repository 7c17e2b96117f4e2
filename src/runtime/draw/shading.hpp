#pragma once

#include <mote/core/vector.hpp>

namespace mote::detail {

/// Towards the light that `mesh_shading` goes by; of unit length.
inline constexpr Vec3 mesh_light{0.36F, 0.8F, 0.48F};

} // namespace mote::detail
