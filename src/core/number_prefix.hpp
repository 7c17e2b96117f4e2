// Reads the number at the start of a word, alike in any locale and with any standard library.
#pragma once

#include <string_view>

namespace mote::detail {

struct NumberPrefix {
    /// Infinite if it is too large for a double, and 0 if it is too small.
    double value = 0;
    /// What follows the number. It is the whole word if that starts with no number.
    std::string_view rest;
};

/// Takes a sign off the front, and returns 1 or -1.
double take_sign(std::string_view& word);
/// Takes `0x` off the front, if more follows it.
bool take_hex_mark(std::string_view& word);

/// A decimal number with an optional sign, or `inf` or `nan`.
NumberPrefix decimal_prefix(std::string_view word);
/// The same, or a hexadecimal number as C writes it, such as `0x1.8p3`.
NumberPrefix number_prefix(std::string_view word);

} // namespace mote::detail
