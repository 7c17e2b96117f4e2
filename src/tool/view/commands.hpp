// What the user can do to an effect. Each command is one step of the workbench's history, and one
// that is refused leaves its reason as the workbench's problem.
#pragma once

#include "tool/view/templates.hpp"
#include "tool/view/workbench.hpp"

namespace mote::tool {

/// Code that has been typed, and is not in the script because it has an error.
struct CodeDraft {
    BlockAddress address;
    std::string attribute;
    std::string code;
    std::string error;
};

class Commands {
public:
    explicit Commands(Workbench& workbench) : bench(workbench) {}

    /// A constant also replaces the attribute's expression.
    void set_values(const BlockAddress& address, std::span<const Setting> values);
    void set_value(const BlockAddress& address, const std::string& attribute, const Value& value) {
        set_values(address, std::array{Setting{attribute, value}});
    }
    /// For an attribute that names a picture, a mesh or a grid.
    void set_file(const BlockAddress& address, const std::string& attribute,
                  const std::string& file);
    /// Removes the attribute from the block, so that it has its default or its base's value.
    void reset(const BlockAddress& address, const std::string& attribute);
    /// An expression, or statements for an attribute that takes those. With an error it becomes a
    /// draft, and the script stays as it was.
    void set_code(const BlockAddress& address, const std::string& attribute,
                  const std::string& code);
    /// Null if there is none.
    [[nodiscard]] const CodeDraft* draft_of(const BlockAddress& address,
                                            const std::string& attribute) const;
    void discard_draft(const BlockAddress& address, const std::string& attribute);

    void add_block(const std::string& system, const NewBlock& block);
    /// Adds a template's systems to the script, and plays the first.
    void add_effect(const EffectTemplate& model);
    /// Adds them, and makes `parent` play the first as a member or through a sub-emitter.
    void add_child(const std::string& parent, const EffectTemplate& model, bool is_sub_emitter);
    void remove(const BlockAddress& address);
    void duplicate(const BlockAddress& address);
    void move(const BlockAddress& address, std::size_t index);
    void switch_on(const BlockAddress& address, bool is_on);
    /// For a system, or a block that has a name in place of a type.
    void rename(const BlockAddress& address, const std::string& name);
    /// Gives an emitter another shape, and removes the attributes that only the old one had.
    void set_shape(const BlockAddress& address, const NewBlock& shape);

    /// These two change the material that a system's `attribute` names. Unless that material is in
    /// this script and nothing else names it, the system gets a new one that is based on it.
    void set_texture(const std::string& system, const std::string& attribute,
                     const std::string& file);
    void set_blend(const std::string& system, const std::string& attribute,
                   const std::string& blend);

    /// If there are drafts, it discards them instead.
    void undo();
    void save();
    [[nodiscard]] bool has_unsaved_work() const { return bench.is_modified() || !drafts.empty(); }

    Workbench& bench;
    /// The block whose attributes and handles are shown. It follows the block through commands.
    BlockAddress selected;
    std::vector<CodeDraft> drafts;

private:
    /// A copy. Throws `Stop` if it cannot be edited.
    [[nodiscard]] ShownBlock block_at(const BlockAddress& address) const;
    [[nodiscard]] const ShownSystem& system_named(const std::string& name) const;
    /// After the block went from one place among those of its kind to another, or to none.
    void renumber(const BlockAddress& from, std::optional<std::size_t> to);
    void warn_of_heirs(const BlockAddress& address);
    void retry_drafts();
    void edit_material(const std::string& system, const std::string& attribute,
                       const std::function<void(ScriptEditor&, const std::string& material)>& edit);
};

} // namespace mote::tool
