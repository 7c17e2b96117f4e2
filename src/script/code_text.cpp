#include "script/code_text.hpp"

#include "language/scanner.hpp"

namespace mote::detail::script {

namespace {

/// A list of numbers becomes a vector. Anything but a name gets brackets, so that it stays whole.
std::string as_code(std::span<const Word> words) {
    const bool is_vector =
        words.size() >= 2 && words.size() <= 4 && std::ranges::all_of(words, [](const Word& word) {
            return plain_number(
                       word.text.substr(0, word.text.size() - (word.text.ends_with(',') ? 1 : 0)))
                .has_value();
        });
    std::string text;
    for (const Word& word : words) {
        text += concat(text.empty()                        ? ""
                       : is_vector && !text.ends_with(',') ? ", "
                                                           : " ",
                       word.text);
    }
    return is_vector                 ? concat("vec", words.size(), "(", text, ")")
           : language::is_name(text) ? text
                                     : concat("(", text, ")");
}

} // namespace

std::optional<CodeText> CodeText::read(const Attribute& attribute, const Scope& scope,
                                       Context& context) {
    const Word& word = attribute.values.front();
    const bool is_block = word.text.starts_with('{');
    const std::size_t first =
        is_block ? 1 : std::min(word.text.find_first_not_of(" \t", 1), word.text.size());
    const std::string_view written =
        word.text.substr(first, word.text.size() - first - (is_block ? 1 : 0));
    CodeText code;
    code.start_ = {word.place.source, static_cast<std::uint32_t>(word.place.offset + first), 0};

    std::size_t done = 0;
    language::Scanner scanner(written);
    const std::size_t most = context.options.limits.code_bytes;
    for (auto token = scanner.next(); token.kind != language::Token::Kind::end &&
                                      code.text_.size() + token.offset - done <= most;
         token = scanner.next()) {
        if (token.kind == language::Token::Kind::variable) {
            const Place use{word.place.source,
                            static_cast<std::uint32_t>(code.start_.offset + token.offset),
                            static_cast<std::uint32_t>(token.text.size())};
            std::vector<Word> words;
            if (!scope.expand_variable({token.text, use}, words, *attribute.statement->document)) {
                return std::nullopt;
            }
            const std::size_t at = code.text_.append(written, done, token.offset - done).size();
            code.expansions_.push_back({at, code.text_.append(as_code(words)).size(), use});
            done = token.end();
        }
    }
    code.text_.append(written, done);
    // A byte of code costs about as much to compile as a word does to read.
    return context.expand(std::min(code.text_.size(), most), attribute.name.place,
                          "code, inheritance and variables")
               ? std::optional(std::move(code))
               : std::nullopt;
}

Place CodeText::place_of(std::size_t offset, std::size_t length) const {
    const auto in_script = [&](std::size_t at, bool is_end) {
        std::size_t place = start_.offset + at;
        for (const auto& [first, end, use] : expansions_) {
            if (at >= end) {
                place = use.offset + use.length + (at - end);
            } else if (at > first) {
                place = use.offset + (is_end ? use.length : 0);
            }
        }
        return static_cast<std::uint32_t>(place);
    };
    // With no text at all, it is the `=` that is at fault.
    const std::uint32_t first = text_.empty() ? start_.offset - 1 : in_script(offset, false);
    return {start_.source, first,
            std::max(in_script(std::min(offset + length, text_.size()), true), first + 1) - first};
}

} // namespace mote::detail::script
