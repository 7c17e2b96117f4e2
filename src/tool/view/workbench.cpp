#include "tool/view/workbench.hpp"

#include "core/codes.hpp"
#include "core/text.hpp"
#include "script/saving.hpp"
#include "script/splicer.hpp"
#include "tool/options.hpp"
#include "tool/output_file.hpp"
#include "tool/view/merge.hpp"

namespace mote::tool {

using detail::concat;

Workbench::Workbench(std::string path, LoadOptions options)
    : path_(std::move(path)), options_(std::move(options)), finder_(path_, options_),
      library_(options_), stamp_(DiskFiles().stamp(path_)),
      systems_(std::make_shared<const std::vector<ShownSystem>>()) {
    const Result<std::string> bytes = DiskFiles().read(path_, options_.limits.file_bytes);
    if (std::error_code ignored; !bytes && std::filesystem::exists(path_, ignored)) {
        throw Stop(concat("cannot read '", path_, "': ", bytes.reason()));
    }
    saved_bytes_ = *bytes;
    text_ = saved_text_ = detail::script::plain_text(saved_bytes_);
    load(text_);
    show();
}

bool Workbench::is_in_this_file(const std::string& system) const {
    return std::ranges::count(library_.systems(), system, &LibraryEntry::name) != 0;
}

bool Workbench::has_errors() const {
    return std::ranges::count(library_.diagnostics(), Severity::error, &Diagnostic::severity) != 0;
}

void Workbench::load(const std::string& text) {
    library_.clear();
    library_.load_text(text, path_);
}

void Workbench::choose(const std::string& system) {
    if (std::exchange(chosen_, system) != system) {
        effect_ = {};
        systems_ = std::make_shared<const std::vector<ShownSystem>>();
    }
    show();
}

void Workbench::show() {
    const std::span<const LibraryEntry> all = library_.systems();
    // An error may hide the system for a while.
    if (!is_in_this_file(chosen_) && (!effect_ || !has_errors())) {
        chosen_ = all.empty() ? "" : all.front().name;
        effect_ = {};
    }
    std::vector<ShownSystem> systems;
    if (const Effect loaded = library_.effect(chosen_)) {
        effect_ = loaded;
        const auto now = finder_.parse(text_);
        const auto saved = finder_.parse(saved_text_);
        std::set<std::string> seen;
        for (std::size_t index = 0; index < effect_.system_count(); ++index) {
            if (const std::string& name = effect_.system(index).name; seen.insert(name).second) {
                systems.push_back(show_system(effect_, index, finder_.find(now, name).blocks,
                                              finder_.find(saved, name).blocks));
            }
        }
    } else if (effect_) {
        systems = *systems_;
        std::ranges::for_each(systems, [](ShownSystem& system) { system.is_editable = false; });
    }
    systems_ = std::make_shared<const std::vector<ShownSystem>>(std::move(systems));
}

std::string Workbench::new_error_in(const std::string& text, std::span<const Diagnostic> known) {
    const auto is_grave = [](const Diagnostic& one) {
        return one.severity == Severity::error || one.code == detail::code::missing_system;
    };
    // By system and kind, since a message may hold a line's number.
    std::multiset<std::pair<std::string, std::string>> tolerated;
    for (const Diagnostic& one : known) {
        if (is_grave(one)) {
            tolerated.emplace(one.system, one.code);
        }
    }
    load(text);
    for (const Diagnostic& one : library_.diagnostics()) {
        if (is_grave(one) && !tolerated.extract({one.system, one.code})) {
            return one.severity == Severity::error
                       ? one.message
                       : concat(detail::quote(one.system), " would then name a missing system: ",
                                one.excerpt.substr(one.mark_start, one.mark_length));
        }
    }
    return "";
}

std::string Workbench::try_change(const std::function<void(ScriptEditor&)>& edit) {
    const std::vector known(library_.diagnostics().begin(), library_.diagnostics().end());
    ScriptEditor editor(finder_, text_);
    std::string reason;
    try {
        edit(editor);
        reason = new_error_in(editor.text, known);
    } catch (const Stop& stop) {
        reason = stop.what();
    }
    if (!reason.empty()) {
        load(text_);
        return reason;
    }
    problem.clear();
    if (editor.text != text_) {
        if (gesture_ != Gesture::has_step) {
            remember();
        }
        gesture_ = gesture_ == Gesture::none ? Gesture::none : Gesture::has_step;
        text_ = std::move(editor.text);
        show();
    }
    return "";
}

bool Workbench::change(const std::function<void(ScriptEditor&)>& edit) {
    const std::string reason = try_change(edit);
    problem = reason.empty() ? "" : concat("not changed: ", reason);
    return reason.empty();
}

void Workbench::write_values(ScriptEditor& editor, Description wanted) {
    editor.text = or_stop(
        detail::script::save_into(editor.text, path_, std::move(wanted), options_, library_));
}

void Workbench::begin_gesture() {
    gesture_ = Gesture::begun;
}

void Workbench::end_gesture() {
    gesture_ = Gesture::none;
}

void Workbench::remember() {
    past_.push_back({text_, chosen_});
    future_.clear();
    constexpr std::size_t most_steps = 1000;
    past_.erase(past_.begin(), past_.begin() + (past_.size() > most_steps ? 1 : 0));
}

void Workbench::go_to(std::vector<State>& from, std::vector<State>& to) {
    if (from.empty()) {
        return;
    }
    to.push_back({std::exchange(text_, std::move(from.back().text)), chosen_});
    const std::string chosen = std::move(from.back().chosen);
    from.pop_back();
    problem.clear();
    end_gesture();
    load(text_);
    choose(chosen);
}

void Workbench::undo() {
    go_to(past_, future_);
}

void Workbench::redo() {
    go_to(future_, past_);
}

void Workbench::take_from_disk(const std::string& theirs) {
    std::optional<std::string> merged = merge_scripts(saved_text_, text_, theirs);
    if (merged && *merged != theirs) {
        load(theirs);
        const std::vector known(library_.diagnostics().begin(), library_.diagnostics().end());
        merged = new_error_in(*merged, known).empty() ? merged : std::nullopt;
    }
    if (merged != text_) {
        remember();
    }
    problem = merged ? ""
                     : "the file changed on disk where you had unsaved changes, so this is now the "
                       "file's version; Undo brings back yours";
    text_ = merged.value_or(theirs);
    saved_text_ = theirs;
    end_gesture();
}

bool Workbench::poll() {
    bool has_changed = library_.reload().has_changed;
    if (has_changed) {
        finder_.forget_files();
    }
    if (const std::uint64_t stamp = DiskFiles().stamp(path_);
        std::exchange(stamp_, stamp) != stamp) {
        // An editor may remove or empty the file just before it writes it.
        const Result<std::string> bytes = DiskFiles().read(path_, options_.limits.file_bytes);
        if (!bytes->empty() && *bytes != saved_bytes_) {
            saved_bytes_ = *bytes;
            take_from_disk(detail::script::plain_text(saved_bytes_));
            has_changed = true;
        }
    }
    if (has_changed) {
        load(text_);
        show();
    }
    return has_changed;
}

void Workbench::save() {
    problem.clear();
    poll();
    if (!problem.empty() ||
        (!is_modified() &&
         (text_.empty() || DiskFiles().read(path_, options_.limits.file_bytes)))) {
        return;
    }
    try {
        std::string bytes = detail::script::encoded_like(saved_bytes_, text_);
        write_file(path_, bytes);
        saved_bytes_ = std::move(bytes);
        saved_text_ = text_;
        end_gesture();
        show();
    } catch (const Stop& stop) {
        problem = concat("not saved: ", stop.what());
    }
}

} // namespace mote::tool
