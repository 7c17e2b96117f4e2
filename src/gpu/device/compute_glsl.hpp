// Prints a trace as a compute shader, in GLSL that OpenGL 4.3 and OpenGL ES 3.1 both take.
#pragma once

#include "gpu/device/numbers.hpp"

#include <set>
#include <string>

namespace mote::detail::gpu {

struct ShaderText {
    /// It has no `#version` line. A definition of `QUOTIENT(a, b)` or `ROOT(a)` that is put before
    /// it replaces the device's division or square root.
    std::string source;
    /// The places in the trace of the constants and the buffers that it uses, in its own order.
    std::vector<std::uint32_t> constants;
    std::vector<std::uint32_t> buffers;
    /// The places and the values of the settings that are written into it.
    std::vector<std::pair<std::uint32_t, Word>> settings;
    /// For each of those buffers: how many words a thread reads and writes outside loops.
    std::vector<std::size_t> traffic;
    bool reads_depth = false;
};

/// Leaves out what has no effect. The settings at the places in `tuned` become constants.
ShaderText print_compute_shader(const Trace& trace, const std::set<std::uint32_t>& tuned);

} // namespace mote::detail::gpu
