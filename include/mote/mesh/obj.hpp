// A function that reads mesh files. To use it, link `mote::mesh`.
#pragma once

#include <mote/core/mesh.hpp>
#include <mote/core/result.hpp>

#include <string_view>

namespace mote {

/// Decodes the bytes of a Wavefront OBJ file, and splits all of its faces into triangles. It reads
/// positions and texture coordinates. It ignores normals, materials, and faces with fewer than
/// three corners. Pass this function as `LoadOptions::decode_mesh`.
Result<Mesh> decode_obj(std::string_view bytes);

} // namespace mote
