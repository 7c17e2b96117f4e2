#include "core/text.hpp"

#include "core/number_prefix.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <vector>

namespace mote::detail {

namespace {

/// Insertions, deletions, replacements and swaps of neighbours; it gives up at `too_far`.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t too_far) {
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    a.remove_prefix(shared);
    b.remove_prefix(shared);
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, replaced});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
        if (std::ranges::min(row) >= too_far) {
            return too_far;
        }
    }
    return row.back();
}

} // namespace

std::string number_text(double number) {
    const double size = std::abs(number);
    if (size < 1e12 && number == std::floor(number)) {
        return std::to_string(static_cast<long long>(number));
    }
    std::array<char, 32> buffer{};
    char* const first = buffer.data();
    char* const last = first + buffer.size();
    const bool is_float = size < 1e38 && static_cast<float>(number) == number;
    if (is_float) {
        return {first, std::to_chars(first, last, static_cast<float>(number)).ptr};
    }
#if defined(__EMSCRIPTEN__)
    // The tables of `to_chars` would add 100 KB to the download, for numbers that only messages
    // have.
    return {first, first + std::snprintf(first, buffer.size(), "%.15g", number)};
#else
    return {first, std::to_chars(first, last, number).ptr};
#endif
}

std::string quote(std::string_view word) {
    std::size_t kept = 80;
    if (word.size() <= kept) {
        return concat("'", word, "'");
    }
    while (kept > 0 && continues_utf8(word[kept])) {
        --kept;
    }
    return concat("'", word.substr(0, kept), "...'");
}

std::vector<std::string_view> words_in(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> words;
    for (std::size_t at = text.find_first_not_of(separators); at < text.size();
         at = text.find_first_not_of(separators, at + words.back().size())) {
        words.push_back(text.substr(at, text.find_first_of(separators, at) - at));
    }
    return words;
}

std::optional<float> plain_number(std::string_view word) {
    const auto [number, rest] = decimal_prefix(word);
    const bool is_one = !word.empty() && rest.empty() && number >= -1e10 && number <= 1e10;
    return is_one ? std::optional(static_cast<float>(number)) : std::nullopt;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

std::string suggest(std::string_view word, std::span<const std::string_view> candidates) {
    if (word.size() > 80) {
        return {};
    }
    const std::string wanted = lower_case(word);
    std::size_t too_far = std::clamp<std::size_t>((word.size() + 1) / 3, 1, 3) + 1;
    std::string_view best;
    for (const std::string_view candidate : candidates) {
        if (candidate.size() < word.size() + too_far && word.size() < candidate.size() + too_far) {
            const std::size_t distance = edit_distance(wanted, lower_case(candidate), too_far);
            if (distance < too_far) {
                too_far = distance;
                best = candidate;
            }
        }
    }
    return best.empty() ? "" : concat("; did you mean ", quote(best), "?");
}

std::string suggest_or_list(std::string_view word, std::span<const std::string_view> candidates) {
    std::string text = suggest(word, candidates);
    if (text.empty()) {
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            const std::string_view joint = i + 1 == candidates.size() ? " or " : ", ";
            text += concat(i == 0 ? "; use " : joint, candidates[i]);
        }
    }
    return text;
}

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const char32_t character = take_character(text);
        const bool is_control = character < 0x20 || (character >= 0x7F && character < 0xA0);
        const bool steers_layout = (character >= 0x2028 && character <= 0x202E) ||
                                   (character >= 0x2066 && character <= 0x2069);
        if (is_control || steers_layout) {
            shown += is_control ? "\\x" : "\\u";
            for (unsigned digit = is_control ? 2 : 4; digit-- > 0;) {
                shown += "0123456789abcdef"[character >> (4 * digit) & 15U];
            }
        } else {
            append_utf8(shown, character);
        }
    }
    return shown;
}

} // namespace mote::detail
