// A system's `shade` block, compiled to GLSL.
#pragma once

#include "runtime/description/problem.hpp"

#include <mote/runtime/description.hpp>
#include <mote/runtime/limits.hpp>

namespace mote::detail {

/// OpenGL ES has room for this many beside the shaders' own inputs.
inline constexpr std::size_t most_shaded_attributes = 6;
inline constexpr std::size_t most_shaded_parameters = 16;

struct ShadeCode {
    /// It defines `vec4 shade(vec4 colour)`. It is empty if there is no code, or it has errors.
    std::string source;
    /// The indices in the description of those that it reads. It calls them `attribute_N` and
    /// `parameters[N]`, by their places in these lists.
    std::vector<std::size_t> attributes;
    std::vector<std::size_t> parameters;
    /// A bit for each unit whose `sample_N` it calls.
    std::uint32_t units = 0;
};

/// The description must be valid apart from its code.
ShadeCode compile_shade(const Description& description, const Limits& limits,
                        std::vector<Problem>& problems);

} // namespace mote::detail
