// The GLSL that reads a material's textures: through their transforms, and in a flipbook's cells.
#pragma once

#include <mote/runtime/material.hpp>

namespace mote::detail {

bool is_animated(const TextureTransform& transform);

/// Whether its main texture has an image and a transform.
bool moves_picture(const Material& material);

/// The number that `shade` knows one of its units by.
std::size_t number_of(const Material& material, const TextureUnit& unit);

/// Declares the units' samplers. Defines `vec4 sample_picture(vec2 uv)`, and `sample_N` for each
/// texture and for each further bit of `wanted`. `uv` runs across the sprite. With `shifts`, they
/// follow `motion` and keep within a cell.
std::string sampling_functions(const Material& material, std::uint32_t wanted, bool shifts);

} // namespace mote::detail
