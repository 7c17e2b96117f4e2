#pragma once

#include <cstdint>
#include <string>

namespace mote {

/// An error in a system keeps it from loading; a warning does not.
enum class Severity : std::uint8_t { warning, error };

/// A problem in a file. Its strings are UTF-8, as they came: they may hold control characters.
struct Diagnostic {
    Severity severity = Severity::error;
    std::string file{};
    /// Both from 1. Columns count characters.
    std::size_t line = 1;
    std::size_t column = 1;
    std::string message{};
    /// The system being read, if any.
    std::string system{};

    /// The line, cut short if it is very long, and the bytes in it that are meant.
    std::string excerpt{};
    std::size_t mark_start = 0;
    std::size_t mark_length = 0;
};

/// `file:line:column: severity: message`, then the line and a caret. Safe to print on a terminal.
std::string to_string(const Diagnostic& diagnostic);

} // namespace mote
