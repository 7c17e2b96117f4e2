// The particles of a run, as files for other programs.
#pragma once

#include "tool/playback.hpp"

namespace mote::tool {

/// Those that any of its systems declares, each once, in the order of their declaration.
std::vector<std::string> attribute_names(const Effect& effect);

void write_csv(const std::string& path, const Playback& playback);
void write_ply(const std::string& path, const Playback& playback);

} // namespace mote::tool
