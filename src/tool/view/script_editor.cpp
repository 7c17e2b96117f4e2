#include "tool/view/script_editor.hpp"

#include "core/text.hpp"
#include "language/scanner.hpp"
#include "script/splicer.hpp"
#include "tool/options.hpp"

namespace mote::tool {

namespace script = detail::script;
using detail::concat;
using detail::quote;

namespace {

/// Null if it has no more than `earlier` blocks of that kind.
const script::Node* child_after(const script::Node& parent, std::string_view kind,
                                std::size_t earlier) {
    for (const script::Node* child : parent.children()) {
        if (child->has_block && child->keyword() == kind && earlier-- == 0) {
            return child;
        }
    }
    return nullptr;
}

/// With each line indented, and the braces on lines of their own.
std::string in_braces(std::string_view code, std::string_view indent, std::string_view step) {
    std::string block = "{\n";
    while (!code.empty()) {
        const std::string_view line = code.substr(0, code.find('\n'));
        block += line.empty() ? "\n" : concat(indent, step, line, "\n");
        code.remove_prefix(std::min(line.size() + 1, code.size()));
    }
    return concat(block, indent, "}");
}

} // namespace

ScriptEditor::Found ScriptEditor::find(const BlockAddress& address) const {
    SystemBlocks system = finder_.find(finder_.parse(text), address.system);
    const auto block = std::ranges::find(system.blocks, address, &ScriptBlock::address);
    if (block == system.blocks.end()) {
        throw Stop(system.blocks.empty()
                       ? concat(quote(address.system), " is not defined in this script")
                       : concat(quote(address.system), " has no such ", address.kind));
    }
    return {system, *block, system.nodes[static_cast<std::size_t>(block - system.blocks.begin())]};
}

ScriptEditor::Found ScriptEditor::find_own(const BlockAddress& address,
                                           std::string_view deed) const {
    Found found = find(address);
    if (found.block.is_inherited) {
        throw Stop(concat(address.kind, " ", quote(found.block.name),
                          " comes from a base, so it cannot be ", deed,
                          " here; it can be switched off"));
    }
    return found;
}

void ScriptEditor::override_inherited(const BlockAddress& address) {
    const Found found = find(address);
    if (found.node != nullptr) {
        return;
    }
    // The k-th emitter or affector overrides the base's k-th, so those before it are needed too.
    const bool goes_by_place = address.kind == "emitter" || address.kind == "affector";
    Splicer splicer(text);
    for (std::size_t at = 0; at < found.system.blocks.size(); ++at) {
        const ScriptBlock& block = found.system.blocks[at];
        if (found.system.nodes[at] == nullptr && block.address.kind == address.kind &&
            (goes_by_place ? block.address <= address : block.address == address)) {
            splicer.add_block(*found.system.nodes.front(),
                              concat(block.is_off ? "abstract " : "", address.kind, " ",
                                     script::as_word(block.name)));
        }
    }
    text = splicer.result();
}

void ScriptEditor::splice(const BlockAddress& address,
                          const std::function<void(Splicer&, const Node&)>& change) {
    const std::string name = find(address).block.name;
    override_inherited(address);
    Found found = find(address);
    // To override a named block may change its place among the others.
    for (std::size_t at = 0; found.block.name != name && at < found.system.blocks.size(); ++at) {
        if (const ScriptBlock& block = found.system.blocks[at];
            block.address.kind == address.kind && block.name == name) {
            found.block = block;
            found.node = found.system.nodes[at];
        }
    }
    if (found.node == nullptr) {
        throw Stop(concat(quote(address.system), " lacks its closing '}'"));
    }
    Splicer splicer(text);
    change(splicer, *found.node);
    text = splicer.result();
}

BlockAddress ScriptEditor::add(const std::string& system, const std::string& kind,
                               const std::string& name, std::span<const std::string> statements) {
    const std::vector<ScriptBlock> before = find({system}).system.blocks;
    std::size_t count = 0;
    for (const ScriptBlock& block : before) {
        count += block.address.kind == kind ? 1U : 0U;
        if (block.address.kind == kind && block.name == name && kind != "emitter" &&
            kind != "affector" && (kind != "member" || block.is_inherited)) {
            throw Stop(concat(quote(system), " already has the ", kind, " ", quote(name)));
        }
    }
    if (count != 0 && (kind == "emitter" || kind == "affector")) {
        override_inherited({system, kind, count - 1});
    }
    const Found found = find({system});
    const Node* last = nullptr;
    for (std::size_t at = 0; at < found.system.blocks.size(); ++at) {
        last = found.system.blocks[at].address.kind == kind ? found.system.nodes[at] : last;
    }
    Splicer splicer(text);
    splicer.add_block(*found.node, concat(kind, " ", script::as_word(name)), statements, last);
    text = splicer.result();
    return {system, kind, count};
}

void ScriptEditor::remove(const BlockAddress& address) {
    const Found found = find_own(address, "removed");
    Splicer splicer(text);
    if (address.is_system()) {
        splicer.replace(
            start_of((*found.node)[0]),
            std::min(text.find_first_not_of(" \t\n", found.node->end_offset), text.size()), "");
    } else {
        splicer.remove(*found.node);
    }
    text = splicer.result();
}

void ScriptEditor::duplicate(const BlockAddress& address) {
    const Found found = find_own(address, "copied");
    Splicer splicer(text);
    splicer.duplicate(*found.node);
    text = splicer.result();
}

void ScriptEditor::move(BlockAddress address, std::size_t index) {
    while (address.index != index) {
        BlockAddress next = address;
        next.index = index < address.index ? address.index - 1 : address.index + 1;
        const Found earlier = find_own(std::min(address, next), "moved");
        const Found later = find_own(std::max(address, next), "moved");
        Splicer splicer(text);
        splicer.swap(*earlier.node, *later.node);
        text = splicer.result();
        address = next;
    }
}

void ScriptEditor::switch_on(const BlockAddress& address, bool is_on) {
    splice(address, [&](Splicer& splicer, const Node& node) {
        const std::size_t first = start_of(node[0]);
        if (header_of(node, false).is_abstract == is_on) {
            splicer.replace(first, is_on ? start_of(node[1]) : first, is_on ? "" : "abstract ");
        }
    });
}

void ScriptEditor::rename_system(const std::string& old_name, const std::string& name) {
    const auto document = finder_.parse(text);
    Splicer splicer(text);
    for (const Node* system : document->blocks) {
        for (const Node& node : std::span(system, header_of(*system, true).kind == system_kind
                                                      ? system->descendants + 1
                                                      : 0)) {
            const script::Header header = header_of(node, &node == system);
            const bool names_systems =
                &node == system || header.kind == "member" || header.kind == "system";
            for (std::size_t at = header.keyword.text.empty() ? 0 : 1;
                 names_systems && at < node.size(); ++at) {
                if (const script::Word word = node[at]; word.str() == old_name) {
                    splicer.replace(start_of(word),
                                    word.place.offset + word.place.length +
                                        (word.is_quoted ? 1U : 0U),
                                    script::as_word(name));
                }
            }
        }
    }
    text = splicer.result();
    if (!finder_.parse(text)->definitions.contains({std::string(system_kind), name})) {
        throw Stop(concat(quote(old_name), " cannot be renamed to ", quote(name), " here"));
    }
}

void ScriptEditor::rename(const BlockAddress& address, const std::string& name) {
    if (address.is_system()) {
        rename_system(address.system, name);
        return;
    }
    splice(address, [&](Splicer& splicer, const Node& node) {
        const script::Place old = header_of(node, false).place;
        const std::size_t quotes = text[old.offset - 1] == '"' ? 1 : 0;
        splicer.replace(old.offset - quotes, old.offset + old.length + quotes,
                        script::as_word(name));
    });
}

void ScriptEditor::set(const BlockAddress& address, const std::string& attribute,
                       const std::string& value, std::span<const std::string> rivals) {
    splice(address, [&](Splicer& splicer, const Node& block) {
        const std::vector<const Node*> present = statements_named(block, attribute);
        const auto follows = [&](const std::string& rival) {
            const std::vector<const Node*> others = statements_named(block, rival);
            return !others.empty() && others.back() > present.front();
        };
        if (!present.empty() && std::ranges::any_of(rivals, follows)) {
            splicer.set(block, attribute, {}, true);
        }
    });
    splice(address, [&](Splicer& splicer, const Node& block) {
        splicer.set(block, attribute, {&value, 1}, false);
    });
}

void ScriptEditor::set_expression(const BlockAddress& address, const std::string& attribute,
                                  std::string_view expression,
                                  std::span<const std::string> rivals) {
    const std::string code = code_in(concat("=", script::plain_text(expression)));
    // What follows it in the script must not become a part of it, nor a part of it a statement.
    if (code.empty() || detail::language::expression_length(code + "\nx") != code.size()) {
        throw Stop(code.empty()
                       ? "the expression is empty"
                       : "this is not one whole expression; check its brackets and its end");
    }
    set(address, attribute, concat("= ", code), rivals);
}

void ScriptEditor::set_statements(const BlockAddress& address, const std::string& attribute,
                                  std::string_view code) {
    std::string plain = script::plain_text(code);
    plain.erase(plain.find_last_not_of(" \t\n") + 1);
    const std::string whole = concat("{\n", plain, "\n}");
    if (bool is_closed = true;
        detail::language::block_length(whole, is_closed) != whole.size() || !is_closed) {
        throw Stop(is_closed ? "there is a '}' too many" : "a '{' or a '/*' is never closed");
    }
    if (plain.empty()) {
        unset(address, attribute);
    }
    // Empty braces are needed only to override a base's code.
    if (!find(address).block.written.contains(attribute)) {
        if (plain.empty()) {
            return;
        }
        set(address, attribute, "{}");
    }
    splice(address, [&](Splicer& splicer, const Node& block) {
        const std::vector<const Node*> present = statements_named(block, attribute);
        const std::size_t place =
            present.empty() ? block.place().offset : present.back()->place().offset;
        const bool was_one_line =
            present.empty() || text.find('\n', place) >= end_of(*present.back());
        const std::string value =
            was_one_line && plain.find('\n') == std::string::npos &&
                    plain.find("//") == std::string::npos
                ? concat("{ ", plain, " }")
                : in_braces(plain, splicer.indent_at(place), splicer.indent_step());
        splicer.set(block, attribute, {&value, 1}, false);
    });
}

void ScriptEditor::unset(const BlockAddress& address, const std::string& attribute) {
    if (find(address).node != nullptr) {
        splice(address, [&](Splicer& splicer, const Node& block) {
            splicer.set(block, attribute, {}, false);
        });
    }
}

void ScriptEditor::add_definitions(std::string_view definitions) {
    text += text.empty() || text.ends_with("\n\n") ? "" : text.ends_with('\n') ? "\n" : "\n\n";
    text += definitions;
}

std::string ScriptEditor::unused_name(std::string_view kind, const std::string& name) const {
    const auto document = finder_.parse(text);
    std::string unused = name;
    const auto is_taken = [&](const auto& entry) {
        // A template names its other systems after its first.
        return entry.first.first == kind &&
               (entry.first.second == unused || entry.first.second.starts_with(unused + "/"));
    };
    for (int number = 2; std::ranges::any_of(document->definitions, is_taken); ++number) {
        unused = concat(name, number);
    }
    return unused;
}

void ScriptEditor::set_in_material(const std::string& material, std::optional<std::size_t> unit,
                                   const std::string& attribute, const std::string& value) {
    const std::array<std::string, 3> path{"technique", "pass", "texture_unit"};
    const std::size_t depth = unit ? 3 : 2;
    const std::array<std::size_t, 3> places{0, 0, unit.value_or(0)};
    // Each round adds one missing block, and the last sets the attribute.
    for (std::size_t round = 0; round <= depth + places.back(); ++round) {
        const auto document = finder_.parse(text);
        const auto definition = document->definitions.find({"material", material});
        if (definition == document->definitions.end()) {
            throw Stop(concat("the material ", quote(material), " is not in this script"));
        }
        const Node* block = definition->second;
        std::size_t level = 0;
        for (; level < depth && child_after(*block, path[level], places[level]) != nullptr;
             ++level) {
            block = child_after(*block, path[level], places[level]);
        }
        Splicer splicer(text);
        level == depth ? splicer.set(*block, attribute, {&value, 1}, false)
                       : splicer.add_block(*block, path[level]);
        text = splicer.result();
        if (level == depth) {
            return;
        }
    }
}

} // namespace mote::tool
