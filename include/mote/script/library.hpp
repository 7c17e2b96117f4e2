// Effects from `.particle` scripts, with their materials.
#pragma once

#include <mote/runtime/effect.hpp>
#include <mote/script/diagnostic.hpp>
#include <mote/script/file_system.hpp>

#include <span>

namespace mote {

/// From a file's bytes to pixels. It must fail, before it allocates, for more than `most_pixels`.
using ImageDecoder = std::function<Result<Image>(std::string_view bytes, std::size_t most_pixels)>;

using MeshDecoder = std::function<Result<Mesh>(std::string_view bytes)>;

struct LoadOptions {
    /// Folders to search, with their subfolders, for all that scripts name. The script's
    /// own folder always is, and a script can reach nothing else.
    std::vector<std::string> media{};
    /// `mote::decode_image` from `mote::image` is the stock one. With none, textures are found but
    /// not loaded, and `ColourImage` does nothing.
    ImageDecoder decode_image{};
    /// `mote::decode_obj` from `mote::mesh` is the stock one. With none, naming a mesh is an error.
    MeshDecoder decode_mesh{};
    /// Null is the disk. Like `registry`, it must outlive the library.
    FileSystem* files = nullptr;
    /// Null is the stock behaviours.
    const Registry* registry = nullptr;
    Limits limits{};
    /// Also warn of what will play but surprise, such as a quota that starves its emitters.
    bool advise = false;
    /// Two file names match if this gives the same string for both. Pass `mote::fold_name` from
    /// `mote::unicode` to match names with accents in any letter case and either Unicode form.
    /// Without it, only ASCII letters match in any case.
    std::function<std::string(std::string_view name)> fold_name{};
};

struct LibraryEntry {
    std::string name;
    /// Null if the system has an error.
    Effect effect;
    std::string file;
    std::size_t line;
};

struct Replacement {
    Effect before;
    Effect after;
};

struct Reload {
    /// Some file had changed, and `diagnostics()` are now those of the new files.
    bool has_changed = false;
    /// They have a new error, or a picture that does not load, so the last good effects stay.
    bool is_broken = false;
    /// The effects that differ now; hand each to `World::replace`.
    std::vector<Replacement> replacements{};
};

namespace detail {
class LibraryState;
}

/// Reading never throws and prints nothing: whatever is wrong is in `diagnostics()`.
class Library {
public:
    explicit Library(LoadOptions options = {});
    ~Library();
    Library(Library&& other) noexcept;
    Library& operator=(Library&& other) noexcept;

    /// Adds a script's systems. False if it has an error; its other systems are still added.
    /// Effects that named one of them, and were built without it, are built again.
    bool load(const std::string& path);
    /// The same for a script in memory. `path` names it in diagnostics and gives it a folder.
    bool load_text(std::string_view text, const std::string& path = "script");
    /// Reads its scripts again if one of them, or a file that they use, has changed. Otherwise it
    /// costs one `FileSystem::stamp` for each file, and while some file is missing a listing of
    /// the folders, so it can be called a few times a second. A restored snapshot has the effects
    /// of its own time.
    Reload reload();
    /// Forgets the systems and diagnostics, but not the media that it has already read.
    void clear();

    /// Null if there is no such system, or it has an error. It may outlive the library.
    [[nodiscard]] Effect effect(std::string_view name) const;
    /// In the order read. Like the diagnostics, they are valid until it next loads or reloads.
    [[nodiscard]] std::span<const LibraryEntry> systems() const;
    [[nodiscard]] std::span<const Diagnostic> diagnostics() const;

private:
    std::unique_ptr<detail::LibraryState> state_;
};

/// A library of one script.
Library load(const std::string& path, LoadOptions options = {});

} // namespace mote
