// A parsed file: statements, some of which head a block of others.
#pragma once

#include "script/lexer.hpp"
#include "script/report.hpp"

#include <map>
#include <span>

namespace mote::detail::script {

struct Word {
    std::string_view text;
    Place place;
    bool is_quoted = false;
    /// It is an expression with its `=`, or statements with their braces.
    bool is_code = false;

    /// With `\"` undone.
    [[nodiscard]] std::string str() const;
};

struct Document;

struct Node {
    const Document* document = nullptr;
    std::uint32_t first_token = 0;
    std::uint32_t token_count = 0;
    /// How many nodes lie within its block. They follow it directly.
    std::uint32_t descendants = 0;
    /// Where it stops in the text.
    std::uint32_t end_offset = 0;
    /// Where the block that holds it opens in the text. It is 0 outside any block.
    std::uint32_t block_offset = 0;
    bool has_block = false;
    /// For a node at the top: there is a syntax error in it.
    bool is_broken = false;

    [[nodiscard]] std::size_t size() const { return token_count; }
    [[nodiscard]] Word operator[](std::size_t index) const;
    [[nodiscard]] Place place() const { return (*this)[0].place; }
    /// Its first word in the standard spelling.
    [[nodiscard]] std::string keyword() const;
    [[nodiscard]] std::vector<const Node*> children() const;
};

/// What a block's first line says: `[abstract] kind name… [: base…]`.
struct Header {
    /// In the standard spelling.
    std::string kind;
    std::string name;
    /// Of the name, or of the kind if there is none.
    Place place;
    bool is_abstract = false;
    /// The kind as written; empty for a system from before the keyword.
    Word keyword;
    std::vector<Word> extra_words;
    std::vector<Word> bases;
};

Header header_of(const Node& node, bool is_at_top);

struct Document {
    /// Parses. Blocks nested deeper than `most_depth` end the reading.
    Document(std::string path, std::string_view bytes, std::size_t most_depth,
             std::size_t most_notes);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document() = default;

    /// Frees the statements, which take several times the room of the text. Places stay valid.
    void keep_only_source();

    Source source;
    std::vector<Token> tokens;
    /// In the order written.
    std::vector<Node> nodes;
    /// The problems that the parser found. Whether one matters depends on what is used of the file.
    std::vector<Note> notes;

    std::vector<const Node*> blocks;
    std::vector<const Node*> imports;
    /// The first block of each kind and name.
    std::map<std::pair<std::string, std::string>, const Node*> definitions;
    /// The first `set` of each name outside any block.
    std::map<std::string_view, const Node*> variables;
};

/// Lower case, and British where OGRE is: `Color` and `colour` are one word.
std::string standard_spelling(std::string_view word);

} // namespace mote::detail::script
