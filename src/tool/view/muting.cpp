#include "tool/view/muting.hpp"

#include <algorithm>

namespace mote::tool {

namespace {

/// Those of the names that the effect has, and their members.
std::set<std::string> with_members(const std::set<std::string>& names, const Effect& effect) {
    std::set<std::string> found;
    // A member comes after its group.
    for (std::size_t index = 0; index < effect.system_count(); ++index) {
        const Description& system = effect.system(index);
        if (names.contains(system.name) || found.contains(system.name)) {
            found.insert(system.name);
            for (const Member& member :
                 std::span(system.members).first(index == 0 ? 0 : system.members.size())) {
                found.insert(member.system);
            }
        }
    }
    return found;
}

} // namespace

std::set<std::string> Muting::hidden_in(const Effect& effect) const {
    const std::set<std::string> alone = with_members(soloed, effect);
    if (alone.empty()) {
        return with_members(muted, effect);
    }
    std::set<std::string> hidden;
    for (std::size_t index = 0; index < effect.system_count(); ++index) {
        if (const std::string& name = effect.system(index).name; !alone.contains(name)) {
            hidden.insert(name);
        }
    }
    return hidden;
}

Effect Muting::applied_to(const Effect& effect) const {
    const std::set<std::string> hidden = hidden_in(effect);
    if (hidden.empty()) {
        return effect;
    }
    const auto hide = [&](Description& system) {
        if (hidden.contains(system.name)) {
            system.renderer = Look::none;
            system.trail.time = 0;
            system.lights.range = 0;
        }
    };
    Description whole = effect.description();
    hide(whole);
    std::ranges::for_each(whole.systems, hide);
    const Result<Effect> compiled = compile(std::move(whole));
    return compiled ? *compiled : effect;
}

} // namespace mote::tool
