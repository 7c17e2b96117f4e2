#include "script/splicer.hpp"

#include "core/text.hpp"

#include <deque>

namespace mote::detail::script {

namespace {

std::size_t start_of(const Word& word) {
    return word.place.offset - (word.is_quoted ? 1U : 0U);
}

std::size_t end_of(const Node& statement) {
    const Word last = statement[statement.size() - 1];
    return last.place.offset + last.place.length + (last.is_quoted ? 1U : 0U);
}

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

std::vector<const Node*> statements_named(const Node& block, std::string_view name) {
    std::vector<const Node*> found = block.children();
    std::erase_if(found,
                  [&](const Node* child) { return child->has_block || child->keyword() != name; });
    return found;
}

void Splicer::set(const Node& block, const std::string& name, std::span<const std::string> values,
                  bool goes_last) {
    const std::vector<const Node*> present = statements_named(block, name);
    if (goes_last && !present.empty()) { // the caller then finds it missing, and sets it again
        std::ranges::for_each(present, [&](const Node* statement) { remove(*statement); });
        return;
    }
    for (std::size_t index = 0; index < std::max(present.size(), values.size()); ++index) {
        if (index >= values.size()) {
            remove(*present[index]);
        } else if (index >= present.size()) {
            present.empty() ? append(block, name, values[index])
                            : insert_after(*present.back(), name, values[index]);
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

void Splicer::remove(const Node& statement) {
    const std::size_t first = start_of(statement[0]);
    const std::size_t end = end_of(statement);
    const std::size_t line_end = text_.find('\n', end);
    if (line_end != std::string_view::npos && is_blank(line_start(first), first) &&
        is_blank(end, line_end)) {
        splices_.emplace(line_start(first), Splice{line_end + 1, ""});
    } else {
        splices_.emplace(first,
                         Splice{std::min(text_.find_first_not_of("; \t", end), text_.size()), ""});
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
        const std::size_t indent =
            text_.find_first_not_of(" \t", line_start(brace)) - line_start(brace);
        splices_.emplace(line_end,
                         Splice{line_end, concat("\n", text_.substr(line_start(brace), indent),
                                                 "    ", name, " ", value)});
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
    const std::size_t column = model.size() > 1 ? start_of(model[1]) - first : 0;
    const std::size_t line_end = std::min(text_.find('\n', end), text_.size());
    splices_.emplace(
        line_end,
        Splice{line_end,
               concat("\n", text_.substr(line_start(first), first - line_start(first)), name,
                      std::string(std::max(column, name.size() + 1) - name.size(), ' '), value)});
}

void Splicer::add_block(const Node& parent, const std::string& header) {
    const std::size_t brace = text_.rfind('}', parent.end_offset - 1);
    if (brace == std::string_view::npos || brace < end_of(parent)) {
        splices_.emplace(0, Splice{0, ""});
    } else if (is_blank(line_start(brace), brace)) {
        splices_.emplace(line_start(brace),
                         Splice{line_start(brace), concat("    ", header, "\n    {\n    }\n")});
    } else {
        splices_.emplace(brace, Splice{brace, concat("; ", header, " {} ")});
    }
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
