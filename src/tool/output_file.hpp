#pragma once

#include "tool/deferred_signals.hpp"

#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace mote::tool {

/// A file that is written whole or not at all: it takes its name only in `commit`. Every failure
/// stops the tool, and so does Ctrl+C, after the temporary file is removed.
class OutputFile {
public:
    explicit OutputFile(std::string path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view bytes);
    void commit();
    /// Gives all the files their names, or leaves all that had those names as they were.
    static void commit_together(std::span<const std::unique_ptr<OutputFile>> files);

private:
    void close();
    void take_name();
    /// Moves the file that has the name out of the way, so that `restore_old` can bring it back.
    void keep_old();
    void restore_old() noexcept;
    void stop_if_interrupted() const;
    [[noreturn]] void fail(const std::string& reason) const;

    DeferredSignals signals_;
    std::string path_;
    std::filesystem::path target_;
    /// Empty for a device or a pipe, which is written in place.
    std::filesystem::path temporary_;
    /// Where `keep_old` put the old file; empty if there was none.
    std::filesystem::path old_;
    bool has_name_ = false;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

/// Stops the tool now, before any long work, if the file could not be written.
void check_writable(const std::string& path);

void write_file(const std::string& path, std::string_view bytes);

struct FileContents {
    std::string path;
    std::string bytes;
};

/// Writes all the files, or changes none of them.
void write_files(std::span<const FileContents> files);

/// The path with its `%d` or `%04d` filled in; empty if it has none.
std::string numbered(const std::string& pattern, std::uint64_t number);

/// With its dot, in lower case.
std::string extension_of(const std::string& path);

} // namespace mote::tool
