#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace mote::tool {

/// A file that is written whole or not at all: it takes its name only in `commit`. Every failure
/// stops the tool.
class OutputFile {
public:
    explicit OutputFile(std::string path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view bytes);
    void commit();

private:
    [[noreturn]] void fail(const std::string& reason) const;

    std::string path_;
    std::filesystem::path target_;
    /// Empty for a device or a pipe, which is written in place.
    std::filesystem::path temporary_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

/// Stops the tool now, before any long work, if the file could not be written.
void check_writable(const std::string& path);

void write_file(const std::string& path, std::string_view bytes);

/// The path with its `%d` or `%04d` filled in; empty if it has none.
std::string numbered(const std::string& pattern, std::uint64_t number);

/// With its dot, in lower case.
std::string extension_of(const std::string& path);

} // namespace mote::tool
