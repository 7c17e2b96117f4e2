#include "script/splicer.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <deque>

namespace mote::detail::script {

namespace {

/// Each with its ending.
std::vector<std::string_view> lines_of(std::string_view text, char ending) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find(ending), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

} // namespace

std::size_t start_of(const Word& word) {
    return word.place.offset - (word.is_quoted ? 1U : 0U);
}

std::size_t end_of(const Node& statement) {
    const Word last = statement[statement.size() - 1];
    return last.place.offset + last.place.length + (last.is_quoted ? 1U : 0U);
}

std::string as_word(std::string_view name) {
    if (name.find_first_of(" \t{}:;$\"") == std::string::npos &&
        name.find("//") == std::string::npos && name.find("/*") == std::string::npos) {
        return std::string(name);
    }
    std::string quoted(1, '"');
    for (const char byte : name) {
        quoted.append(byte == '"' ? 1 : 0, '\\').push_back(byte);
    }
    return quoted + '"';
}

std::vector<const Node*> statements_named(const Node& block, std::string_view name) {
    std::vector<const Node*> found = block.children();
    std::erase_if(found,
                  [&](const Node* child) { return child->has_block || child->keyword() != name; });
    return found;
}

void Splicer::set(const Node& block, const std::string& name, std::span<const std::string> values,
                  bool goes_last, std::span<const std::string> now) {
    const std::vector<const Node*> present = statements_named(block, name);
    if (goes_last && !present.empty()) { // the caller then finds it missing, and sets it again
        std::ranges::for_each(present, [&](const Node* statement) { remove(*statement); });
        return;
    }
    const auto has_variable = [&](const Node& statement) {
        return text_.find('$', start_of(statement[0])) < end_of(statement);
    };
    for (std::size_t index = 0; index < std::max(present.size(), values.size()); ++index) {
        if (index >= values.size()) {
            remove(*present[index]);
        } else if (index >= present.size()) {
            present.empty() ? append(block, name, values[index])
                            : insert_after(*present.back(), name, values[index]);
        } else if (now.size() == present.size() && now[index] == values[index] &&
                   has_variable(*present[index])) {
            continue;
        } else if (const Node& statement = *present[index]; statement.size() > 1) {
            splices_.emplace(start_of(statement[1]), Splice{end_of(statement), values[index]});
        } else {
            splices_.emplace(end_of(statement),
                             Splice{end_of(statement), concat(" ", values[index])});
        }
    }
    if (splices_.empty()) { // nothing here could change it, which the caller will find
        splices_.emplace(0, Splice{0, ""});
    }
}

void Splicer::remove(const Node& node) {
    const std::size_t first = start_of(node[0]);
    const std::size_t end = node.has_block ? node.end_offset : end_of(node);
    const std::optional<Extent> lines = lines_taken_by(node);
    // A comment after a statement stays, since the statement may only be moving.
    if (lines && (node.has_block || is_blank(end, lines->end - 1))) {
        replace(lines->first, lines->end, "");
        return;
    }
    const std::size_t next = std::min(text_.find_first_not_of("; \t", end), text_.size());
    const std::size_t before = text_.find_last_not_of(" \t", first - 1);
    const bool is_last = next == text_.size() || text_[next] == '\n' || text_[next] == '}';
    if (is_last && before < first && text_[before] == ';') {
        replace(before, end, "");
    } else {
        replace(first, next, "");
    }
}

std::string_view Splicer::indent_at(std::size_t at) const {
    const std::string_view line = text_.substr(line_start(at));
    return line.substr(0, line.find_first_not_of(" \t"));
}

std::optional<Splicer::Extent> Splicer::lines_taken_by(const Node& block) const {
    const std::size_t first = start_of(block[0]);
    const std::size_t end = block.has_block ? block.end_offset : end_of(block);
    const std::size_t line_end = text_.find('\n', end);
    if (line_end == std::string_view::npos || !is_blank(line_start(first), first)) {
        return std::nullopt;
    }
    const std::size_t rest = text_.find_first_not_of(" \t", end);
    return rest == line_end || text_.substr(rest).starts_with("//")
               ? std::optional(Extent{line_start(first), line_end + 1})
               : std::nullopt;
}

Splicer::Extent Splicer::with_comments_above(Extent lines) const {
    while (lines.first != 0) {
        const std::size_t above = line_start(lines.first - 1);
        const std::string line = text_of({above + indent_at(above).size(), lines.first});
        if (!line.starts_with("//") || line.find("*/") != std::string::npos) {
            break;
        }
        lines.first = above;
    }
    return lines;
}

void Splicer::swap(const Node& earlier, const Node& later) {
    Extent one{start_of(earlier[0]), earlier.end_offset};
    Extent other{start_of(later[0]), later.end_offset};
    if (lines_taken_by(earlier) && lines_taken_by(later)) {
        one = with_comments_above(*lines_taken_by(earlier));
        other = with_comments_above(*lines_taken_by(later));
    }
    replace(one.first, one.end, text_of(other));
    replace(other.first, other.end, text_of(one));
}

void Splicer::duplicate(const Node& block) {
    if (const std::optional<Extent> lines = lines_taken_by(block)) {
        replace(lines->end, lines->end, text_of(*lines));
    } else {
        replace(block.end_offset, block.end_offset,
                concat(" ", text_of({start_of(block[0]), block.end_offset})));
    }
}

void Splicer::append(const Node& block, const std::string& name, const std::string& value) {
    const std::vector<const Node*> children = block.children();
    const auto last = std::find_if(children.rbegin(), children.rend(),
                                   [](const Node* child) { return !child->has_block; });
    if (last != children.rend()) {
        insert_after(**last, name, value);
        return;
    }
    const std::size_t brace = text_.find('{', end_of(block));
    const std::size_t line_end = text_.find('\n', brace);
    if (line_end < block.end_offset && is_blank(brace + 1, line_end)) {
        splices_.emplace(
            line_end, Splice{line_end, concat("\n", indent_at(brace), "    ", name, " ", value)});
    } else {
        splices_.emplace(brace + 1, Splice{brace + 1, concat(" ", name, " ", value, "; ")});
    }
}

void Splicer::insert_after(const Node& model, const std::string& name, const std::string& value) {
    const std::size_t first = start_of(model[0]);
    const std::size_t end = end_of(model);
    const std::size_t rest = std::min(text_.find_first_not_of(" \t", end), text_.size());
    if (!is_blank(line_start(first), first) ||
        !(text_.substr(rest).starts_with('\n') || text_.substr(rest).starts_with("//"))) {
        splices_.emplace(end, Splice{end, concat("; ", name, " ", value)});
        return;
    }
    const std::size_t column =
        model.size() > 1 && !model[1].text.starts_with('{') ? start_of(model[1]) - first : 0;
    const std::size_t line_end = std::min(text_.find('\n', end), text_.size());
    splices_.emplace(
        line_end,
        Splice{line_end,
               concat("\n", text_.substr(line_start(first), first - line_start(first)), name,
                      std::string(std::max(column, name.size() + 1) - name.size(), ' '), value)});
}

void Splicer::add_block(const Node& parent, const std::string& header,
                        std::span<const std::string> statements, const Node* after) {
    const std::size_t brace = text_.rfind('}', parent.end_offset - 1);
    if (brace == std::string_view::npos || brace < end_of(parent)) {
        replace(0, 0, "");
        return;
    }
    const std::optional<Extent> lines = after != nullptr ? lines_taken_by(*after) : std::nullopt;
    if (!lines && !is_blank(line_start(brace), brace)) {
        std::string body;
        for (const std::string& statement : statements) {
            body += concat(body.empty() ? " " : "; ", statement);
        }
        replace(brace, brace, concat("; ", header, " {", body, body.empty() ? "} " : " } "));
        return;
    }
    const std::vector<const Node*> children = parent.children();
    const std::size_t sibling = children.empty() ? 0 : start_of((*children.back())[0]);
    const std::string indent = !children.empty() && line_start(sibling) > parent.place().offset
                                   ? std::string(indent_at(sibling))
                                   : concat(indent_at(brace), indent_step());
    const std::size_t opening = text_.find('{', end_of(parent));
    std::string block = concat(
        indent, header, is_blank(line_start(opening), opening) ? concat("\n", indent) : " ", "{\n");
    for (const std::string& statement : statements) {
        block += concat(indent, indent_step(), statement, "\n");
    }
    const std::size_t place = lines ? lines->end : line_start(brace);
    replace(place, place, concat(block, indent, "}\n"));
}

std::string Splicer::result() const {
    std::string result;
    std::size_t done = 0;
    for (const auto& [first, splice] : splices_) {
        result += concat(text_.substr(done, std::max(first, done) - done), splice.text);
        done = std::max(done, splice.end);
    }
    return result.append(text_.substr(done));
}

std::string encoded_like(std::string_view original, std::string_view text) {
    const std::optional<std::endian> utf16 = utf16_order(original);
    const std::string decoded = utf16 ? from_utf16(original, *utf16) : std::string(original);
    const std::string_view mark = decoded.starts_with("\xEF\xBB\xBF") ? "\xEF\xBB\xBF" : "";
    const char last =
        decoded.find('\n') == std::string::npos && decoded.find('\r') != std::string::npos ? '\r'
                                                                                           : '\n';
    const std::string_view ending = last == '\r'                                ? "\r"
                                    : decoded.find("\r\n") != std::string::npos ? "\r\n"
                                                                                : "\n";

    std::map<std::string, std::deque<std::string_view>, std::less<>> as_written;
    for (const std::string_view line :
         lines_of(std::string_view(decoded).substr(mark.size()), last)) {
        as_written[plain_text(line)].push_back(line);
    }
    std::string result(mark);
    for (const std::string_view line : lines_of(text, '\n')) {
        if (const auto found = as_written.find(line);
            found != as_written.end() && !found->second.empty()) {
            result += found->second.front();
            found->second.pop_front();
        } else {
            result += line.ends_with('\n') ? concat(line.substr(0, line.size() - 1), ending)
                                           : std::string(line);
        }
    }
    return utf16 ? to_utf16(result, *utf16) : result;
}

} // namespace mote::detail::script
