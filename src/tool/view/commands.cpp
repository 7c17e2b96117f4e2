#include "tool/view/commands.hpp"

#include "core/text.hpp"
#include "script/splicer.hpp"
#include "tool/options.hpp"

#include <filesystem>

namespace mote::tool {

using detail::concat;
using detail::quote;
using detail::script::as_word;

namespace {

/// Further than any block's place.
constexpr std::size_t past_all = ~std::size_t{0};

/// A shorthand replaces the two attributes that it sets.
std::vector<std::string> make_way_for(ScriptEditor& editor, const ShownBlock& block,
                                      const std::string& attribute) {
    std::vector<std::string> relatives = block.relatives_of(attribute);
    for (const std::string& part : std::span(relatives).first(relatives.size() == 2 ? 2 : 0)) {
        editor.unset(block.address, part);
    }
    return relatives;
}

/// How many words of the script are the name.
std::size_t mentions_of(const std::string& name, const Workbench& bench) {
    const detail::script::Document script(bench.path(), bench.text(), bench.options().limits.depth,
                                          1);
    return static_cast<std::size_t>(std::ranges::count(script.tokens, name, [&](const auto& token) {
        return script.source.text().substr(token.offset, token.length);
    }));
}

} // namespace

const ShownSystem& Commands::system_named(const std::string& name) const {
    if (const ShownSystem* system = find_system(*bench.systems(), name);
        system != nullptr && system->is_editable) {
        return *system;
    }
    throw Stop(bench.is_in_this_file(name) ? "mend the script's errors first"
                                           : concat(quote(name), " is defined in another file"));
}

ShownBlock Commands::block_at(const BlockAddress& address) const {
    const ShownBlock* block = find_block({&system_named(address.system), 1}, address);
    if (block == nullptr || !block->section) {
        throw Stop(concat("that ", address.kind, " is not playing"));
    }
    return *block;
}

void Commands::set_values(const BlockAddress& address, std::span<const Setting> values) {
    const bool has_changed = bench.change([&](ScriptEditor& editor) {
        const ShownBlock block = block_at(address);
        Description wanted = system_named(address.system).description;
        const std::vector<Parameter> fields =
            sections_of(wanted, detail::types_in(nullptr))[*block.section].parameters;
        for (const auto& [attribute, value] : values) {
            const auto field = std::ranges::find(fields, attribute, &Parameter::name);
            if (const std::string reason = field != fields.end()
                                               ? field->check(value)
                                               : concat("there is no ", quote(attribute));
                !reason.empty()) {
                throw Stop(reason);
            }
            // A description does not say how these were written, so they go straight to the text.
            if (block.code.contains(attribute) || !block.relatives_of(attribute).empty()) {
                editor.set(address, attribute, to_string(value),
                           make_way_for(editor, block, attribute));
                continue;
            }
            field->assign(value);
            // Setting `direction` clears `up`, which dragging must not.
            if (const auto up = std::ranges::find(fields, "up", &Parameter::name);
                up != fields.end() && attribute == "direction") {
                up->assign(up->value);
            }
        }
        if (wanted != system_named(address.system).description) {
            if (address.kind == "emitter" || address.kind == "affector") {
                editor.override_inherited(address);
            }
            bench.write_values(editor, std::move(wanted));
        }
    });
    for (const Setting& setting : values.first(has_changed ? values.size() : 0)) {
        discard_draft(address, setting.name);
    }
}

void Commands::set_file(const BlockAddress& address, const std::string& attribute,
                        const std::string& file) {
    bench.change([&](ScriptEditor& editor) {
        file.empty() ? editor.unset(address, attribute)
                     : editor.set(address, attribute, as_word(file));
    });
}

void Commands::reset(const BlockAddress& address, const std::string& attribute) {
    discard_draft(address, attribute);
    bench.change([&](ScriptEditor& editor) {
        make_way_for(editor, block_at(address), attribute);
        editor.unset(address, attribute);
    });
}

void Commands::set_code(const BlockAddress& address, const std::string& attribute,
                        const std::string& code) {
    std::string error = bench.try_change([&](ScriptEditor& editor) {
        const ShownBlock block = block_at(address);
        takes_code(attribute) ? editor.set_statements(address, attribute, code)
                              : editor.set_expression(address, attribute, code,
                                                      make_way_for(editor, block, attribute));
    });
    CodeDraft draft{address, attribute, code, std::move(error)};
    discard_draft(draft.address, draft.attribute);
    if (!draft.error.empty()) {
        drafts.push_back(std::move(draft));
    }
}

const CodeDraft* Commands::draft_of(const BlockAddress& address,
                                    const std::string& attribute) const {
    const auto found = std::ranges::find_if(drafts, [&](const CodeDraft& draft) {
        return draft.address == address && draft.attribute == attribute;
    });
    return found != drafts.end() ? &*found : nullptr;
}

void Commands::discard_draft(const BlockAddress& address, const std::string& attribute) {
    if (const CodeDraft* draft = draft_of(address, attribute)) {
        drafts.erase(drafts.begin() + (draft - drafts.data()));
    }
}

/// A new block may be the parameter or the attribute that a draft lacked.
void Commands::retry_drafts() {
    for (const CodeDraft& draft : std::exchange(drafts, {})) {
        set_code(draft.address, draft.attribute, draft.code);
    }
}

void Commands::add_block(const std::string& system, const NewBlock& block) {
    BlockAddress added;
    if (bench.change([&](ScriptEditor& editor) {
            added = editor.add(system_named(system).description.name, block.kind, block.name,
                               block.statements);
        })) {
        selected = added;
        retry_drafts();
    }
}

void Commands::add_effect(const EffectTemplate& model) {
    std::string name;
    if (bench.change([&](ScriptEditor& editor) {
            name = bench.library().systems().empty()
                       ? system_name_for(std::filesystem::path(bench.path()).stem().string())
                       : std::string(model.title);
            name = editor.unused_name(system_kind, name);
            editor.add_definitions(script_of(model, name));
        })) {
        bench.choose(name);
        selected = {name};
    }
}

void Commands::add_child(const std::string& parent, const EffectTemplate& model,
                         bool is_sub_emitter) {
    std::string name;
    if (bench.change([&](ScriptEditor& editor) {
            name = editor.unused_name(
                system_kind,
                concat(system_name_for(system_named(parent).description.name), "/", model.title));
            editor.add_definitions(script_of(model, name));
            const NewBlock link = is_sub_emitter ? new_behaviour("affector", "SubEmitter", name)
                                                 : NewBlock{"member", name, {}};
            editor.add(parent, link.kind, link.name, link.statements);
        })) {
        selected = {name};
    }
}

void Commands::renumber(const BlockAddress& from, std::optional<std::size_t> to) {
    std::erase_if(drafts, [&](const CodeDraft& draft) {
        return !to &&
               (draft.address == from || (from.is_system() && draft.address.system == from.system));
    });
    const auto follow = [&](BlockAddress& address) {
        if (address == from) {
            address = to ? BlockAddress{from.system, from.kind, *to} : BlockAddress{from.system};
        } else if (address.system == from.system && address.kind == from.kind) {
            address.index -= address.index > from.index ? 1U : 0U;
            address.index += address.index >= to.value_or(past_all) ? 1U : 0U;
        }
    };
    follow(selected);
    std::ranges::for_each(drafts, follow, &CodeDraft::address);
    warn_of_heirs(from);
}

/// Their emitters and affectors override this system's by place, so they may now meet others.
void Commands::warn_of_heirs(const BlockAddress& address) {
    if (address.kind != "emitter" && address.kind != "affector") {
        return;
    }
    const detail::script::Document script(bench.path(), bench.text(), bench.options().limits.depth,
                                          1);
    for (const detail::script::Node* node : script.blocks) {
        const detail::script::Header heir = header_of(*node, true);
        const auto is_of_kind = [&](const auto* child) {
            return header_of(*child, false).kind == address.kind;
        };
        if (std::ranges::count(heir.bases, address.system, &detail::script::Word::text) != 0 &&
            std::ranges::any_of(node->children(), is_of_kind)) {
            bench.problem = concat(quote(heir.name), " overrides the ", address.kind, "s of ",
                                   quote(address.system), " by their places, so check it too");
        }
    }
}

void Commands::remove(const BlockAddress& address) {
    if (bench.change([&](ScriptEditor& editor) { editor.remove(address); })) {
        renumber(BlockAddress(address), std::nullopt);
    }
}

void Commands::duplicate(const BlockAddress& address) {
    if (bench.change([&](ScriptEditor& editor) { editor.duplicate(address); })) {
        const BlockAddress copy{address.system, address.kind, address.index + 1};
        renumber({copy.system, copy.kind, past_all}, copy.index);
        selected = copy;
    }
}

void Commands::move(const BlockAddress& address, std::size_t index) {
    if (bench.change([&](ScriptEditor& editor) { editor.move(address, index); })) {
        renumber(BlockAddress(address), index);
    }
}

void Commands::switch_on(const BlockAddress& address, bool is_on) {
    if (bench.change([&](ScriptEditor& editor) { editor.switch_on(address, is_on); })) {
        retry_drafts();
    }
}

void Commands::rename(const BlockAddress& address, const std::string& name) {
    const std::string old_name = address.system;
    const std::string chosen = bench.chosen();
    const bool is_system = address.is_system();
    if (bench.change([&](ScriptEditor& editor) {
            if (name.empty() || block_at(address).is_inherited) {
                throw Stop(name.empty() ? "it needs a name" : "its name comes from a base");
            }
            editor.rename(address, name);
        }) &&
        is_system) {
        bench.choose(chosen == old_name ? name : chosen);
        const auto follow = [&](BlockAddress& one) {
            one.system = one.system == old_name ? name : one.system;
        };
        follow(selected);
        std::ranges::for_each(drafts, follow, &CodeDraft::address);
    }
}

void Commands::set_shape(const BlockAddress& address, const NewBlock& shape) {
    bench.change([&](ScriptEditor& editor) {
        const std::span<const BehaviourType> types = detail::types_in(nullptr).emitters;
        const ShownBlock block = block_at(address);
        for (const Parameter& old : detail::find_type(types, block.name)->parameters) {
            if (detail::find_type(types, shape.name)->parameters.find(old.name) == nullptr) {
                editor.unset(address, old.name);
            }
        }
        // A `Point` aims another way by default.
        if (!block.written.contains("direction") &&
            (block.name == "Point") != (shape.name == "Point")) {
            editor.set(address, "direction", to_string(block.find("direction")->value));
        }
        editor.rename(address, shape.name);
        for (const std::string& statement : shape.statements) {
            const std::string attribute = statement.substr(0, statement.find(' '));
            if (block.find(attribute) == nullptr) {
                editor.set(address, attribute, statement.substr(attribute.size() + 1));
            }
        }
    });
}

void Commands::edit_material(const std::string& system, const std::string& attribute,
                             const std::function<void(ScriptEditor&, const std::string&)>& edit) {
    bench.change([&](ScriptEditor& editor) {
        const std::string present = block_at({system}).value_or<std::string>(attribute, "");
        std::string name = present;
        const bool is_its_own = !present.empty() &&
                                editor.unused_name("material", present) != present &&
                                mentions_of(present, bench) <= (present == system ? 3U : 2U);
        if (!is_its_own) {
            const auto is_missing = [&](const Diagnostic& one) {
                return one.code == detail::code::missing_material &&
                       one.excerpt.substr(one.mark_start, one.mark_length) == present;
            };
            const bool has_base =
                !present.empty() && std::ranges::none_of(bench.library().diagnostics(), is_missing);
            name = editor.unused_name(
                "material", concat(system, attribute == "material" ? "/Material" : "/Trail"));
            editor.add_definitions(
                has_base ? concat("material ", as_word(name), " : ", as_word(present), "\n{\n}\n")
                         : sprite_material(name));
            editor.set({system}, attribute, as_word(name));
        }
        edit(editor, name);
    });
}

void Commands::set_texture(const std::string& system, const std::string& attribute,
                           const std::string& file) {
    const Effect effect = bench.library().effect(system);
    const Material& now = attribute == "material" ? effect.description().material
                                                  : effect.description().trail.material;
    // The first that gives colour, or else a new one.
    const auto unit = static_cast<std::size_t>(
        now.frames.empty() ? std::ranges::find(now.units, TextureUse::colour, &TextureUnit::use) -
                                 now.units.begin()
                           : 0);
    edit_material(system, attribute, [&](ScriptEditor& editor, const std::string& material) {
        editor.set_in_material(material, unit, "texture", as_word(file));
    });
}

void Commands::set_blend(const std::string& system, const std::string& attribute,
                         const std::string& blend) {
    edit_material(system, attribute, [&](ScriptEditor& editor, const std::string& material) {
        editor.set_in_material(material, {}, "scene_blend", blend);
        editor.set_in_material(material, {}, "depth_write", "off");
    });
}

void Commands::undo() {
    if (std::exchange(drafts, {}).empty()) {
        bench.undo();
    }
}

void Commands::save() {
    bench.save();
    if (bench.problem.empty() && !drafts.empty()) {
        bench.problem = concat("saved without the code for ", quote(drafts.front().attribute),
                               " that has an error");
    }
}

} // namespace mote::tool
