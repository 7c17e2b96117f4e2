// Builds a document's nodes, and recovers from mistakes so that one run finds them all.
#include "core/text.hpp"
#include "script/document.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace mote::detail::script {

namespace {

using Kind = Token::Kind;

class Parser {
public:
    Parser(Document& document, std::size_t most_depth, std::size_t most_notes)
        : document_(document), nodes_(document.nodes), lexer_(document.source.text()),
          most_depth_(most_depth), most_notes_(most_notes) {}

    void run() {
        if (const std::size_t nul = document_.source.text().find('\0');
            nul != std::string_view::npos) {
            note(Severity::error, {&document_.source, static_cast<std::uint32_t>(nul), 1},
                 "this is not a text file: it holds a zero byte");
            return;
        }
        for (Token token = lexer_.next(); token.kind != Kind::end && accept(token);) {
            token = lexer_.next(is_in_statement_ || open_.empty() ? Lexer::Code::none
                                                                  : open_.back().code);
        }
        end_statement();
        close_all(std::nullopt, static_cast<std::uint32_t>(document_.source.text().size()));
    }

private:
    struct Open {
        std::size_t node;
        Place brace;
        Lexer::Code code;
    };

    /// False to stop reading.
    bool accept(const Token& token) {
        const Place place{&document_.source, token.offset, token.length};
        switch (token.kind) {
        case Kind::open_brace:
            end_statement();
            return open(place);
        case Kind::close_brace:
            end_statement();
            close(place);
            break;
        case Kind::statement_end:
            end_statement();
            break;
        case Kind::unclosed_quote:
            add_word(token);
            fail(place, "this quotation has no closing '\"' on its line");
            break;
        case Kind::code:
        case Kind::unclosed_code:
            add_word(token);
            end_statement();
            may_open_ = false;
            if (token.kind == Kind::unclosed_code) {
                fail({place.source, place.offset, 1}, "this '{' is never closed");
            }
            break;
        case Kind::unclosed_comment:
            fail(place, "this comment is never closed with '*/'");
            break;
        default:
            add_word(token);
        }
        return true;
    }

    void add_word(const Token& token) {
        if (!is_in_statement_) {
            nodes_.push_back({&document_, static_cast<std::uint32_t>(document_.tokens.size()), 0});
            nodes_.back().is_broken = is_in_conflict_;
            nodes_.back().block_offset = open_.empty() ? 0 : open_.back().brace.offset;
            is_in_statement_ = true;
        }
        document_.tokens.push_back(token);
        ++nodes_.back().token_count;
        nodes_.back().end_offset = token.offset + token.length;
    }

    void end_statement() {
        if (!std::exchange(is_in_statement_, false)) {
            return;
        }
        const Word first = nodes_.back()[0];
        may_open_ = first.text != "<<<<<<<" && first.text != "|||||||" && first.text != "=======" &&
                    first.text != ">>>>>>>";
        if (!may_open_) {
            nodes_.pop_back();
            is_in_conflict_ =
                first.text.front() == '<' || (is_in_conflict_ && first.text.front() != '>');
            fail(first.place,
                 concat("merge-conflict marker ", quote(first.text), "; finish the merge"));
        }
    }

    bool open(Place brace) {
        if (!std::exchange(may_open_, false)) {
            // The brace stands in for the header, so that its block still pairs up.
            add_word({brace.offset, brace.length, Kind::word});
            is_in_statement_ = false;
            fail(brace, "this '{' has nothing before it to say what it opens");
        } else if (starts_another_definition()) {
            const Node header = nodes_.back();
            nodes_.pop_back();
            close_all(header.place(), header.place().offset);
            nodes_.push_back(header);
        }
        nodes_.back().has_block = true;
        const std::string keyword = open_.empty() ? "" : nodes_.back().keyword();
        open_.push_back({nodes_.size() - 1, brace,
                         keyword == "emitter" || keyword == "affector"
                             ? Lexer::Code::blocks_and_expressions
                             : Lexer::Code::blocks});
        if (open_.size() > most_depth_) {
            fail(brace, concat("blocks are nested deeper than the limit of ", most_depth_),
                 code::past_limit);
            return false;
        }
        return true;
    }

    [[nodiscard]] bool starts_another_definition() const {
        if (open_.empty()) {
            return false;
        }
        const Node& header = nodes_.back();
        const std::string keyword = header.keyword();
        const Node& outermost = nodes_[open_.front().node];
        if (keyword == "particle_system" ||
            (keyword == "material" && outermost.keyword() == "material")) {
            return true;
        }
        // A system from before the keyword: a bare name at the very start of its line.
        const auto is_bare = [](const Node& node) {
            return node.size() == 1 || node[1].text == ":";
        };
        const std::uint32_t offset = header.place().offset;
        return is_bare(outermost) && is_bare(header) && keyword != "emitter" &&
               keyword != "affector" && document_.source.text()[offset - 1] == '\n';
    }

