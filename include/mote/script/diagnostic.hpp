#pragma once

#include <cstdint>
#include <string>

namespace mote {

/// An error in a system keeps that system from loading. A warning does not.
enum class Severity : std::uint8_t { warning, error };

/// A problem in a file. Its strings are UTF-8, and may hold control characters from the file.
struct Diagnostic {
    Severity severity = Severity::error;
    std::string file{};
    /// Lines and columns count from 1. Columns count characters, not bytes.
    std::size_t line = 1;
    std::size_t column = 1;
    /// The cause, for a person to read. Its wording may change in any release.
    std::string message{};
    /// The name of the system that was being read. It is empty outside any system.
    std::string system{};

    /// The text of the line, cut short if it is very long.
    std::string excerpt{};
    /// The bytes of `excerpt` that the problem is about.
    std::size_t mark_start = 0;
    std::size_t mark_length = 0;

    /// The kind of problem, for a program to compare, such as "unknown-attribute". A code stays
    /// the same from one release to the next. The page on scripts lists them all.
    std::string code{};
};

/// Returns `file:line:column: severity: message`, followed by the line and a caret under the place.
/// Control characters are escaped, so the text is safe to print on a terminal.
std::string to_string(const Diagnostic& diagnostic);

} // namespace mote
