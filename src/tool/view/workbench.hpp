// The script that is being edited. Its text is the only state: a change is a new text, undoing goes
// back to an earlier one, and the effect is what the text loads as.
#pragma once

#include "tool/view/script_editor.hpp"
#include "tool/view/shown_system.hpp"

namespace mote::tool {

class Workbench {
public:
    /// A file that does not exist starts empty, and is made when it is saved. Stops the tool if one
    /// that exists cannot be read.
    Workbench(std::string path, LoadOptions options);
    Workbench(const Workbench&) = delete;
    Workbench& operator=(const Workbench&) = delete;
    ~Workbench() = default;

    /// Which system plays. If the script has none of that name, its first does.
    void choose(const std::string& system);

    /// Applies an edit as one step of the history. If the edit throws `Stop`, or gives the script
    /// an error, nothing changes, and the result is the reason. Otherwise it is empty.
    std::string try_change(const std::function<void(ScriptEditor&)>& edit);
    /// The same, and the reason becomes the `problem`. Says whether it worked.
    bool change(const std::function<void(ScriptEditor&)>& edit);
    /// For an edit: makes the text of a system read as `wanted`, which has the same blocks.
    void write_values(ScriptEditor& editor, Description wanted);

    /// The changes from here until the gesture ends, such as those of a drag, are one step.
    void begin_gesture();
    void end_gesture();
    /// They also go past a save or a reload, and what they bring back is then an unsaved change.
    void undo();
    void redo();

    void save();
    /// Reloads what has changed on disk, and merges it with the unsaved changes. Says whether
    /// anything had changed.
    bool poll();

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const LoadOptions& options() const { return options_; }
    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const Library& library() const { return library_; }
    [[nodiscard]] const std::string& chosen() const { return chosen_; }
    /// The last that could be played. It is another object after each change.
    [[nodiscard]] const Effect& effect() const { return effect_; }
    /// The chosen system and those that it reaches. A change makes a new list, so a panel can hold
    /// this one while it makes changes.
    [[nodiscard]] std::shared_ptr<const std::vector<ShownSystem>> systems() const {
        return systems_;
    }
    [[nodiscard]] bool is_in_this_file(const std::string& system) const;
    [[nodiscard]] bool has_errors() const;
    [[nodiscard]] bool is_modified() const { return text_ != saved_text_; }
    [[nodiscard]] bool can_undo() const { return !past_.empty(); }
    [[nodiscard]] bool can_redo() const { return !future_.empty(); }

    /// What was last refused or dropped, and why. The next change clears it.
    std::string problem;

private:
    struct State {
        std::string text;
        std::string chosen;
    };

    void load(const std::string& text);
    /// Loads the text, and returns its first error that is not among `known`.
    std::string new_error_in(const std::string& text, std::span<const Diagnostic> known);
    void show();
    void remember();
    void go_to(std::vector<State>& from, std::vector<State>& to);
    void take_from_disk(const std::string& theirs);

    std::string path_;
    LoadOptions options_;
    BlockFinder finder_;
    /// Of `text_`, between calls.
    Library library_;
    /// The file as it was last read or written.
    std::string saved_bytes_;
    std::string saved_text_;
    std::uint64_t stamp_ = 0;

    std::string text_;
    std::vector<State> past_;
    std::vector<State> future_;
    enum class Gesture : std::uint8_t { none, begun, has_step } gesture_ = Gesture::none;

    std::string chosen_;
    Effect effect_;
    std::shared_ptr<const std::vector<ShownSystem>> systems_;
};

} // namespace mote::tool
