#include <mote/script/library.hpp>

#include "runtime/common/float_mode.hpp"
#include "script/catalogue.hpp"
#include "script/file_kinds.hpp"

#include <algorithm>

namespace mote {

namespace detail {

using namespace script;

class LibraryState {
public:
    explicit LibraryState(LoadOptions given) : options(std::move(given)), media(options) {
        // Places are 32-bit offsets, and decoding may double a file.
        options.limits.file_bytes = std::min(options.limits.file_bytes, std::size_t{1} << 30U);
    }

    /// A script that the host has loaded; with no text, it is a file.
    struct Input {
        std::string path;
        std::optional<std::string> text;
    };

    bool load(Input given) {
        const Input& input = inputs.emplace_back(std::move(given));
        const Result<std::unique_ptr<Document>> script = parse(input);
        return script ? read(**script) : fail(input.path, script.reason());
    }

    /// The problems that make a reloaded effect worse than the last good one. Each is known by its
    /// file, system, code and marked words, since its line moves with any edit above it.
    using Breakages = std::multiset<std::array<std::string, 4>>;

    [[nodiscard]] Breakages breakages() const {
        Breakages found;
        for (const Diagnostic& one : diagnostics) {
            if (one.severity == Severity::error || one.code == code::cannot_load ||
                one.code == code::no_system) {
                found.insert({one.file, one.system, one.code,
                              one.excerpt.substr(one.mark_start, one.mark_length)});
            }
        }
        return found;
    }

    bool fail(const std::string& path, const std::string& reason) {
        diagnostics.push_back({.file = path,
                               .message = concat("cannot read the file: ", reason),
                               .code = std::string(code::unreadable_file)});
        return false;
    }

    Result<std::unique_ptr<Document>> parse(const Input& input) {
        const Limits& limits = options.limits;
        const Result<std::string> file =
            input.text ? Result<std::string>("") : media.read(input.path, limits.file_bytes);
        if (!file) {
            return Failure{file.reason()};
        }
        const std::string& bytes = input.text ? *input.text : *file;
        if (bytes.size() > limits.file_bytes) {
            return Failure{concat("it is larger than the limit of ", limits.file_bytes, " bytes")};
        }
        return std::make_unique<Document>(input.path, bytes, limits.depth, limits.diagnostics);
    }

    bool read(Document& script) {
        const StandardFloatMode mode;
        const std::string& path = script.source.path();
        Report report(options.limits.diagnostics);
        for (const Note& note : script.notes) {
            report.add(note);
        }
        if (script.blocks.empty() && report.errors() == 0) {
            report.warn(code::no_system, {&script.source, 0, 0}, "the file has no particle_system");
        }
        media.begin_script(path);
        Context context{options, media, report, script};
        read_definitions(context);
        // The effects can then take the statements' memory.
        script.keep_only_source();
        catalogue.link(context);
        std::erase_if(diagnostics,
                      [&](const Diagnostic& one) { return catalogue.has_answered(one); });
        std::ranges::move(report.finish(path), std::back_inserter(diagnostics));
        return report.errors() == 0;
    }

    LoadOptions options;
    Media media;
    Catalogue catalogue;
    std::vector<Input> inputs;
    /// While the files are broken: the breakages that the catalogue was made in spite of.
    std::optional<Breakages> tolerated;
    std::vector<Diagnostic> diagnostics;

private:
    void read_definitions(Context& context) {
        Inheritance inheritance(context);
        MaterialReader materials(context, inheritance);
        BlankBlocks blanks;
        // A material file that is loaded by itself is being checked, so all of it is in use.
        const bool checks_materials = is_material_file(context.script.source.path());
        for (const Node* node : context.script.blocks) {
            const Header header = header_of(*node, true);
            if (header.is_abstract) {
                continue;
            }
            if (header.kind == "particle_system") {
                context.report.set_system(header.name.substr(0, 1024));
                const std::optional<script::Block> block = inheritance.resolve(*node);
                catalogue.add(context, header,
                              block ? read_system(context, materials, blanks, *block) : Draft());
                context.report.set_system({});
            } else if (header.kind == "material" && checks_materials) {
                materials.read(header.name, header.place);
            } else if (header.kind.empty()) {
                context.report.error(
                    code::syntax, header.place,
                    "this block needs 'particle_system' and a name before its ':'");
            }
        }
        catalogue.find_missing(context, inheritance, materials, blanks);
    }
};

Media& script::media_of(Library& library) {
    return Access::state(library).media;
}

} // namespace detail

Library::Library(LoadOptions options)
    : state_(std::make_unique<detail::LibraryState>(std::move(options))) {}
Library::~Library() = default;
Library::Library(Library&& other) noexcept = default;
Library& Library::operator=(Library&& other) noexcept = default;

bool Library::load(const std::string& path) {
    return state_->load({path, {}});
}

bool Library::load_text(std::string_view text, const std::string& path) {
    return state_->load({path, std::string(text)});
}

Reload Library::reload() {
    if (!state_->media.has_changed()) {
        return {};
    }
    auto fresh = std::make_unique<detail::LibraryState>(state_->options);
    fresh->media.take_unchanged(state_->media);
    for (const detail::LibraryState::Input& input : state_->inputs) {
        fresh->load(input);
    }
    auto tolerated = state_->tolerated.value_or(state_->breakages());
    const bool has_effects = std::ranges::any_of(
        systems(), [](const LibraryEntry& entry) { return static_cast<bool>(entry.effect); });
    Reload reload{true, has_effects && !std::ranges::includes(tolerated, fresh->breakages())};
    if (reload.is_broken) {
        fresh->catalogue = std::move(state_->catalogue);
        fresh->tolerated = std::move(tolerated);
    } else {
        reload.replacements = fresh->catalogue.succeed(state_->catalogue);
    }
    state_ = std::move(fresh);
    return reload;
}

void Library::clear() {
    state_->catalogue = {};
    state_->inputs.clear();
    state_->tolerated.reset();
    state_->diagnostics.clear();
}

Effect Library::effect(std::string_view name) const {
    return state_->catalogue.effect(name);
}

std::span<const LibraryEntry> Library::systems() const {
    return state_->catalogue.entries();
}

std::span<const Diagnostic> Library::diagnostics() const {
    return state_->diagnostics;
}

Library load(const std::string& path, LoadOptions options) {
    Library library(std::move(options));
    library.load(path);
    return library;
}

} // namespace mote
