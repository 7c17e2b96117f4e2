// Changes the blocks and the code of a script's text, and leaves the rest of it as it is.
#pragma once

#include "tool/view/script_blocks.hpp"

#include <functional>

namespace mote::detail::script {
class Splicer;
}

namespace mote::tool {

/// A change that cannot be made throws `Stop`, with the reason. Nothing here checks that the result
/// still loads.
class ScriptEditor {
public:
    ScriptEditor(BlockFinder& finder, std::string script)
        : text(std::move(script)), finder_(finder) {}

    /// After the system's other blocks of that kind.
    BlockAddress add(const std::string& system, const std::string& kind, const std::string& name,
                     std::span<const std::string> statements);
    void remove(const BlockAddress& address);
    void duplicate(const BlockAddress& address);
    /// To another place among the blocks of its kind.
    void move(BlockAddress address, std::size_t index);
    void switch_on(const BlockAddress& address, bool is_on);
    /// Gives it another type or name. A system is also renamed where the script names it.
    void rename(const BlockAddress& address, const std::string& name);

    /// The statement goes after any of `rivals`, which would override it.
    void set(const BlockAddress& address, const std::string& attribute, const std::string& value,
             std::span<const std::string> rivals = {});
    void set_expression(const BlockAddress& address, const std::string& attribute,
                        std::string_view expression, std::span<const std::string> rivals = {});
    void set_statements(const BlockAddress& address, const std::string& attribute,
                        std::string_view code);
    void unset(const BlockAddress& address, const std::string& attribute);
    /// If only a base has the block, the system gets an empty one that overrides it.
    void override_inherited(const BlockAddress& address);

    /// At the end of the script.
    void add_definitions(std::string_view definitions);
    /// The name, with a number after it if the script defines one of that kind and name.
    [[nodiscard]] std::string unused_name(std::string_view kind, const std::string& name) const;
    /// Sets an attribute of a material's first pass, or of that pass's texture `unit`, counted from
    /// 0. The material must be in this script.
    void set_in_material(const std::string& material, std::optional<std::size_t> unit,
                         const std::string& attribute, const std::string& value);

    std::string text;

private:
    using Node = detail::script::Node;
    using Splicer = detail::script::Splicer;

    struct Found {
        SystemBlocks system;
        ScriptBlock block;
        const Node* node = nullptr;
    };

    [[nodiscard]] Found find(const BlockAddress& address) const;
    /// A block that no base has.
    [[nodiscard]] Found find_own(const BlockAddress& address, std::string_view deed) const;
    void rename_system(const std::string& old_name, const std::string& name);
    /// Calls `change` with the system's own block, which is made if only a base has one.
    void splice(const BlockAddress& address,
                const std::function<void(Splicer&, const Node&)>& change);

    BlockFinder& finder_;
};

} // namespace mote::tool
