#include "core/encoding.hpp"

// The checked half of utfcpp throws, so input is made valid before the unchecked half sees it.
#include <utf8/unchecked.h>

#include <iterator>

namespace mote::detail {

char32_t take_character(std::string_view& text) {
    const std::string_view front = text.substr(0, 4);
    auto next = front.begin();
    const char32_t character = utf8::find_invalid(front.begin(), front.end()) == front.begin()
                                   ? static_cast<unsigned char>(*next++)
                                   : utf8::unchecked::next(next);
    text.remove_prefix(static_cast<std::size_t>(next - front.begin()));
    return character;
}

void append_utf8(std::string& text, char32_t character) {
    utf8::unchecked::append(character, std::back_inserter(text));
}

std::string valid_utf8(std::string_view text) {
    std::string valid;
    while (!text.empty()) {
        append_utf8(valid, take_character(text));
    }
    return valid;
}

std::string from_utf16(std::string_view bytes, std::endian order) {
    const std::size_t high = order == std::endian::big ? 0 : 1;
    std::u16string units(bytes.size() / 2, 0);
    for (std::size_t at = 0; at < units.size(); ++at) {
        units[at] = static_cast<char16_t>(static_cast<unsigned char>(bytes[2 * at + high]) << 8U |
                                          static_cast<unsigned char>(bytes[2 * at + 1 - high]));
    }
    for (std::size_t at = 0; at < units.size(); ++at) {
        if ((units[at] & 0xFC00U) == 0xD800 && (units[at + 1] & 0xFC00U) == 0xDC00) {
            ++at;
        } else if ((units[at] & 0xF800U) == 0xD800) {
            units[at] = u'\uFFFD';
        }
    }
    std::string text;
    utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    return text;
}

std::string to_utf16(std::string_view text, std::endian order) {
    const std::string valid = valid_utf8(text);
    std::u16string units;
    utf8::unchecked::utf8to16(valid.begin(), valid.end(), std::back_inserter(units));
    std::string bytes;
    for (const char16_t unit : units) {
        bytes += static_cast<char>(order == std::endian::big ? unit >> 8U : unit);
        bytes += static_cast<char>(order == std::endian::big ? unit : unit >> 8U);
    }
    return bytes;
}

} // namespace mote::detail
