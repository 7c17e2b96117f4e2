// Prints the IR as GLSL. Only numbers reach the text, and never a name from the script.
#pragma once

#include "language/ir.hpp"

#include <functional>
#include <string>

namespace mote::detail::language {

/// A shader goes through all the keys of a curve for each value.
inline constexpr std::size_t most_shader_keys = 64;

std::string glsl_number(float number);
/// As in "vec3(1.0, 2.0, 3.0)".
std::string glsl_vector(std::initializer_list<float> numbers);
/// The definition of `float name(float x)`.
std::string glsl_curve(std::string_view name, const Curve<float>& curve, Interpolation how);

struct GlslCode {
    /// What the statements call, apart from `vec4 sample_N(vec2)` for each unit that they read.
    std::string functions;
    /// They leave the value of each node that was asked for in a float, which `glsl_name` names.
    std::string statements;
    /// A bit for each unit that they read.
    std::uint32_t units = 0;
};

std::string glsl_name(NodeId id);

/// `leaf` gives the expression for an input or a field. `id` must be a whole number already.
GlslCode print_glsl(const Graph& graph, std::span<const Write> writes,
                    const std::function<std::string(const Node&)>& leaf);

} // namespace mote::detail::language
