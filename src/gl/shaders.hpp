// The one program. It compiles as GLSL 3.30 and as GLSL ES 3.00.
#pragma once

#include <mote/core/result.hpp>

#include <epoxy/gl.h>

namespace mote::gl {

Result<GLuint> link_program();

} // namespace mote::gl
