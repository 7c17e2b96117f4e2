#include <mote/script/diagnostic.hpp>

#include "core/text.hpp"

#include <algorithm>

namespace mote {

namespace {

std::size_t characters_in(std::string_view text) {
    return text.size() -
           static_cast<std::size_t>(std::ranges::count_if(text, detail::continues_utf8));
}

std::string shown(std::string_view text) {
    std::string spaced;
    for (const char byte : text) {
        spaced.append(byte == '\t' ? 4 : 1, byte == '\t' ? ' ' : byte);
    }
    return detail::printable(spaced);
}

} // namespace

std::string to_string(const Diagnostic& diagnostic) {
    std::string text = detail::printable(detail::concat(
        diagnostic.file, ":", diagnostic.line, ":", diagnostic.column, ": ",
        diagnostic.severity == Severity::error ? "error" : "warning", ": ", diagnostic.message));
    const std::string_view excerpt = diagnostic.excerpt;
    if (!excerpt.empty()) {
        const std::size_t start = std::min(diagnostic.mark_start, excerpt.size());
        const std::size_t indent = characters_in(shown(excerpt.substr(0, start)));
        const std::size_t width =
            characters_in(shown(excerpt.substr(start, diagnostic.mark_length)));
        text += detail::concat("\n", shown(excerpt), "\n", std::string(indent, ' '), "^",
                               std::string(std::max<std::size_t>(width, 1) - 1, '~'));
    }
    return text;
}

} // namespace mote
