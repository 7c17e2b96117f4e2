// A file as clean text, and places in it.
#pragma once

#include <mote/script/diagnostic.hpp>

#include <bit>
#include <optional>
#include <string_view>
#include <vector>

namespace mote::detail::script {

/// Empty unless the bytes are UTF-16.
std::optional<std::endian> utf16_order(std::string_view bytes);

/// Takes UTF-8, UTF-16 or Latin-1. The result is UTF-8 with `\n` line ends, and with plain spaces,
/// quotes and minus signs where a word processor had put its own.
std::string plain_text(std::string_view bytes);

class Source {
public:
    Source(std::string path, std::string_view bytes);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] std::string_view text() const { return text_; }

    /// With only the place filled in.
    [[nodiscard]] Diagnostic locate(std::size_t offset, std::size_t length) const;
    [[nodiscard]] std::size_t line_of(std::size_t offset) const { return landmark_at(offset).line; }

private:
    struct Landmark {
        std::size_t line = 1;
        std::size_t column = 1;

        void pass(std::string_view text);
    };

    [[nodiscard]] Landmark landmark_at(std::size_t offset) const;

    std::string path_;
    std::string text_;
    /// At even steps through the text, so that no line is ever counted from its start.
    std::vector<Landmark> landmarks_;
};

struct Place {
    const Source* source = nullptr;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
};

} // namespace mote::detail::script
