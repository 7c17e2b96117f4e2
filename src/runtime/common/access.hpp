#pragma once

namespace mote::detail {

/// The library's way past the public faces of its classes.
struct Access {
    static auto& compiled(auto& effect) { return effect.compiled_; }
    static auto& implementation(auto& type) { return type.implementation_; }
    static auto& owner(auto& snapshot) { return snapshot.state_; }
    static auto& state(auto& world) { return *world.state_; }
};

} // namespace mote::detail
