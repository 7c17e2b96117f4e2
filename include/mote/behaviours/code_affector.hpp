#pragma once

#include <mote/core/parameters.hpp>
#include <mote/core/parts.hpp>

namespace mote {

/// This works only in scripts and descriptions. Each field holds the statements between the braces.
struct CodeAffector {
    static constexpr std::string_view name = "Code";
    static constexpr std::string_view help = "Runs your own code for each particle.";
    using Needs = Parts<Position>;

    std::string on_birth{};
    std::string on_step{};

    void declare(Parameters& list) {
        list.add(
            "on_birth", on_birth,
            {.help = "Statements in braces, which run once for a particle, after its emitter."});
        list.add(
            "on_step", on_step,
            {.help = "Statements in braces, which run in each step, before the particle moves."});
    }
};

} // namespace mote
