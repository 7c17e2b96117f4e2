#pragma once

namespace mote::detail {

/// The library's way past the public faces of `Effect`, `World` and `Snapshot`.
struct Access {
    static auto& compiled(auto& effect) { return effect.compiled_; }
    static auto& owner(auto& snapshot) { return snapshot.state_; }
    static auto& state(auto& world) { return *world.state_; }
};

} // namespace mote::detail
