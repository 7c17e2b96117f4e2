#include "script/disk_paths.hpp"
#include "script/file_kinds.hpp"
#include "tool/console.hpp"
#include "tool/loading.hpp"
#include "tool/output_file.hpp"

#include <nlohmann/json.hpp>

namespace mote::tool {

namespace {

struct Script {
    std::string path;
    /// The folder that it was found in, which is searched for its media too; else empty.
    std::string found_in;
};

std::vector<Script> scripts_in(const std::vector<std::string>& paths) {
    std::vector<Script> scripts;
    for (const std::string& path : paths) {
        std::error_code ignored;
        if (!std::filesystem::is_directory(detail::path_of(path), ignored)) {
            scripts.push_back({path, {}});
            continue;
        }
        const std::size_t before = scripts.size();
        for (const std::string& file :
             DiskFiles().list(path, std::numeric_limits<std::size_t>::max())) {
            if (detail::script::is_script_file(file)) {
                scripts.push_back({file, path});
            }
        }
        if (scripts.size() == before) {
            throw Stop(detail::concat("there is no .particle or .mote file in '", path, "'"));
        }
    }
    return scripts;
}

std::vector<std::string> loaded_names(const Library& library) {
    std::vector<std::string> names;
    for (const LibraryEntry& entry : library.systems()) {
        if (entry.effect) {
            names.push_back(entry.name);
        }
    }
    return names;
}

Json to_json(const std::string& path, const Library& library) {
    Json diagnostics = Json::array();
    for (const Diagnostic& diagnostic : library.diagnostics()) {
        diagnostics.push_back(
            {{"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
             {"line", diagnostic.line},
             {"column", diagnostic.column},
             {"code", diagnostic.code},
             {"message", diagnostic.message}});
        if (diagnostic.file != path) {
            diagnostics.back()["path"] = diagnostic.file;
        }
    }
    return {{"path", path}, {"systems", loaded_names(library)}, {"diagnostics", diagnostics}};
}

Library library_for(const Script& script, const Options& options) {
    LoadOptions loading = load_options(options);
    loading.advise = true;
    if (!script.found_in.empty()) {
        loading.media.push_back(script.found_in);
    }
    return Library(std::move(loading));
}

} // namespace

int check(const Options& options) {
    const std::vector<Script> scripts = scripts_in(options.paths);
    Json files = Json::array();
    std::uint64_t systems = 0;
    std::uint64_t errors = 0;
    std::uint64_t warnings = 0;
    Progress progress("Checking", scripts.size());
    Library library;
    for (std::size_t index = 0; index < scripts.size(); ++index) {
        const Script& script = scripts[index];
        if (index == 0 || script.found_in != scripts[index - 1].found_in) {
            library = library_for(script, options);
        }
        library.clear(); // each file plays its own systems, so names may recur
        library.load(script.path);

        progress.hide();
        for (const Diagnostic& diagnostic : library.diagnostics()) {
            complain(diagnostic);
            ++(diagnostic.severity == Severity::error ? errors : warnings);
        }
        const std::vector<std::string> names = loaded_names(library);
        systems += names.size();
        if (options.json) {
            files.push_back(to_json(script.path, library));
        } else {
            say(detail::concat(detail::printable(script.path), ": ",
                               counted(names.size(), "system")));
            for (const std::string& name : names) {
                say(detail::concat("    ", detail::printable(name)));
            }
        }
        progress.advance();
    }
    progress.hide();
    if (options.json) {
        say_json({{"files", files}});
    } else {
        say(detail::concat(counted(systems, "system"), " in ", counted(scripts.size(), "file"),
                           "; ", counted(errors, "error"), ", ", counted(warnings, "warning")));
    }
    return errors != 0 || (options.strict && warnings != 0) ? exit_bad_input : exit_worked;
}

} // namespace mote::tool
