// UTF-8 and UTF-16.
#pragma once

#include <bit>
#include <string>
#include <string_view>

namespace mote::detail {

/// Takes one character off the front. A byte that starts no valid UTF-8 is read as Latin-1.
char32_t take_character(std::string_view& text);
void append_utf8(std::string& text, char32_t character);
/// The text as valid UTF-8, with stray bytes read as Latin-1.
std::string valid_utf8(std::string_view text);

/// Half a surrogate pair becomes U+FFFD, and an odd last byte is dropped.
std::string from_utf16(std::string_view bytes, std::endian order);
std::string to_utf16(std::string_view text, std::endian order);

inline bool continues_utf8(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

} // namespace mote::detail
