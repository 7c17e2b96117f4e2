// Makes whole shaders from a plan, for one graphics interface.
#pragma once

#include "runtime/shaders/shader_plan.hpp"

namespace mote::detail {

/// GLSL 3.30 or GLSL ES 3.00. Every value is a uniform, so one program can serve many systems.
ShaderSource opengl_source(const ShaderPlan& plan, bool is_embedded);

/// GLSL 4.50 for Vulkan. The values of the frame and of the batch are in uniform blocks, and those
/// of the system are constants. `plan` is null for the plain shaders.
ShaderSource vulkan_source(const ShaderPlan* plan, const Description& system,
                           const Material& material, Batch::Kind kind);
ShaderSource merged_vulkan_source(Batch::Kind kind);

} // namespace mote::detail
