#include <mote/script/file_system.hpp>

#include "core/text.hpp"
#include "script/disk_paths.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <fstream>

#if defined(_WIN32)
#include <windows.h>
#endif

namespace mote {

namespace {

namespace fs = std::filesystem;

using detail::path_of;
using detail::text_of;

bool lies_within(const fs::path& path, const fs::path& root) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    return !error && std::ranges::mismatch(root, real).in1 == root.end();
}

std::uint64_t write_time_of(const fs::path& path) {
#if defined(_WIN32)
    // MinGW's library gives only whole seconds.
    WIN32_FILE_ATTRIBUTE_DATA data{};
    GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &data);
    return std::bit_cast<std::uint64_t>(data.ftLastWriteTime);
#else
    std::error_code ignored;
    return static_cast<std::uint64_t>(
        fs::last_write_time(path, ignored).time_since_epoch().count());
#endif
}

} // namespace

Result<std::string> DiskFiles::read(const std::string& path, std::size_t most_bytes) {
    std::error_code error;
    const fs::file_status status = fs::status(path_of(path), error);
    if (error) {
        return Failure{error.message()};
    }
    if (!fs::is_regular_file(status)) {
        return Failure{fs::is_directory(status) ? "it is a folder" : "it is not a plain file"};
    }
    const Failure too_large{
        detail::concat("it is larger than the limit of ", most_bytes, " bytes")};
    const std::uintmax_t size = fs::file_size(path_of(path), error);
    if (size > most_bytes && !error) {
        return too_large;
    }
    std::ifstream file(path_of(path), std::ios::binary);
    std::string bytes;
    bytes.reserve(error ? 0 : static_cast<std::size_t>(size));
    std::array<char, 16384> chunk{};
    while (file && bytes.size() <= most_bytes) { // it may grow while it is read
        file.read(chunk.data(), chunk.size());
        bytes.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (bytes.size() > most_bytes) {
        return too_large;
    }
    if (!file.eof()) {
        return Failure{std::generic_category().message(errno)};
    }
    return bytes;
}

std::uint64_t DiskFiles::stamp(const std::string& path) {
    std::error_code ignored;
    return write_time_of(path_of(path)) +
           fs::file_size(path_of(path), ignored) * 0x9E3779B97F4A7C15U;
}

std::vector<std::string> DiskFiles::list(const std::string& folder, std::size_t most_entries) {
    std::error_code error;
    const auto on_disk = [](const fs::path& path) { return path.empty() ? fs::path(".") : path; };
    const fs::path root = fs::canonical(on_disk(path_of(folder)), error);
    std::vector<std::string> files;
    if (error) {
        return files;
    }
    // Level by level, so that the limit cuts off the farthest files.
    std::size_t seen = 0;
    for (std::deque<fs::path> waiting{path_of(folder)}; !waiting.empty(); waiting.pop_front()) {
        fs::directory_iterator entry(on_disk(waiting.front()), error);
        for (; !error && entry != fs::directory_iterator() && seen < most_entries;
             entry.increment(error), ++seen) {
            const fs::path path = waiting.front() / entry->path().filename();
            std::error_code ignored;
            const bool is_link = entry->is_symlink(ignored);
            if (text_of(path.filename()).starts_with('.')) {
                continue;
            }
            if (!is_link && entry->is_directory(ignored)) {
                waiting.push_back(path);
            } else if (entry->is_regular_file(ignored) && (!is_link || lies_within(path, root))) {
                files.push_back(text_of(path));
            }
        }
    }
    std::ranges::sort(files);
    return files;
}

} // namespace mote
