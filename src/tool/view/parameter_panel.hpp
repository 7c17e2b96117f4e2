// Sets the effect's parameters as a game would, without changing the script.
#pragma once

#include "tool/view/commands.hpp"
#include "tool/view/timeline.hpp"

namespace mote::tool {

struct SteeredParameter {
    Floats value;
    /// What the keys of its curves cover, in any of the systems.
    Range keys;
    /// The blocks that declare it.
    std::vector<BlockAddress> blocks{};
};

std::map<std::string, SteeredParameter> steered_parameters(std::span<const ShownSystem> systems,
                                                           const Timeline& timeline);

/// Into the current ImGui window.
void show_parameters(Commands& commands, Timeline& timeline);

} // namespace mote::tool
