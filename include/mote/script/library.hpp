// Loads effects, with their materials, from `.particle` and `.mote` scripts.
#pragma once

#include <mote/runtime/effect.hpp>
#include <mote/script/diagnostic.hpp>
#include <mote/script/file_system.hpp>

#include <span>

namespace mote {

/// Turns a picture file's bytes into pixels. If the picture has more than `most_pixels`, it must
/// fail before it allocates them.
using ImageDecoder = std::function<Result<Image>(std::string_view bytes, std::size_t most_pixels)>;

/// Turns a model file's bytes into triangles.
using MeshDecoder = std::function<Result<Mesh>(std::string_view bytes)>;

struct LoadOptions {
    /// The folders that are searched, with their subfolders, for everything that scripts name. The
    /// script's own folder is always searched too. A script can reach nothing else.
    std::vector<std::string> media{};
    /// Pass `mote::decode_image` from `mote::image`, or your own. Without one, textures are found
    /// but not loaded, and `ColourImage` does nothing.
    ImageDecoder decode_image{};
    /// Pass `mote::decode_obj` from `mote::mesh`, or your own. Without one, naming a mesh is an
    /// error.
    MeshDecoder decode_mesh{};
    /// Where files are read from. Null means the disk. It must outlive the library.
    FileSystem* files = nullptr;
    /// The emitter shapes and affectors that scripts may use. Null means the built-in ones. It must
    /// outlive the library.
    const Registry* registry = nullptr;
    Limits limits{};
    /// Whether to warn also of likely mistakes that still play, such as a quota that is too low.
    bool advise = false;
    /// Two file names match if this gives the same string for both. Pass `mote::fold_name` from
    /// `mote::unicode` to match names with accents in any letter case and either Unicode form.
    /// Without it, only ASCII letters match in any case.
    std::function<std::string(std::string_view name)> fold_name{};
};

/// A system of a script, and where it is defined.
struct LibraryEntry {
    std::string name;
    /// It is null if the system has an error.
    Effect effect;
    std::string file;
    std::size_t line;
};

struct Replacement {
    Effect before;
    Effect after;
};

struct Reload {
    /// Whether any file had changed. If so, `diagnostics()` now describes the new files.
    bool has_changed = false;
    /// Whether the new files have a new error, or a picture that no longer loads. If so, the
    /// library keeps its last good effects.
    bool is_broken = false;
    /// The effects that have changed. Pass each to `World::replace`.
    std::vector<Replacement> replacements{};
};

namespace detail {
class LibraryState;
}

/// The effects of any number of scripts, by name. Loading throws nothing and prints nothing. Every
/// problem is listed in `diagnostics()`.
class Library {
public:
    explicit Library(LoadOptions options = {});
    ~Library();
    Library(Library&& other) noexcept;
    Library& operator=(Library&& other) noexcept;

    /// Adds a script's systems. It returns false if the script has an error, but still adds the
    /// systems that have none. Any earlier effect that was missing one of these systems is built
    /// again with it.
    bool load(const std::string& path);
    /// Does the same for a script in memory. `path` names it in diagnostics and gives it a folder.
    bool load_text(std::string_view text, const std::string& path = "script");
    /// Reads the scripts again if one of them, or a file that they use, has changed. If none has,
    /// the call costs one `FileSystem::stamp` for each file, plus a listing of the folders if any
    /// file is missing. So it can be called a few times a second. Restoring a world's snapshot
    /// brings back the effects that the world had when it was saved.
    Reload reload();
    /// Removes the systems and diagnostics. Media files that have been read stay cached.
    void clear();

    /// Returns a null effect if there is no such system, or if it has an error. The effect may
    /// outlive the library.
    [[nodiscard]] Effect effect(std::string_view name) const;
    /// Returns the systems in the order in which they were read. This span and the next are valid
    /// until the library next loads or reloads.
    [[nodiscard]] std::span<const LibraryEntry> systems() const;
    [[nodiscard]] std::span<const Diagnostic> diagnostics() const;

private:
    friend struct detail::Access;

    std::unique_ptr<detail::LibraryState> state_;
};

/// Makes a library and loads one script into it.
Library load(const std::string& path, LoadOptions options = {});

} // namespace mote