    void close(Place brace) {
        may_open_ = false;
        if (!open_.empty()) {
            close_innermost(brace.offset + 1);
        } else if (const Node* bare = bodiless_child_of_last_block()) {
            nodes_[last_block_].is_broken = true;
            note(Severity::error, bare->place(),
                 concat("this needs a '{' after it, to match the '}' on line ",
                        document_.source.line_of(brace.offset)));
        } else {
            note(Severity::warning, brace,
                 "this '}' closes nothing; OGRE would skip the rest of the file");
        }
    }

    [[nodiscard]] const Node* bodiless_child_of_last_block() {
        if (std::exchange(has_searched_last_block_, true)) {
            return nullptr;
        }
        for (const Node* child : nodes_[last_block_].children()) {
            if (!child->has_block &&
                (child->keyword() == "emitter" || child->keyword() == "affector")) {
                return child;
            }
        }
        return nullptr;
    }

    void close_innermost(std::uint32_t end_offset) {
        const std::size_t index = open_.back().node;
        nodes_[index].descendants = static_cast<std::uint32_t>(nodes_.size() - 1 - index);
        nodes_[index].end_offset = end_offset;
        open_.pop_back();
        if (open_.empty()) {
            last_block_ = index;
            has_searched_last_block_ = false;
        }
    }

    /// At the next definition, or with none at the end of the file.
    void close_all(std::optional<Place> next, std::uint32_t end_offset) {
        const std::string where =
            next ? concat("before line ", document_.source.line_of(next->offset))
                 : "at the end of the file";
        if (open_.size() == 1) {
            note(Severity::warning, open_.back().brace,
                 concat("this '{' is never closed; a '}' is assumed ", where,
                        ", where OGRE would lose the block"));
        } else if (open_.size() > 1 && open_.size() <= most_depth_) {
            fail(open_.back().brace,
                 concat("this '{' is never closed: ", open_.size(), " '}' are missing ", where));
        }
        while (!open_.empty()) {
            close_innermost(end_offset);
        }
    }

    /// An error that spoils the definition that it is in.
    void fail(Place place, std::string message, Code code = code::syntax) {
        if (!open_.empty()) {
            nodes_[open_.front().node].is_broken = true;
        } else if (!nodes_.empty() && nodes_.back().end_offset == place.offset + place.length) {
            nodes_.back().is_broken = true;
        }
        note(Severity::error, place, std::move(message), code);
    }

    void note(Severity severity, Place place, std::string message, Code code = code::syntax) {
        std::size_t& count = severity == Severity::error ? errors_ : warnings_;
        if (count++ <= most_notes_) {
            document_.notes.push_back({severity, code, place, std::move(message)});
        }
    }

    Document& document_;
    std::vector<Node>& nodes_;
    Lexer lexer_;
    std::size_t most_depth_;
    std::size_t most_notes_;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
    std::vector<Open> open_;
    std::size_t last_block_ = 0;
    bool has_searched_last_block_ = true;
    bool is_in_statement_ = false;
    /// The last node could be the header of a block.
    bool may_open_ = false;
    bool is_in_conflict_ = false;
};

/// Sorts the statements outside any block, and reports those that belong inside one.
void index_top_level(Document& document, std::size_t most_notes) {
    Node* last_block = nullptr;
    bool follows_stray = false;
    for (std::size_t index = 0; index < document.nodes.size();
         index += 1 + document.nodes[index].descendants) {
        Node& node = document.nodes[index];
        const std::string keyword = node.keyword();
        const bool is_part = keyword == "emitter" || keyword == "affector";
        const bool was_stray = std::exchange(follows_stray, false);
        if (node.has_block && !is_part) {
            last_block = &node;
            document.blocks.push_back(&node);
            const Header header = header_of(node, true);
            document.definitions.try_emplace({header.kind, header.name}, &node);
        } else if (keyword == "import") {
            document.imports.push_back(&node);
        } else if (keyword == "set" && node.size() > 2) {
            document.variables.try_emplace(node[1].text, &node);
        } else if (document.notes.size() > 3 * most_notes) {
            continue;
        } else if (keyword.starts_with('#')) {
            document.notes.push_back({Severity::warning, code::syntax, node.place(),
                                      "comments start with '//', not '#'; the line is skipped"});
        } else if (follows_stray = true; !was_stray) {
            const bool is_header = keyword == "particle_system";
            document.notes.push_back(
                {Severity::error, code::syntax, node.place(),
                 is_header
                     ? "this system needs a '{' after its name"
                     : concat(quote(node[0].text), " stands outside any particle_system",
                              last_block != nullptr ? "; is there a '}' too many above it?" : "")});
            if (is_header) {
                node.is_broken = true;
                last_block = &node;
                document.blocks.push_back(&node);
            } else if (last_block != nullptr && is_part) {
                last_block->is_broken = true;
            }
        }
    }
}

} // namespace

Document::Document(std::string path, std::string_view bytes, std::size_t most_depth,
                   std::size_t most_notes)
    : source(std::move(path), bytes) {
    // Enough for most scripts, so that these are seldom copied as they grow.
    tokens.reserve(source.text().size() / 6);
    nodes.reserve(source.text().size() / 16);
    Parser(*this, most_depth, most_notes).run();
    index_top_level(*this, most_notes);
}

} // namespace mote::detail::script
