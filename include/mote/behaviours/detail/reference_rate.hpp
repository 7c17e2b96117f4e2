#pragma once

namespace mote::detail {

/// Where OGRE's result depends on the frame rate, Mote gives at every rate what it gives at this.
inline constexpr float reference_rate = 60;

} // namespace mote::detail
