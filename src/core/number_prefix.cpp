#include "core/number_prefix.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#if defined(MOTE_FAST_FLOAT)
#include <fast_float.h>
namespace float_parser = fast_float;
#else
namespace float_parser = std;
#endif

namespace mote::detail {

namespace {

/// fast_float reads no hexadecimal. `digits` is what follows the `0x`.
NumberPrefix hex_prefix(std::string_view digits) {
    const char* at = digits.data();
    const char* const last = at + digits.size();
    double value = 0;
    double exponent = 0;
    bool has_digit = false;
    for (bool is_fraction = false; at != last; ++at) {
        if (unsigned digit = 0; std::from_chars(at, at + 1, digit, 16).ec == std::errc()) {
            value = value * 16 + digit;
            exponent -= is_fraction ? 4 : 0;
            has_digit = true;
        } else if (*at == '.' && !is_fraction) {
            is_fraction = true;
        } else {
            break;
        }
    }
    if (at != last && (*at == 'p' || *at == 'P')) {
        std::string_view power(at + 1, last);
        const double sign = take_sign(power);
        unsigned size = ~0U; // kept if the digits are out of range
        if (const char* end = std::from_chars(power.data(), last, size).ptr; end != power.data()) {
            exponent += sign * size;
            at = end;
        }
    }
    return {std::ldexp(value, static_cast<int>(std::clamp(exponent, -9999.0, 9999.0))),
            has_digit ? std::string_view(at, last) : digits};
}

} // namespace

double take_sign(std::string_view& word) {
    const bool is_negative = word.starts_with('-');
    word.remove_prefix(is_negative || word.starts_with('+') ? 1 : 0);
    return is_negative ? -1 : 1;
}

bool take_hex_mark(std::string_view& word) {
    const bool is_hex = word.size() > 2 && (word.starts_with("0x") || word.starts_with("0X"));
    word.remove_prefix(is_hex ? 2 : 0);
    return is_hex;
}

NumberPrefix decimal_prefix(std::string_view word) {
    std::string_view digits = word;
    const double sign = take_sign(digits);
    double value = 0;
    const char* const last = digits.data() + digits.size();
    const auto [end, error] = float_parser::from_chars(digits.data(), last, value);
    if (error == std::errc::invalid_argument || digits.starts_with('-')) {
        return {0, word};
    }
    if (error == std::errc::result_out_of_range) {
        const std::string_view number(digits.data(), end);
        const bool is_tiny = number.find_first_of("eE") != std::string_view::npos
                                 ? number.find('-') != std::string_view::npos
                                 : number.starts_with("0.") || number.starts_with('.');
        value = is_tiny ? 0 : HUGE_VAL;
    }
    return {sign * value, {end, last}};
}

NumberPrefix number_prefix(std::string_view word) {
    std::string_view digits = word;
    const double sign = take_sign(digits);
    if (!take_hex_mark(digits)) {
        return decimal_prefix(word);
    }
    const auto [value, rest] = hex_prefix(digits);
    return rest.size() == digits.size() ? NumberPrefix{0, word} : NumberPrefix{sign * value, rest};
}

} // namespace mote::detail
