#include "script/document.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>

namespace mote::detail::script {

namespace {

constexpr std::array<std::string_view, 1> system_keyword{"particle_system"};

/// What else OGRE lets a script hold.
bool is_other_kind(std::string_view kind) {
    constexpr std::array<std::string_view, 12> kinds{
        "material",   "emitter",       "affector", "technique", "pass",    "texture_unit",
        "compositor", "shared_params", "sampler",  "font",      "overlay", "overlay_element"};
    return std::ranges::find(kinds, kind) != kinds.end() || kind.ends_with("_program");
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    if (text.find(from) == std::string::npos) {
        return text;
    }
    std::string result;
    std::size_t done = 0;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
        result.append(text, done, at - done).append(to);
        done = at + from.size();
    }
    return result.append(text, done);
}

} // namespace

std::string standard_spelling(std::string_view word) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 3> spellings{
        {{"color", "colour"}, {"izer", "iser"}, {"centre", "center"}}};
    std::string standard = lower_case(word);
    for (const auto& [from, to] : spellings) {
        if (std::string_view(standard).find(from) != std::string_view::npos) {
            standard = replaced(std::move(standard), from, to);
        }
    }
    return standard;
}

std::string Word::str() const {
    return is_quoted ? replaced(std::string(text), "\\\"", "\"") : std::string(text);
}

Word Node::operator[](std::size_t index) const {
    const Token& token = document->tokens[first_token + index];
    return {document->source.text().substr(token.offset, token.length),
            {&document->source, token.offset, token.length},
            token.kind == Token::Kind::quoted,
            token.kind == Token::Kind::code};
}

std::string Node::keyword() const {
    return standard_spelling((*this)[0].text);
}

std::vector<const Node*> Node::children() const {
    std::vector<const Node*> found;
    found.reserve(descendants);
    for (const Node* child = this + 1; child <= this + descendants;
         child += 1 + child->descendants) {
        found.push_back(child);
    }
    return found;
}

void Document::keep_only_source() {
    tokens = std::vector<Token>();
    nodes = std::vector<Node>();
    blocks.clear();
    imports.clear();
    definitions.clear();
    variables.clear();
}

Header header_of(const Node& node, bool is_at_top) {
    Header header;
    header.place = node.place();
    std::vector<Word> words;
    words.reserve(node.size());
    bool is_past_colon = false;
    for (std::size_t index = 0; index < node.size(); ++index) {
        const Word word = node[index];
        if (word.text == ":" && !word.is_quoted) {
            is_past_colon = true;
        } else if (index == 0 && node.size() > 1 && word.text.size() == 8 &&
                   node.keyword() == "abstract") {
            header.is_abstract = true;
        } else {
            (is_past_colon ? header.bases : words).push_back(word);
        }
    }
    if (words.empty()) {
        return header;
    }

    header.kind = standard_spelling(words.front().text);
    if (is_at_top && header.kind != system_keyword[0] &&
        !(words.size() > 1 && is_other_kind(header.kind))) {
        header.kind = system_keyword[0];
        if (words.size() == 1 || suggest(words.front().text, system_keyword).empty()) {
            // Before there was a keyword, the whole line was the name.
            for (const Word& word : words) {
                header.name += concat(header.name.empty() ? "" : " ", word.str());
            }
            header.place = words.front().place;
            return header;
        }
    }
    header.keyword = words.front();
    if (words.size() > 1) {
        header.name = words[1].str();
        header.place = words[1].place;
        header.extra_words.assign(words.begin() + 2, words.end());
    }
    return header;
}

} // namespace mote::detail::script
