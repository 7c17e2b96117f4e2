#include "tool/view/merge.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <cstdint>
#include <map>

namespace mote::tool {

namespace {

/// Text up to and including a line end, a semicolon or a brace.
struct Piece {
    std::string_view text;
    /// A hash of the headers of the blocks around it, so that like lines of unlike blocks differ.
    std::size_t context;

    bool operator==(const Piece&) const = default;
};

/// Replaces some pieces of the base.
struct Hunk {
    std::size_t first;
    std::size_t end;
    std::span<const Piece> pieces;
};

std::string_view first_word(std::string_view text) {
    const std::vector<std::string_view> words = detail::words_in(text, " \t\n;{}");
    return words.empty() ? "" : words.front();
}

std::vector<Piece> pieces_of(std::string_view text) {
    std::vector<Piece> pieces;
    std::vector<std::size_t> contexts{0};
    std::size_t header = 0;
    while (!text.empty()) {
        const std::string_view piece =
            text.substr(0, std::min(text.find_first_of("\n;{}"), text.size() - 1) + 1);
        text.remove_prefix(piece.size());
        pieces.push_back({piece, contexts.back()});
        header = first_word(piece).empty() ? header : 0;
        for (const std::string_view word :
             detail::words_in(piece.substr(0, piece.find("//")), " \t\n;{}")) {
            header =
                word == "abstract" ? header : header * 31 + std::hash<std::string_view>()(word);
        }
        if (piece.back() == '{') {
            contexts.push_back(contexts.back() * 31 + header);
        } else if (piece.back() == '}' && contexts.size() > 1) {
            contexts.pop_back();
        }
    }
    return pieces;
}

/// By the longest common subsequence. Between texts too unlike for that, it is one hunk.
std::vector<Hunk> hunks_between(std::span<const Piece> base, std::span<const Piece> changed) {
    const auto same =
        static_cast<std::size_t>(std::ranges::mismatch(base, changed).in1 - base.begin());
    base = base.subspan(same);
    changed = changed.subspan(same);
    while (!base.empty() && !changed.empty() && base.back() == changed.back()) {
        base = base.first(base.size() - 1);
        changed = changed.first(changed.size() - 1);
    }
    const std::size_t width = changed.size() + 1;
    if ((base.size() + 1) * width > 32'000'000) {
        return {{same, same + base.size(), changed}};
    }
    std::vector<std::uint16_t> common((base.size() + 1) * width);
    for (std::size_t a = base.size(); a-- != 0;) {
        for (std::size_t b = changed.size(); b-- != 0;) {
            common[a * width + b] =
                base[a] == changed[b]
                    ? static_cast<std::uint16_t>(common[(a + 1) * width + b + 1] + 1)
                    : std::max(common[(a + 1) * width + b], common[a * width + b + 1]);
        }
    }
    std::vector<Hunk> hunks;
    for (std::size_t a = 0, b = 0; a < base.size() || b < changed.size(); ++a, ++b) {
        const std::size_t first = a;
        const std::size_t from = b;
        while (a < base.size() && b < changed.size() && base[a] != changed[b]) {
            ++(common[(a + 1) * width + b] >= common[a * width + b + 1] ? a : b);
        }
        if (a == base.size() || b == changed.size()) {
            a = base.size();
            b = changed.size();
        }
        // Neighbouring values that changed are separate changes.
        std::size_t done = 0;
        for (; first + done < a && from + done < b &&
               (a - first == b - from ||
                first_word(base[first + done].text) == first_word(changed[from + done].text));
             ++done) {
            hunks.push_back(
                {same + first + done, same + first + done + 1, changed.subspan(from + done, 1)});
        }
        if (first + done != a || from + done != b) {
            hunks.push_back(
                {same + first + done, same + a, changed.subspan(from + done, b - from - done)});
        }
    }
    return hunks;
}

bool set_one_attribute(const Hunk& a, const Hunk& b) {
    return a.first == b.first && a.end == b.end && a.pieces.size() == 1 && b.pieces.size() == 1 &&
           a.pieces[0].context == b.pieces[0].context &&
           a.pieces[0].text.back() == b.pieces[0].text.back() &&
           first_word(a.pieces[0].text) == first_word(b.pieces[0].text);
}

} // namespace

std::optional<std::string> merge_scripts(std::string_view base, std::string_view ours,
                                         std::string_view theirs) {
    const std::vector<Piece> old = pieces_of(base);
    const std::vector<Piece> our_pieces = pieces_of(ours);
    const std::vector<Piece> their_pieces = pieces_of(theirs);
    const std::vector<Hunk> our_hunks = hunks_between(old, our_pieces);
    std::vector<Hunk> hunks = hunks_between(old, their_pieces);
    for (const Hunk& our : our_hunks) {
        std::erase_if(hunks, [&](const Hunk& their) {
            return set_one_attribute(our, their) ||
                   (our.first == their.first && our.end == their.end &&
                    std::ranges::equal(our.pieces, their.pieces));
        });
    }
    hunks.insert(hunks.end(), our_hunks.begin(), our_hunks.end());
    // Of two insertions at one place, theirs stays first.
    std::multimap<std::pair<std::size_t, std::size_t>, Hunk> in_order;
    for (const Hunk& hunk : hunks) {
        in_order.emplace(std::pair(hunk.first, hunk.end), hunk);
    }

    std::string merged;
    const auto write = [&](std::span<const Piece> pieces) {
        std::ranges::for_each(pieces, [&](const Piece& piece) { merged += piece.text; });
    };
    std::size_t done = 0;
    for (const auto& [place, hunk] : in_order) {
        if (hunk.first < done) {
            return std::nullopt;
        }
        write(std::span(old).subspan(done, hunk.first - done));
        write(hunk.pieces);
        done = hunk.end;
    }
    write(std::span(old).subspan(done));
    return merged;
}

} // namespace mote::tool
