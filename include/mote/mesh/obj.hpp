// Reading meshes. Link `mote::mesh`.
#pragma once

#include <mote/core/mesh.hpp>
#include <mote/core/result.hpp>

#include <string_view>

namespace mote {

/// All the faces of a Wavefront OBJ file, cut into triangles; its materials are not read. This is
/// the stock `LoadOptions::decode_mesh`.
Result<Mesh> decode_obj(std::string_view bytes);

} // namespace mote
