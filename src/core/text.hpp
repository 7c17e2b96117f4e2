// Building messages.
#pragma once

#include "core/encoding.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace mote::detail {

/// The shortest text that reads back as the number (as a float, if it is one), in any locale.
std::string number_text(double number);

template <class... Pieces>
std::string concat(const Pieces&... pieces) {
    std::string text;
    const auto append = [&text]<class Piece>(const Piece& piece) {
        if constexpr (std::is_floating_point_v<Piece>) {
            text += number_text(piece);
        } else if constexpr (std::is_integral_v<Piece>) {
            text += std::to_string(piece);
        } else {
            text += piece;
        }
    };
    (append(pieces), ...);
    return text;
}

/// In single quotes, and cut short if it is very long.
std::string quote(std::string_view word);

/// The stretches between separators, without empty ones.
std::vector<std::string_view> words_in(std::string_view text, std::string_view separators);

/// A whole word as a program writes a number, within ±10¹⁰.
std::optional<float> plain_number(std::string_view word);

/// ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

/// "; did you mean 'x'?" if a candidate is within a slip of the fingers; otherwise empty.
std::string suggest(std::string_view word, std::span<const std::string_view> candidates);

/// A suggestion if there is one; otherwise "; use a, b or c".
std::string suggest_or_list(std::string_view word, std::span<const std::string_view> candidates);

/// With everything that could steer a terminal, or hide text, written as an escape.
std::string printable(std::string_view text);

} // namespace mote::detail
