// Hides some of an effect's systems while it is viewed. They still play, so those that they start,
// and every random number, stay the same.
#pragma once

#include <mote/runtime/effect.hpp>

#include <set>

namespace mote::tool {

struct Muting {
    /// Names of systems. One that is not the effect's own takes its members with it.
    std::set<std::string> muted;
    /// If the effect has any of these, only they are drawn.
    std::set<std::string> soloed;

    [[nodiscard]] std::set<std::string> hidden_in(const Effect& effect) const;
    /// The effect with those not drawn.
    [[nodiscard]] Effect applied_to(const Effect& effect) const;

    bool operator==(const Muting&) const = default;
};

} // namespace mote::tool
