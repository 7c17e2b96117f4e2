#include "c/objects.hpp"

#include "core/text.hpp"

#if defined(MOTE_HAS_IMAGE)
#include <mote/image/codec.hpp>
#endif
#if defined(MOTE_HAS_MESH)
#include <mote/mesh/obj.hpp>
#endif
#if defined(MOTE_HAS_UNICODE)
#include <mote/unicode/names.hpp>
#endif

namespace mote::c {

namespace {

/// Nothing may be thrown through the host's frames, so a failure is kept for later.
template <class Take>
struct Sink {
    Take take;
    mote_status status = MOTE_OK;

    static void call(void* context, const char* bytes, std::size_t size) {
        Sink& sink = *static_cast<Sink*>(context);
        if (sink.status == MOTE_OK && size != 0) {
            sink.status =
                guarded({bytes}, [&] { return sink.take(std::string_view(bytes, size)); });
        }
    }
};

template <class Take>
Sink(Take) -> Sink<Take>;

LoadOptions load_options(const mote_library_options& given, mote_library& self,
                         LoadOptions options) {
    options.media.assign(given.media, given.media + given.media_count);
    options.files = given.files.read != nullptr ? &self.files : options.files;
    options.registry = &self.registry;
    options.advise = given.advise != 0;
#if defined(MOTE_HAS_IMAGE)
    options.decode_image = decode_image;
#endif
#if defined(MOTE_HAS_MESH)
    options.decode_mesh = decode_obj;
#endif
#if defined(MOTE_HAS_UNICODE)
    options.fold_name = fold_name;
#endif
    return options;
}

mote_status publish(mote_library& self, bool worked) {
    self.publish();
    return ok_if(worked, MOTE_SCRIPT_ERROR);
}

} // namespace

Result<std::string> HostFiles::read(const std::string& path, std::size_t most_bytes) {
    std::string contents;
    Sink sink{[&](std::string_view piece) {
        const bool fits = piece.size() <= most_bytes - contents.size();
        contents += fits ? piece : "";
        return ok_if(fits);
    }};
    const bool was_read = hooks_.read(hooks_.user, path.c_str(), decltype(sink)::call, &sink) != 0;
    if (sink.status == MOTE_BAD_ARGUMENT) {
        return Failure{detail::concat("it is larger than the limit of ", most_bytes, " bytes")};
    }
    if (!was_read || sink.status != MOTE_OK) {
        return Failure{was_read ? mote_status_text(sink.status) : "the host cannot read it"};
    }
    return contents;
}

std::vector<std::string> HostFiles::list(const std::string& folder, std::size_t most_entries) {
    std::vector<std::string> paths;
    Sink sink{[&](std::string_view path) {
        paths.emplace_back(path);
        return ok_if(paths.size() < most_entries);
    }};
    hooks_.list(hooks_.user, folder.c_str(), decltype(sink)::call, &sink);
    return paths;
}

} // namespace mote::c

using namespace mote;
using namespace mote::c;

mote_library::mote_library(const mote_library_options& options, LoadOptions others)
    : files(options), library(load_options(options, *this, std::move(others))) {}

void mote_library::publish() {
    names.clear();
    diagnostics.clear();
    texts.clear();
    for (const LibraryEntry& entry : library.systems()) {
        if (entry.effect && !built.contains(entry.name)) {
            names.push_back(entry.name.c_str());
        }
    }
    for (const auto& [name, made] : built) {
        names.push_back(name.c_str());
    }
    texts.reserve(library.diagnostics().size());
    for (const Diagnostic& one : library.diagnostics()) {
        diagnostics.push_back({one.severity == Severity::error ? 1 : 0,
                               static_cast<std::uint32_t>(one.line),
                               static_cast<std::uint32_t>(one.column), one.file.c_str(),
                               one.message.c_str(), texts.emplace_back(to_string(one)).c_str()});
    }
}

const char* mote_status_text(mote_status status) {
    constexpr std::array texts{
        "it worked",
        "a pointer is null",
        "the handle is stale",
        "an argument is out of range",
        "there is nothing of that name",
        "the script cannot be read or has an error; see the library's diagnostics",
        "out of memory",
        "a hook threw an exception",
        "no OpenGL context is current, or it is too old"};
    const auto index = static_cast<std::size_t>(status);
    return index < texts.size() ? texts[index] : "unknown status";
}

const char* mote_version() {
    return MOTE_VERSION;
}

mote_status mote_library_create(const mote_library_options* options, mote_library** library) {
    return guarded({library}, [&] {
        const auto given = options_from(options);
        if (!given) {
            return MOTE_BAD_ARGUMENT;
        }
        if ((given->files.read == nullptr) != (given->files.list == nullptr) ||
            unless_empty(given->media, given->media_count) == nullptr ||
            std::count(given->media, given->media + given->media_count, nullptr) != 0) {
            return MOTE_NULL_POINTER;
        }
        *library = new mote_library(*given);
        return MOTE_OK;
    });
}

void mote_library_destroy(mote_library* library) {
    delete library;
}

mote_status mote_library_load(mote_library* library, const char* path) {
    return guarded({library, path}, [&] {
        library->names.clear();
        library->diagnostics.clear();
        return publish(*library, library->library.load(path));
    });
}

mote_status mote_library_load_text(mote_library* library, const char* text, size_t size,
                                   const char* path) {
    return guarded({library, text, path}, [&] {
        library->names.clear();
        library->diagnostics.clear();
        return publish(*library, library->library.load_text({text, size}, path));
    });
}

mote_status mote_library_reload(mote_library* library, mote_world* const* worlds,
                                size_t world_count, int* has_changed) {
    return guarded({library, if_all_present(worlds, world_count)}, [&] {
        const std::span all(worlds, world_count);
        const mote::Reload reload = library->library.reload();
        const mote_status status =
            reload.has_changed ? publish(*library, !reload.is_broken) : MOTE_OK;
        bool has_room = true;
        for (const auto& [before, after] : reload.replacements) {
            has_room = replace_in(all, before, after) && has_room;
        }
        if (has_changed != nullptr) {
            *has_changed = reload.has_changed ? 1 : 0;
        }
        return has_room ? status : MOTE_OUT_OF_MEMORY;
    });
}

mote_status mote_library_systems(const mote_library* library, const char* const** names,
                                 size_t* count) {
    return guarded({library, names, count}, [&] { return hand_out(library->names, names, count); });
}

mote_status mote_library_system_name(const mote_library* library, const char* effect,
                                     uint32_t system, const char** name) {
    return guarded({library, effect, name}, [&] {
        const mote::Effect found = library->effect(effect);
        if (system < found.system_count()) {
            *name = found.system(system).name.c_str();
        }
        return ok_if(system < found.system_count(), MOTE_NOT_FOUND);
    });
}

mote_status mote_library_diagnostics(const mote_library* library,
                                     const mote_diagnostic** diagnostics, size_t* count) {
    return guarded({library, diagnostics, count},
                   [&] { return hand_out(library->diagnostics, diagnostics, count); });
}

mote_status mote_library_diagnostic_code(const mote_library* library, size_t diagnostic,
                                         const char** code) {
    return guarded({library, code}, [&] {
        const std::span<const Diagnostic> all = library->library.diagnostics();
        if (diagnostic < all.size()) {
            *code = all[diagnostic].code.c_str();
        }
        return ok_if(diagnostic < all.size());
    });
}
