// What each system of a playing effect costs.
#pragma once

#include <mote/runtime/draw_list.hpp>

namespace mote::tool {

struct SystemCost {
    std::string name;
    std::uint64_t live = 0;
    /// Particles that its quota has turned away.
    std::uint64_t refused = 0;
    /// Those that it is in. Systems may share one.
    std::size_t draw_calls = 0;
    bool is_on_gpu = false;
};

/// One for each of the effect's systems, summed over the instances.
std::vector<SystemCost> costs_of(const Effect& effect, const World& world,
                                 std::span<const Instance> instances, const DrawList& list);

/// The seconds that one thread takes to step so many of the system's particles and list them for
/// drawing. A world has no clock for each system, so this plays the system alone for a few steps.
double time_alone(Description system, std::uint64_t particles, const Camera& camera, double step);

} // namespace mote::tool
