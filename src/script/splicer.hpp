// Changes a script's statements in its text, in the layout that is already there.
#pragma once

#include "script/document.hpp"

namespace mote::detail::script {

std::vector<const Node*> statements_named(const Node& block, std::string_view name);

/// Where a word starts and where a statement or a block's header ends, quotes included.
std::size_t start_of(const Word& word);
std::size_t end_of(const Node& statement);

/// A name as a script must write it, which is in quotes if it would not be one word otherwise.
std::string as_word(std::string_view name);

/// The nodes that it is given must be those of its text.
class Splicer {
public:
    explicit Splicer(std::string_view text) : text_(text) {}

    /// Leaves the block with a statement of that name for each of `values`. With `goes_last` it
    /// only removes those that are there, so that setting them again puts them at its end. `now` is
    /// what those statements come to at present: one that would not change keeps its `$variables`.
    void set(const Node& block, const std::string& name, std::span<const std::string> values,
             bool goes_last, std::span<const std::string> now = {});
    /// After the child block `after`, or with null at the end of `parent`.
    void add_block(const Node& parent, const std::string& header,
                   std::span<const std::string> statements = {}, const Node* after = nullptr);
    /// A statement, or a block with all that is in it.
    void remove(const Node& node);
    void replace(std::size_t first, std::size_t end, std::string text) {
        splices_.emplace(first, Splice{end, std::move(text)});
    }
    /// The two blocks change places, each with the comments on its lines and just above them.
    void swap(const Node& earlier, const Node& later);
    /// A copy of the block, straight after it.
    void duplicate(const Node& block);

    /// The blanks that start the line.
    [[nodiscard]] std::string_view indent_at(std::size_t at) const;
    /// What the script indents by.
    [[nodiscard]] std::string_view indent_step() const {
        return text_.find("\n\t") != std::string_view::npos ? "\t" : "    ";
    }
    [[nodiscard]] bool is_unchanged() const { return splices_.empty(); }
    [[nodiscard]] std::string result() const;

private:
    struct Splice {
        std::size_t end;
        std::string text;
    };

    struct Extent {
        std::size_t first;
        std::size_t end;
    };

    /// A block's lines with their endings, unless it shares one with anything but a comment.
    [[nodiscard]] std::optional<Extent> lines_taken_by(const Node& block) const;
    [[nodiscard]] Extent with_comments_above(Extent lines) const;
    [[nodiscard]] std::string text_of(Extent extent) const {
        return std::string(text_.substr(extent.first, extent.end - extent.first));
    }
    void append(const Node& block, const std::string& name, const std::string& value);
    /// In the layout of `model`, on a line of its own after it if it has one.
    void insert_after(const Node& model, const std::string& name, const std::string& value);
    [[nodiscard]] std::size_t line_start(std::size_t at) const {
        return at == 0 ? 0 : text_.rfind('\n', at - 1) + 1;
    }
    [[nodiscard]] bool is_blank(std::size_t first, std::size_t end) const {
        return text_.substr(first, end - first).find_first_not_of(" \t") == std::string_view::npos;
    }

    std::string_view text_;
    /// By where each starts.
    std::multimap<std::size_t, Splice> splices_;
};

/// `text` with the encoding and line ends of `original`. Each line that both have keeps its bytes.
std::string encoded_like(std::string_view original, std::string_view text);

} // namespace mote::detail::script
