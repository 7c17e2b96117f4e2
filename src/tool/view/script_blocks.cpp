#include "tool/view/script_blocks.hpp"

#include "script/inheritance.hpp"
#include "script/splicer.hpp"

namespace mote::tool {

namespace script = detail::script;

namespace {

ScriptBlock block_at(BlockAddress address, const script::Block& merged) {
    ScriptBlock block{std::move(address), merged.header.name, merged.header.is_abstract};
    for (const script::Node* statement : merged.statements) {
        const std::size_t end = end_of(*statement);
        const std::size_t first = statement->size() > 1 ? start_of((*statement)[1]) : end;
        block.written[statement->keyword()].emplace_back(
            statement->document->source.text().substr(first, end - first));
    }
    return block;
}

/// Emitters and affectors override their base's by place, and the others by name.
bool has_counterpart(const script::Block& base, const ScriptBlock& block) {
    const std::string& kind = block.address.kind;
    const bool goes_by_place = kind == "emitter" || kind == "affector";
    const auto count = std::ranges::count_if(base.children, [&](const script::Block& child) {
        return child.header.kind == kind && (goes_by_place || child.header.name == block.name);
    });
    return static_cast<std::size_t>(count) > (goes_by_place ? block.address.index : 0);
}

} // namespace

BlockFinder::BlockFinder(std::string path, const LoadOptions& options)
    : path_(std::move(path)), options_(options) {
    forget_files();
}

void BlockFinder::forget_files() {
    media_.emplace(options_).begin_script(path_);
}

std::shared_ptr<const script::Document> BlockFinder::parse(std::string_view text) const {
    return std::make_shared<const script::Document>(path_, text, options_.limits.depth, 1);
}

SystemBlocks BlockFinder::find(std::shared_ptr<const script::Document> document,
                               const std::string& system) {
    SystemBlocks found{std::move(document), {}, {}};
    const auto definition = found.document->definitions.find({std::string(system_kind), system});
    if (definition == found.document->definitions.end()) {
        return found;
    }
    const script::Node& node = *definition->second;
    script::Report unheard(1);
    script::Context context{options_, *media_, unheard, *found.document};
    script::Inheritance inheritance(context);
    const std::optional<script::Block> merged = inheritance.resolve(node);
    if (!merged) {
        return found;
    }
    found.blocks.push_back(block_at({system}, *merged));
    found.nodes.push_back(&node);

    std::map<std::uint32_t, const script::Node*> own;
    for (const script::Node* child : node.children()) {
        own[header_of(*child, false).place.offset] = child;
    }
    std::map<std::string, std::size_t> counts;
    for (const script::Block& child : merged->children) {
        const script::Header& header = child.header;
        found.blocks.push_back(block_at({system, header.kind, counts[header.kind]++}, child));
        found.nodes.push_back(
            header.place.source == &found.document->source ? own[header.place.offset] : nullptr);
    }
    script::Imports imports(context);
    for (const script::Word& name : header_of(node, true).bases) {
        const script::Block base = *inheritance.resolve(
            *imports.find(*found.document, std::string(system_kind), name.str()));
        for (ScriptBlock& block : found.blocks) {
            block.is_inherited = block.is_inherited || has_counterpart(base, block);
        }
    }
    return found;
}

bool takes_code(const std::string& attribute) {
    const std::string sample = attribute + " {}";
    script::Lexer lexer(sample);
    lexer.next(script::Lexer::Code::blocks);
    return lexer.next().kind == script::Token::Kind::code;
}

std::string code_in(std::string_view written) {
    constexpr std::string_view blanks = " \t\n";
    written = written.starts_with('{')   ? written.substr(1, written.size() - 2)
              : written.starts_with('=') ? written.substr(1)
                                         : written;
    const std::size_t first = written.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return "";
    }
    const std::size_t line_break = written.rfind('\n', first);
    const std::string_view indent = line_break == std::string_view::npos
                                        ? ""
                                        : written.substr(line_break + 1, first - line_break - 1);
    std::string code;
    for (std::string_view rest =
             written.substr(first, written.find_last_not_of(blanks) + 1 - first);
         !rest.empty();) {
        const std::size_t length = std::min(rest.find('\n'), rest.size() - 1) + 1;
        code += rest.substr(0, length);
        rest.remove_prefix(length);
        rest.remove_prefix(rest.starts_with(indent) ? indent.size() : 0);
    }
    return code;
}

} // namespace mote::tool
