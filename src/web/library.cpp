// A library whose files are in JavaScript's memory. web/package/src/library.ts calls this.
#include "c/objects.hpp"
#include "core/text.hpp"
#include "script/media.hpp"
#include "web/message.hpp"

using namespace mote;
using web::reply;

#if defined(__wasm__)
#define MOTE_IMPORT(name) __attribute__((import_module("mote"), import_name(name)))
#else
#define MOTE_IMPORT(name)
#endif

/// JavaScript keeps its answer and returns the size, or −1 if it has none. `take_answer` copies it.
MOTE_IMPORT("ask") int ask(int question, int store, const char* subject, std::size_t size);
MOTE_IMPORT("take_answer") void take_answer(char* to);

namespace {

enum Question : std::uint8_t { file_contents, folder_contents, file_stamp, folded_name };

std::string answer_of_size(int size) {
    std::string answer(static_cast<std::size_t>(std::max(size, 0)), '\0');
    take_answer(answer.data());
    return answer;
}

struct StoredFiles final : FileSystem {
    explicit StoredFiles(int its_store) : store(its_store) {}

    Result<std::string> read(const std::string& path, std::size_t most_bytes) override {
        const int size = ask(file_contents, store, path.data(), path.size());
        if (size < 0 || static_cast<std::size_t>(size) > most_bytes) {
            return Failure{
                size < 0 ? "the library has no such file"
                         : detail::concat("it is larger than the limit of ", most_bytes, " bytes")};
        }
        return answer_of_size(size);
    }

    std::vector<std::string> list(const std::string& folder, std::size_t most_entries) override {
        const std::string all =
            answer_of_size(ask(folder_contents, store, folder.data(), folder.size()));
        std::vector<std::string_view> paths = detail::words_in(all, std::string(1, '\0'));
        paths.resize(std::min(paths.size(), most_entries));
        return {paths.begin(), paths.end()};
    }

    std::uint64_t stamp(const std::string& path) override {
        return static_cast<std::uint64_t>(ask(file_stamp, store, path.data(), path.size()));
    }

    int store;
};

/// A limit of 0 keeps its default.
struct WebLimits {
    int quota;
    int emit_emitter_quota;
    int fixed_steps;
    std::size_t behaviours;
    std::size_t file_bytes;
};

LoadOptions web_options(FileSystem& files, const WebLimits& given) {
    LoadOptions options{.files = &files, .fold_name = [](std::string_view name) {
                            return answer_of_size(ask(folded_name, 0, name.data(), name.size()));
                        }};
    const auto take = [](auto& limit, auto value) { limit = value != 0 ? value : limit; };
    take(options.limits.quota, given.quota);
    take(options.limits.emit_emitter_quota, given.emit_emitter_quota);
    take(options.limits.fixed_steps, given.fixed_steps);
    take(options.limits.behaviours, given.behaviours);
    take(options.limits.file_bytes, given.file_bytes);
    return options;
}

/// The empty path is the folder that holds every file.
constexpr const char* all_files = "";

struct WebLibrary : mote_library {
    WebLibrary(std::unique_ptr<StoredFiles> its_files, int advise, const WebLimits& limits)
        : mote_library({sizeof(mote_library_options), &all_files, 1, {}, nullptr, advise},
                       web_options(*its_files, limits)),
          stored(std::move(its_files)) {}

    std::unique_ptr<StoredFiles> stored;
};

void add_declarations(const Description& system) {
    reply.add(system.name);
    reply.add_list(system.parameters, [](const NamedParameter& parameter) {
        reply.add(parameter.name);
        reply.add_list(parameter.initial_value());
        std::vector<float> keys;
        const auto add_keys = [&](const auto&... curves) {
            (std::ranges::transform(curves.keys(), std::back_inserter(keys),
                                    [](const auto& key) { return key.time; }),
             ...);
        };
        add_keys(parameter.rate, parameter.speed, parameter.size, parameter.life, parameter.colour,
                 parameter.tint);
        reply.add_list(keys);
    });
    reply.add_list(system.attributes,
                   [](const NamedAttribute& attribute) { reply.add(attribute.name); });
}

} // namespace

extern "C" {

mote_status mote_web_library_create(int store, int advise, const WebLimits* limits,
                                    mote_library** library) {
    return c::guarded({}, [&] {
        *library = new WebLibrary(std::make_unique<StoredFiles>(store), advise, *limits);
        return MOTE_OK;
    });
}

void mote_web_library_destroy(mote_library* library) {
    delete static_cast<WebLibrary*>(library);
}

void mote_web_library_list_again(mote_library* library) {
    detail::script::media_of(library->library).forget_listings();
}

mote_status mote_web_library_report(mote_library* library, const std::uint32_t** words) {
    return reply.fill(words, [&] {
        reply.add_list(library->names);
        reply.add_list(library->library.diagnostics(), [](const Diagnostic& one) {
            reply.add(one.severity, one.file, one.line, one.column,
                      one.excerpt.substr(one.mark_start, one.mark_length), one.code, one.message,
                      one.system, to_string(one));
        });
        reply.add_list(detail::script::media_of(library->library).misses(),
                       [](const detail::script::Miss& miss) {
                           reply.add(miss.kind, miss.name, miss.referrer);
                       });
    });
}

mote_status mote_web_effect(const mote_library* library, const char* name,
                            const std::uint32_t** words) {
    return reply.fill(words, [&] {
        const Effect effect = library->effect(name);
        reply.add(effect.system_count());
        for (std::size_t index = 0; index < effect.system_count(); ++index) {
            add_declarations(effect.system(index));
        }
    });
}

const char* mote_web_isa(const mote_world* world) {
    return to_string(world->world.isa()).data();
}

} // extern "C"
