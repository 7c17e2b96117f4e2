#pragma once

#include <mote/core/result.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace mote {

/// Where scripts, materials and pictures come from. Paths are UTF-8 with `/` between folders.
/// Beyond the script that the host names, a library reads only what `list` has returned.
class FileSystem {
public:
    virtual ~FileSystem() = default;

    /// The whole file. It must fail, without reading it all, if there are more than `most_bytes`.
    virtual Result<std::string> read(const std::string& path, std::size_t most_bytes) = 0;

    /// The paths of the files in a folder and its subfolders, looking at no more than
    /// `most_entries`. The folder is empty for a script that was named without one.
    virtual std::vector<std::string> list(const std::string& folder, std::size_t most_entries) = 0;

    /// A number that changes when the file does, for `Library::reload`. By default none ever does.
    virtual std::uint64_t stamp(const std::string& /*path*/) { return 0; }
};

/// The default. Its lists pass over hidden files and folders, anything that is not a plain file,
/// and links that lead out of the folder.
class DiskFiles final : public FileSystem {
public:
    Result<std::string> read(const std::string& path, std::size_t most_bytes) override;
    std::vector<std::string> list(const std::string& folder, std::size_t most_entries) override;
    std::uint64_t stamp(const std::string& path) override;
};

} // namespace mote
