// The shaders that draw several systems in one call, and the rules of what they can draw.
#pragma once

#include "runtime/shaders/shader_plan.hpp"

namespace mote::detail {

/// For a system that needs only the plain shaders. Those with the same number can be drawn in one
/// call. It is 0 for one that the merged shaders cannot draw.
std::uint32_t merge_state_of(const Description& system, const Material& material, Batch::Kind kind,
                             bool is_mirrored);

/// What a merged batch is drawn with, if one of its parts has that material.
Material merged_material(const Material& part);

bool have_one_texture(const BatchPart& a, const BatchPart& b);

/// `has_picture` is as for `SystemValues`.
std::array<Vec4, part_rows> part_values(const BatchPart& part, bool has_picture);

ShaderPlan merged_shaders();

} // namespace mote::detail
