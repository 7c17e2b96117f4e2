// The particles of a run, as files for other programs.
#pragma once

#include "tool/playback.hpp"

namespace mote::tool {

void write_csv(const std::string& path, const Playback& playback);
void write_ply(const std::string& path, const Playback& playback);

} // namespace mote::tool
