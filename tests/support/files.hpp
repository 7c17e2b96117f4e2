// Real files: a scratch folder, and the corpus of other people's scripts.
#pragma once

#include "script/disk_paths.hpp"

#include <mote/script/library.hpp>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

namespace mote::test {

using detail::path_of;

inline std::string contents_of(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

class ScratchFolder {
public:
    ScratchFolder() {
        do {
            path_ = detail::text_of(std::filesystem::temp_directory_path() / "mote-test-") +
                    std::to_string(std::random_device()());
        } while (!std::filesystem::create_directory(path_of(path_)));
    }
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_of(path_), ignored);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] std::string operator/(const std::string& name) const {
        return path_ + "/" + name;
    }

    /// Returns the file's path.
    std::string write(const std::string& name, std::string_view bytes) {
        std::filesystem::create_directories(path_of(*this / name).parent_path());
        std::ofstream(path_of(*this / name), std::ios::binary) << bytes;
        return *this / name;
    }

private:
    std::string path_;
};

inline std::string corpus_folder() {
    const char* named = std::getenv("MOTE_CORPUS");
    return named != nullptr ? named : MOTE_SOURCE_DIR "/../shared/corpus";
}

/// None if the corpus is absent.
inline std::vector<std::string> corpus_scripts() {
    std::vector<std::string> scripts = DiskFiles().list(corpus_folder(), 100'000);
    std::erase_if(scripts, [](const std::string& path) { return !path.ends_with(".particle"); });
    return scripts;
}

} // namespace mote::test
