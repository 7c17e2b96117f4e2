// A system as the panels show it: each block of the script, with its attributes' values.
#pragma once

#include "runtime/description/sections.hpp"
#include "tool/view/script_blocks.hpp"

#include <mote/runtime/effect.hpp>

#include <set>

namespace mote::tool {

struct ShownBlock : ScriptBlock {
    /// Its place among the description's sections. It has none if it is switched off, or if the
    /// reader left it out.
    std::optional<std::size_t> section{};
    /// They cannot be assigned to. One that has an expression has that expression's first value.
    std::vector<Parameter> parameters{};
    /// The expression of each attribute that has one, or its statements, as the script writes them.
    std::map<std::string, std::string> code{};
    /// The attributes that differ from the saved script.
    std::set<std::string> unsaved{};

    /// Null if it has no such attribute.
    [[nodiscard]] const Parameter* find(std::string_view attribute) const;
    template <class T>
    [[nodiscard]] T value_or(std::string_view attribute, const T& fallback) const {
        const Parameter* found = find(attribute);
        const T* value = found != nullptr ? std::get_if<T>(&found->value) : nullptr;
        return value != nullptr ? *value : fallback;
    }
    /// The two attributes that a shorthand sets, or the shorthand that sets this one.
    [[nodiscard]] std::vector<std::string> relatives_of(std::string_view attribute) const;
};

struct ShownSystem {
    Description description;
    /// Not if it is in another file, or if the script's present text has an error in it.
    bool is_editable = false;
    /// The system itself comes first.
    std::vector<ShownBlock> blocks{};
};

/// The effect's system of that index. `blocks` and `saved` are those of the script as it is and as
/// it was saved; both are empty for a system of another file.
ShownSystem show_system(const Effect& effect, std::size_t index,
                        std::span<const ScriptBlock> blocks, std::span<const ScriptBlock> saved);

/// Each is null if there is none.
const ShownSystem* find_system(std::span<const ShownSystem> systems, const std::string& name);
const ShownBlock* find_block(std::span<const ShownSystem> systems, const BlockAddress& address);

} // namespace mote::tool
