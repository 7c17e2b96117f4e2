#pragma once

#include <mote/core/result.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace mote {

/// The source of scripts, materials and pictures. A host implements it to read from its own
/// archives. Paths are UTF-8, with `/` between folders. Apart from the script that the host names,
/// a library reads only paths that `list` has returned.
class FileSystem {
public:
    virtual ~FileSystem() = default;

    /// Returns the whole file. If it is larger than `most_bytes`, this must fail without reading it
    /// all.
    virtual Result<std::string> read(const std::string& path, std::size_t most_bytes) = 0;

    /// Returns the paths of the files in a folder and its subfolders, looking at no more than
    /// `most_entries`. `folder` is an empty string if the script's path has no folder in it.
    virtual std::vector<std::string> list(const std::string& folder, std::size_t most_entries) = 0;

    /// Returns a number that changes whenever the file does, which `Library::reload` compares. By
    /// default it never changes.
    virtual std::uint64_t stamp(const std::string& /*path*/) { return 0; }
};

/// Reads from the disk, and is the default. Its lists leave out hidden files and folders, anything
/// that is not a plain file, and links that lead out of the folder.
class DiskFiles final : public FileSystem {
public:
    Result<std::string> read(const std::string& path, std::size_t most_bytes) override;
    std::vector<std::string> list(const std::string& folder, std::size_t most_entries) override;
    std::uint64_t stamp(const std::string& path) override;
};

} // namespace mote
