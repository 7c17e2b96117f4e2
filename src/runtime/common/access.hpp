#pragma once

namespace mote::detail {

/// The library's way past the public faces of its classes.
struct Access {
    static auto& compiled(auto& effect) { return effect.compiled_; }
    static auto& implementation(auto& type) { return type.implementation_; }
    static auto& owner(auto& snapshot) { return snapshot.state_; }
    static auto& state(auto& object) { return *object.state_; }
    template <class Type>
    static void add_affector(auto& registry, auto&&... arguments) {
        registry.add(registry.affectors_, Type(static_cast<decltype(arguments)>(arguments)...));
    }
};

} // namespace mote::detail
