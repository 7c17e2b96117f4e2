// The script that is being viewed: what is on disk, the changes made to it, and the effect of both.
#pragma once

#include "runtime/description/sections.hpp"
#include "tool/options.hpp"

#include <mote/script/library.hpp>

#include <map>

namespace mote::tool {

/// Whether it names a material, a file or a system, so that a change takes a load.
bool names_something(const Parameter& parameter);

class Workbench {
public:
    /// Stops the tool if the file cannot be read, or lacks the system that was asked for.
    explicit Workbench(const Options& options);

    void choose(const std::string& system);
    /// Reloads what has changed on disk. Unsaved changes stay on top of it.
    void poll();

    /// `starts_gesture`: undoing goes back to before this change.
    void edit(const std::string& system, const detail::Section& section, const Parameter& parameter,
              Value value, bool starts_gesture);
    /// After `edit`s, once nothing points into `systems()` any more.
    void rebuild();
    /// It also goes back past a save, and what it takes back is then an unsaved change.
    void undo();
    void save();

    [[nodiscard]] const Library& library() const { return library_; }
    [[nodiscard]] const std::string& chosen() const { return chosen_; }
    /// The last that could be played. It is another object after each change.
    [[nodiscard]] const Effect& effect() const { return effect_; }
    /// The chosen system and those that it reaches, with the changes made.
    [[nodiscard]] std::span<Description> systems() { return systems_; }
    [[nodiscard]] bool is_in_this_file(const std::string& system) const;
    [[nodiscard]] bool is_modified() const { return !edits_.empty(); }
    [[nodiscard]] bool can_undo() const { return !history_.empty(); }
    [[nodiscard]] bool is_edited(const std::string& system, const detail::Section& section,
                                 const Parameter& parameter) const {
        return edits_.contains(key_of(system, section, parameter));
    }
    /// Why the changes cannot be played or saved; empty if nothing is wrong.
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    /// The system, the block's keyword, place and name, and the attribute.
    using Key = std::tuple<std::string, std::string_view, std::size_t, std::string, std::string>;
    struct Edit {
        Value value;
        bool is_name;
    };
    using Edits = std::map<Key, Edit>;

    static Key key_of(const std::string& system, const detail::Section& section,
                      const Parameter& parameter) {
        return {system, section.kind, section.index, section.name, parameter.name};
    }
    enum class Which : std::uint8_t { names, values, all };

    [[nodiscard]] Description edited(Description description, Which which) const;
    /// The file as it now is on disk, with those changes in it.
    Result<std::string> edited_script(Which which);
    /// The kinds and names of the blocks of each system that has changes, now or in the history.
    [[nodiscard]] std::map<std::string, std::string> edited_outlines() const;
    void drop_edits_of(const std::string& system);
    /// What the file has for each attribute that has a change.
    [[nodiscard]] Edits values_on_disk() const;
    /// Call it when the changes are written, and before the file is loaded again.
    void rebase_history();
    /// The chosen system, with all that the changed names stand for.
    Effect with_new_names();

    std::string path_;
    LoadOptions load_options_;
    Library library_;
    /// Of the script as it would be with the changed names.
    Library trial_;
    std::string chosen_;
    std::vector<Description> systems_;
    Effect effect_;
    Edits edits_;
    std::vector<Edits> history_;
    std::string problem_;
};

} // namespace mote::tool
