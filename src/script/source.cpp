#include "script/source.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace mote::detail::script {

namespace {

constexpr std::size_t landmark_step = 256;
constexpr std::size_t excerpt_reach = 100;

/// 0 for a character that is to go.
char32_t plain_form(char32_t character) {
    switch (character) {
    case 0x1A:   // DOS's end of file
    case 0x200B: // zero-width space
    case 0xFEFF: // byte-order mark
        return 0;
    case '\v':
    case '\f':
    case 0xA0:
    case 0x202F:
    case 0x3000:
        return ' ';
    case 0x201C:
    case 0x201D:
        return '"';
    case 0x2212:
        return '-';
    default:
        return character >= 0x2000 && character <= 0x200A ? ' ' : character;
    }
}

constexpr auto is_plain_byte = [](char byte) {
    return (byte >= ' ' && byte <= '~') || byte == '\n' || byte == '\0';
};

std::string cleaned(std::string_view rest) {
    std::string text;
    text.reserve(rest.size());
    while (!rest.empty()) {
        if (const std::string_view run(rest.begin(), std::ranges::find_if_not(rest, is_plain_byte));
            !run.empty()) {
            text += run;
            rest.remove_prefix(run.size());
        } else if (rest.front() == '\r') {
            // Any number of CRs before an LF are one line end; without the LF, each is one.
            const std::size_t returns = std::min(rest.find_first_not_of('\r'), rest.size());
            rest.remove_prefix(returns);
            text.append(rest.starts_with('\n') ? 0 : returns, '\n');
        } else if (const char32_t character = plain_form(take_character(rest)); character != 0) {
            append_utf8(text, character);
        }
    }
    return text;
}

} // namespace

std::optional<std::endian> utf16_order(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || (bytes.size() >= 2 && bytes[0] != 0 && bytes[1] == 0)) {
        return std::endian::little;
    }
    if (bytes.starts_with("\xFE\xFF") || (bytes.size() >= 2 && bytes[0] == 0 && bytes[1] != 0)) {
        return std::endian::big;
    }
    return std::nullopt;
}

std::string plain_text(std::string_view bytes) {
    const std::optional<std::endian> order = utf16_order(bytes);
    return order ? cleaned(from_utf16(bytes, *order)) : cleaned(bytes);
}

Source::Source(std::string path, std::string_view bytes)
    : path_(std::move(path)), text_(plain_text(bytes)) {
    Landmark here;
    for (std::size_t first = 0; first <= text_.size(); first += landmark_step) {
        landmarks_.push_back(here);
        here.pass(text().substr(first, landmark_step));
    }
}

void Source::Landmark::pass(std::string_view text) {
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        ++line;
        column = 1;
        text.remove_prefix(end + 1);
    }
    column += text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues_utf8));
}

Source::Landmark Source::landmark_at(std::size_t offset) const {
    Landmark here = landmarks_[offset / landmark_step];
    here.pass(text().substr(offset - offset % landmark_step, offset % landmark_step));
    return here;
}

Diagnostic Source::locate(std::size_t offset, std::size_t length) const {
    std::size_t first = offset;
    while (first > 0 && text_[first - 1] != '\n' &&
           (offset - first < excerpt_reach || continues_utf8(text_[first]))) {
        --first;
    }
    std::size_t end = offset;
    while (end < text_.size() && text_[end] != '\n' &&
           (end - offset < excerpt_reach || continues_utf8(text_[end]))) {
        ++end;
    }
    const Landmark here = landmark_at(offset);
    return {.file = path_,
            .line = here.line,
            .column = here.column,
            .excerpt = text_.substr(first, end - first),
            .mark_start = offset - first,
            .mark_length = std::min(length, end - offset)};
}

} // namespace mote::detail::script
