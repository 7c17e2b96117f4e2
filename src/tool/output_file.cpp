#include "tool/output_file.hpp"

#include "core/text.hpp"
#include "script/disk_paths.hpp"
#include "tool/options.hpp"
#include "tool/platform.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace mote::tool {

namespace {

namespace fs = std::filesystem;

std::string last_error() {
    return std::generic_category().message(errno);
}

bool is_written_in_place(const fs::file_status& status) {
    return fs::exists(status) && !fs::is_regular_file(status);
}

/// A hidden name in the target's folder, where a rename is one step.
fs::path temporary_beside(const fs::path& target) {
    static std::uint64_t count = 0;
    return target.parent_path() / detail::concat(".mote-", process_id(), "-", ++count, ".part");
}

} // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)), target_(detail::path_of(path_)) {
    stop_if_interrupted();
    std::error_code ignored;
    const fs::file_status status = fs::status(target_, ignored);
    if (fs::is_regular_file(status)) {
        target_ = fs::canonical(target_, ignored); // so that a link stays a link
        if (!may_write(detail::text_of(target_))) {
            fail(last_error());
        }
    }
    if (is_written_in_place(status)) {
        file_.reset(std::fopen(detail::text_of(target_).c_str(), "wb"));
    } else {
        temporary_ = temporary_beside(target_);
        file_.reset(create_file(detail::text_of(temporary_)));
    }
    if (!file_) {
        fail(last_error());
    }
    if (fs::is_regular_file(status)) {
        fs::permissions(temporary_, status.permissions(), ignored);
    }
}

OutputFile::~OutputFile() {
    file_.reset(); // Windows removes no open file
    std::error_code ignored;
    fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
    stop_if_interrupted();
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
        fail(last_error());
    }
}

void OutputFile::commit() {
    close();
    take_name();
}

void OutputFile::commit_together(std::span<const std::unique_ptr<OutputFile>> files) {
    std::ranges::for_each(files, &OutputFile::close);
    try {
        for (const auto& file : files) {
            file->keep_old();
            file->take_name();
        }
    } catch (...) {
        std::ranges::for_each(files, &OutputFile::restore_old);
        throw;
    }
    for (const auto& file : files) {
        std::error_code ignored;
        fs::remove(file->old_, ignored);
    }
}

void OutputFile::close() {
    if (std::fflush(file_.get()) != 0 || (!temporary_.empty() && !sync_file(file_.get())) ||
        std::fclose(file_.release()) != 0) {
        fail(last_error());
    }
    stop_if_interrupted();
}

void OutputFile::take_name() {
    std::error_code error;
    if (!temporary_.empty()) {
        fs::rename(temporary_, target_, error);
    }
    if (error) {
        fail(error.message());
    }
    has_name_ = !temporary_.empty();
}

void OutputFile::keep_old() {
    std::error_code ignored;
    if (fs::is_regular_file(target_, ignored)) {
        fs::path aside = temporary_beside(target_);
        std::error_code error;
        fs::rename(target_, aside, error);
        if (error) {
            fail(error.message());
        }
        old_ = std::move(aside);
    }
}

void OutputFile::restore_old() noexcept {
    std::error_code ignored;
    if (!old_.empty()) {
        fs::rename(old_, target_, ignored);
    } else if (has_name_) {
        fs::remove(target_, ignored);
    }
}

void OutputFile::stop_if_interrupted() const {
    if (DeferredSignals::is_pending()) {
        fail("the tool was interrupted");
    }
}

void OutputFile::fail(const std::string& reason) const {
    throw Stop(detail::concat("cannot write '", path_, "': ", reason));
}

void check_writable(const std::string& path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(detail::path_of(path), ignored);
    if (fs::is_directory(status) || !is_written_in_place(status)) { // opening a pipe would end it
        const OutputFile trial(path);
    }
}

void write_file(const std::string& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

void write_files(std::span<const FileContents> files) {
    std::vector<std::unique_ptr<OutputFile>> outputs;
    for (const auto& [path, bytes] : files) {
        outputs.emplace_back(std::make_unique<OutputFile>(path))->write(bytes);
    }
    OutputFile::commit_together(outputs);
}

std::string numbered(const std::string& pattern, std::uint64_t number) {
    const std::size_t mark = pattern.rfind('%');
    const std::size_t end =
        mark == std::string::npos ? mark : pattern.find_first_not_of("0123456789", mark + 1);
    if (end == std::string::npos || pattern[end] != 'd' || end - mark > 3) {
        return {};
    }
    const int digits = end == mark + 1 ? 1 : std::stoi(pattern.substr(mark + 1, end - mark - 1));
    return fmt::format("{}{:0{}}{}", pattern.substr(0, mark), number, std::max(digits, 1),
                       pattern.substr(end + 1));
}

std::string extension_of(const std::string& path) {
    return detail::lower_case(detail::text_of(detail::path_of(path).extension()));
}

} // namespace mote::tool
