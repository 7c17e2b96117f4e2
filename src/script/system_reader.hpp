#pragma once

#include "runtime/compile/effect_source.hpp"
#include "script/material_reader.hpp"

namespace mote::detail::script {

/// Where a system names another, in a `member` or a `SubEmitter`.
struct Reference {
    std::string name;
    Place place;
    bool is_sub_emitter;
};

/// A system by itself, before those that it names are found.
struct Draft {
    /// Null if it has an error.
    SharedDescription description;
    std::vector<Reference> references;
    /// What to warn of if it fires by itself, and if a sub-emitter starts it.
    std::array<std::vector<Note>, 2> advice;
    /// Where each of its parameters has its `default`, or else its name.
    std::vector<Place> defaults;
};

/// A system and an emitter whose parameters are declared once, and then filled for each block in
/// turn. Declaring them costs more than reading a block does.
struct BlankBlocks {
    BlankBlocks() {
        system.declare(system_parameters);
        emitter.declare(emitter_parameters);
    }
    BlankBlocks(const BlankBlocks&) = delete;
    BlankBlocks& operator=(const BlankBlocks&) = delete;
    ~BlankBlocks() = default;

    Description system;
    Parameters system_parameters;
    Emitter emitter;
    Parameters emitter_parameters;
};

/// Reports the errors and the warnings, but not the advice.
Draft read_system(Context& context, MaterialReader& materials, BlankBlocks& blanks,
                  const Block& block);

} // namespace mote::detail::script
