#include "tool/loading.hpp"

#include "script/disk_paths.hpp"
#include "tool/console.hpp"

#include <mote/image/codec.hpp>
#include <mote/mesh/obj.hpp>
#include <mote/unicode/names.hpp>

#include <algorithm>
#include <filesystem>

namespace mote::tool {

namespace {

using detail::concat;
using detail::quote;

std::string offer_systems(std::span<const LibraryEntry> systems, const std::string& wanted) {
    constexpr std::size_t most_listed = 12;
    std::vector<std::string_view> names;
    for (const LibraryEntry& entry : systems) {
        names.emplace_back(entry.name);
    }
    std::string offer = detail::suggest(wanted, names);
    if (offer.empty()) {
        for (std::size_t index = 0; index < std::min(names.size(), most_listed); ++index) {
            offer += concat(index == 0 ? "; it has " : ", ", quote(names[index]));
        }
        offer +=
            names.size() > most_listed ? concat(" and ", names.size() - most_listed, " more") : "";
    }
    return offer;
}

} // namespace

LoadOptions load_options(const Options& options) {
    for (const std::string& folder : options.media) {
        std::error_code ignored;
        if (!std::filesystem::is_directory(detail::path_of(folder), ignored)) {
            throw Stop(concat("--media '", folder, "' is not a folder"));
        }
    }
    return {.media = options.media,
            .decode_image = decode_image,
            .decode_mesh = decode_obj,
            .fold_name = fold_name};
}

Library load_script(const Options& options) {
    LoadOptions loading = load_options(options);
    if (const auto bytes = DiskFiles().read(options.file, loading.limits.file_bytes); !bytes) {
        throw Stop(concat("cannot read '", options.file, "': ", bytes.reason()));
    }
    return load(options.file, std::move(loading));
}

Effect load_effect(const Options& options) {
    const Library library = load_script(options);
    const std::span<const LibraryEntry> systems = library.systems();
    const std::string name = options.system.value_or(systems.empty() ? "" : systems.front().name);
    Effect effect = library.effect(name);

    // A material's problems are filed under the first system that used it.
    const auto concerns_it = [&](const Diagnostic& diagnostic) {
        const std::string& material = library.effect(diagnostic.system).description().material.name;
        return diagnostic.system.empty() || diagnostic.system == name ||
               std::ranges::count(effect.description().systems, diagnostic.system,
                                  &Description::name) != 0 ||
               (diagnostic.file != options.file && material == effect.description().material.name);
    };
    for (const Diagnostic& diagnostic : library.diagnostics()) {
        if (diagnostic.severity == Severity::error || concerns_it(diagnostic)) {
            complain(diagnostic);
        }
    }
    if (systems.empty()) {
        throw Stop(concat("there is no system to play in '", options.file, "'"));
    }
    if (std::ranges::find(systems, name, &LibraryEntry::name) == systems.end()) {
        throw Stop(concat("'", options.file, "' has no system ", quote(name),
                          offer_systems(systems, name)));
    }
    if (!effect) {
        throw Stop(concat("the system ", quote(name), " has an error, so it cannot be played"));
    }
    return effect;
}

} // namespace mote::tool
