#include "script/numbers.hpp"

#include "core/number_prefix.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace mote::detail::script {

namespace {

bool is_digits(std::string_view text) {
    return !text.empty() &&
           std::ranges::all_of(text, [](char byte) { return byte >= '0' && byte <= '9'; });
}

Result<double> read_number(std::string_view word) {
    std::string_view text = word;
    std::string with_point;
    if (const std::size_t comma = word.find(','); comma != std::string_view::npos) {
        std::string_view whole = word.substr(0, comma);
        take_sign(whole);
        const std::string_view fraction = word.substr(comma + 1);
        with_point = concat(word.substr(0, comma), ".", fraction);
        text = with_point;
        if (is_digits(whole) && whole.size() <= 3 && whole.front() != '0' && is_digits(fraction) &&
            fraction.size() == 3) {
            return Failure{concat("has ", quote(word), ", which could mean ", text, " or ",
                                  word.substr(0, comma), fraction, "; write one of those")};
        }
    }
    const auto [value, rest] = number_prefix(text);
    if (rest.size() == text.size() || !(rest.empty() || rest == "f" || rest == "F")) {
        return Failure{concat("needs a number, not ", quote(word))};
    }
    if (!std::isfinite(value)) {
        return Failure{concat("must be a finite number, not ", quote(word))};
    }
    return value;
}

/// Commas separate numbers if one ends a word, or if the words alone are too few.
std::vector<std::string_view> without_commas(std::span<const std::string_view> words,
                                             std::size_t fewest) {
    const bool is_list = words.size() == 1 || std::ranges::any_of(words, [](std::string_view word) {
                             return word.ends_with(',') || word.starts_with(',');
                         });
    const bool splits = fewest > 1 && is_list;
    std::vector<std::string_view> pieces;
    for (std::string_view word : words) {
        word.remove_suffix(word.ends_with(',') ? 1 : 0);
        word.remove_prefix(splits && word.starts_with(',') ? 1 : 0);
        for (std::size_t comma = word.find(','); splits && comma != std::string_view::npos;
             comma = word.find(',')) {
            pieces.push_back(word.substr(0, comma));
            word.remove_prefix(comma + 1);
        }
        if (!word.empty()) {
            pieces.push_back(word);
        }
    }
    return pieces;
}

} // namespace

Result<Numbers> read_numbers(std::span<const std::string_view> words, std::size_t fewest,
                             std::size_t most) {
    const bool needs_cleaning = std::ranges::any_of(words, [](std::string_view word) {
        return word.empty() || std::ranges::count(word, ',') != 0;
    });
    const std::vector<std::string_view> pieces =
        needs_cleaning ? without_commas(words, fewest) : std::vector<std::string_view>();
    Numbers numbers;
    numbers.values.reserve(most);
    for (const std::string_view piece : needs_cleaning ? pieces : words) {
        if (numbers.values.size() == most ||
            (numbers.values.size() >= fewest && piece.starts_with('#'))) {
            numbers.surplus = piece;
            break;
        }
        const Result<double> number = read_number(piece);
        if (!number) {
            return Failure{number.reason()};
        }
        numbers.values.push_back(*number);
    }
    if (numbers.values.size() < fewest) {
        return Failure{concat("needs ", fewest, fewest == most ? "" : concat(" or ", most),
                              fewest == 1 ? " number" : " numbers", ", but has ",
                              numbers.values.size())};
    }
    return numbers;
}

double ogre_real(std::string_view word) {
    return number_prefix(word).value;
}

double ogre_whole(std::string_view word) {
    const double sign = take_sign(word);
    const int base = take_hex_mark(word) ? 16 : word.starts_with('0') ? 8 : 10;
    unsigned long long value = 0;
    std::from_chars(word.data(), word.data() + word.size(), value, base);
    return sign * static_cast<double>(value);
}

} // namespace mote::detail::script
