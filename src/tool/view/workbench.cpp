#include "tool/view/workbench.hpp"

#include "script/saving.hpp"
#include "tool/console.hpp"
#include "tool/loading.hpp"
#include "tool/output_file.hpp"

#include <set>

namespace mote::tool {

namespace {

std::string outline_of(const Effect& effect) {
    Description description = effect.description();
    std::string outline;
    for (const detail::Section& section : sections_of(description, detail::types_in(nullptr))) {
        outline += detail::concat(section.kind, " ", section.name, "\n");
    }
    return outline;
}

} // namespace

bool names_something(const Parameter& parameter) {
    return parameter.name.ends_with("material") || parameter.name == "system" ||
           std::visit([](const auto& held) { return requires { held.name; }; }, parameter.value);
}

Workbench::Workbench(const Options& options)
    : path_(options.file), load_options_(load_options(options)), library_(load_script(options)),
      trial_(load_options_) {
    if (options.system && !is_in_this_file(*options.system)) {
        load_effect(options); // which says why, and stops
    }
    std::ranges::for_each(library_.diagnostics(), [](const Diagnostic& one) { complain(one); });
    choose(options.system.value_or(""));
}

bool Workbench::is_in_this_file(const std::string& system) const {
    return std::ranges::count(library_.systems(), system, &LibraryEntry::name) != 0;
}

void Workbench::choose(const std::string& system) {
    const std::span<const LibraryEntry> all = library_.systems();
    const std::string name = is_in_this_file(system) || all.empty() ? system : all.front().name;
    if (std::exchange(chosen_, name) != name) {
        effect_ = {};
    }
    rebuild();
}

void Workbench::poll() {
    const std::map<std::string, std::string> outlines = edited_outlines();
    const Reload reload = library_.reload();
    if (reload.has_changed) {
        std::ranges::for_each(library_.diagnostics(), [](const Diagnostic& one) { complain(one); });
    }
    if (reload.has_changed && !reload.is_broken) {
        trial_ = Library(load_options_);
        choose(chosen_);
        for (const auto& [system, outline] : outlines) {
            if (outline != outline_of(library_.effect(system))) {
                drop_edits_of(system);
            }
        }
    }
}

std::map<std::string, std::string> Workbench::edited_outlines() const {
    std::map<std::string, std::string> outlines;
    const auto add = [&](const Edits& edits) {
        for (const auto& [key, edit] : edits) {
            if (const std::string& system = std::get<0>(key); !outlines.contains(system)) {
                outlines.emplace(system, outline_of(library_.effect(system)));
            }
        }
    };
    add(edits_);
    std::ranges::for_each(history_, add);
    return outlines;
}

/// A change goes by its block's place, so it could now land on another. It is spelt out, not lost.
void Workbench::drop_edits_of(const std::string& system) {
    std::string news = detail::concat("the blocks of ", detail::quote(system),
                                      " changed on disk, so these unsaved changes are dropped:");
    const std::size_t dropped = std::erase_if(edits_, [&](const auto& entry) {
        const auto& [owner, kind, index, block, attribute] = entry.first;
        news += owner == system ? detail::concat(" [", block, ": ", attribute, " ",
                                                 to_string(entry.second.value), "]")
                                : "";
        return owner == system;
    });
    history_.clear();
    rebuild();
    if (dropped != 0) {
        problem_ = news;
        complain("warning", news);
    }
}

Description Workbench::edited(Description description, Which which) const {
    for (const detail::Section& section : sections_of(description, detail::types_in(nullptr))) {
        for (const Parameter& parameter : section.parameters) {
            const auto edit = edits_.find(key_of(description.name, section, parameter));
            if (edit != edits_.end() &&
                (which == Which::all || edit->second.is_name == (which == Which::names))) {
                parameter.assign(edit->second.value);
            } else if (parameter.name ==
                       "up") { // setting `direction` clears it, which dragging must not
                parameter.assign(parameter.value);
            }
        }
    }
    return description;
}

Result<std::string> Workbench::edited_script(Which which) {
    std::set<std::string> systems;
    for (const auto& [key, edit] : edits_) {
        systems.insert(std::get<0>(key));
    }
    Result<std::string> bytes = DiskFiles().read(path_, load_options_.limits.file_bytes);
    for (const std::string& name : systems) {
        if (!bytes) {
            break;
        }
        trial_.clear();
        trial_.load_text(*bytes, path_);
        const Effect loaded = trial_.effect(name);
        bytes =
            loaded && outline_of(loaded) == outline_of(library_.effect(name))
                ? detail::script::save_into(*bytes, path_, edited(loaded.description(), which),
                                            load_options_)
                : Failure{detail::concat("mend the script's errors first: ", detail::quote(name),
                                         " is not as it is here")};
    }
    return bytes;
}

Effect Workbench::with_new_names() {
    if (std::ranges::none_of(edits_, [](const auto& entry) { return entry.second.is_name; })) {
        return library_.effect(chosen_);
    }
    const Result<std::string> script = edited_script(Which::names);
    problem_ = script.reason();
    if (!script) {
        return library_.effect(chosen_);
    }
    trial_.clear();
    trial_.load_text(*script, path_);
    for (const Diagnostic& one : trial_.diagnostics()) {
        problem_ =
            std::ranges::count(library_.diagnostics(), one.message, &Diagnostic::message) == 0
                ? one.message
                : problem_;
    }
    return trial_.effect(chosen_);
}

void Workbench::rebuild() {
    systems_.clear();
    problem_.clear();
    const Effect loaded = with_new_names();
    if (!loaded) {
        return;
    }
    Description whole = edited(loaded.description(), Which::values);
    systems_.push_back(whole);
    for (Description& other : whole.systems) {
        other = systems_.emplace_back(edited(other, Which::values));
    }
    const Result<Effect> compiled = compile(std::move(whole));
    effect_ = compiled ? *compiled : effect_;
    problem_ = compiled ? problem_ : compiled.reason();
}

void Workbench::edit(const std::string& system, const detail::Section& section,
                     const Parameter& parameter, Value value, bool starts_gesture) {
    if (std::string problem = parameter.check(value); !problem.empty()) {
        problem_ = std::move(problem);
        return;
    }
    if (starts_gesture) {
        history_.push_back(edits_);
    }
    edits_.insert_or_assign(key_of(system, section, parameter),
                            Edit{std::move(value), names_something(parameter)});
}

void Workbench::undo() {
    if (!history_.empty()) {
        edits_ = std::move(history_.back());
        history_.pop_back();
        rebuild();
    }
}

Workbench::Edits Workbench::values_on_disk() const {
    Edits values;
    for (const auto& [system, outline] : edited_outlines()) {
        Description description = library_.effect(system).description();
        for (const detail::Section& section : sections_of(description, detail::types_in(nullptr))) {
            for (const Parameter& parameter : section.parameters) {
                if (Key key = key_of(system, section, parameter); edits_.contains(key)) {
                    values.emplace(std::move(key),
                                   Edit{parameter.value, names_something(parameter)});
                }
            }
        }
    }
    return values;
}

/// Each earlier state is a set of changes to the file, so it has to be restated for the new file.
void Workbench::rebase_history() {
    const Edits overwritten = values_on_disk();
    for (Edits& state : history_) {
        state.insert(overwritten.begin(), overwritten.end());
        std::erase_if(state, [&](const auto& entry) {
            const auto saved = edits_.find(entry.first);
            return saved != edits_.end() &&
                   to_string(saved->second.value) == to_string(entry.second.value);
        });
    }
}

void Workbench::save() {
    poll();
    try {
        if (!edits_.empty()) {
            write_file(path_, or_stop(edited_script(Which::all)));
        }
        rebase_history();
        edits_.clear();
        poll();
        rebuild();
    } catch (const Stop& stop) {
        problem_ = detail::concat("not saved: ", stop.what());
        complain("error", problem_);
    }
}

} // namespace mote::tool
