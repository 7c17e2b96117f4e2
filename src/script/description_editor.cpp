#include "script/description_editor.hpp"

#include "runtime/common/float_mode.hpp"
#include "runtime/description/binding.hpp"
#include "runtime/description/problem.hpp"
#include "script/block_reader.hpp"
#include "script/material_reader.hpp"
#include "script/named_systems.hpp"

namespace mote::detail::script {

namespace {

/// Calls `read(context, inheritance)` on a script of its own, and returns the messages.
std::pair<std::string, std::size_t> in_snippet(Media& media, const std::string& path,
                                               const std::string& text, const auto& read) {
    const StandardFloatMode mode;
    const LoadOptions& options = media.options();
    const Document snippet(path, text, options.limits.depth, options.limits.diagnostics);
    Report report(options.limits.diagnostics);
    for (const Note& note : snippet.notes) {
        report.add(note);
    }
    media.begin_script(path);
    Context context{options, media, report, snippet};
    Inheritance inheritance(context);
    if (report.errors() == 0) {
        read(context, inheritance);
    }
    std::string messages;
    for (const Diagnostic& diagnostic : report.finish(path)) {
        messages += concat(messages.empty() ? "" : "\n", diagnostic.message);
    }
    return {messages, report.errors()};
}

std::vector<std::string> systems_named_by(const Description& description) {
    std::vector<std::string> names;
    for_named_systems(description, [&](const std::string& name, auto /*owner*/, auto /*index*/) {
        names.push_back(name);
    });
    return names;
}

/// Calls `visit(blocks)` for the list of the blocks with that keyword, if there is one.
void with_blocks(auto& description, std::string_view kind, const auto& visit) {
    const auto if_wanted = [&](Problem::Owner owner, auto& blocks) {
        if (kind_of(owner) == kind) {
            visit(blocks);
        }
    };
    if_wanted(Problem::Owner::emitter, description.emitters);
    if_wanted(Problem::Owner::affector, description.affectors);
    for_named_blocks(description, if_wanted);
}

} // namespace

DescriptionEditor::DescriptionEditor(Library& library, Description description, std::string path)
    : library_(library), description_(std::move(description)), path_(std::move(path)) {}

Types DescriptionEditor::types() const {
    return types_in(media_of(library_).options().registry);
}

DescriptionEditor::Outcome DescriptionEditor::fail(Outcome outcome, std::string reason) {
    message = std::move(reason);
    return outcome;
}

std::size_t DescriptionEditor::count(std::string_view kind) const {
    std::size_t found = kind == block_kinds.front() ? 1 : 0;
    with_blocks(description_, kind, [&](const auto& blocks) { found = blocks.size(); });
    return found;
}

void DescriptionEditor::rename(const std::string& name) {
    for_named_systems(description_,
                      [&](const std::string& named, Problem::Owner owner, std::size_t index) {
                          if (owner == Problem::Owner::affector && named == description_.name) {
                              for (Setting& setting : description_.affectors[index].settings) {
                                  if (setting.name == "system") {
                                      setting.value = name;
                                  }
                              }
                          }
                      });
    description_.name = name;
}

std::optional<Section> DescriptionEditor::section_of(BlockId block) {
    message.clear();
    for (Section& section : sections_of(description_, types())) {
        if (section.kind == block.kind && section.index == block.index) {
            return std::move(section);
        }
    }
    message = concat("there is no ", quote(block.kind), " with the index ", block.index);
    return std::nullopt;
}

const Parameter* DescriptionEditor::parameter_of(const std::optional<Section>& section,
                                                 std::string_view name) {
    if (!section) {
        return nullptr;
    }
    const auto found = std::ranges::find(section->parameters, name, &Parameter::name);
    if (found == section->parameters.end()) {
        message =
            concat("unknown attribute ", quote(name), suggest(name, names_of(section->parameters)));
        return nullptr;
    }
    return &*found;
}

std::vector<Binding>* DescriptionEditor::bindings_of(BlockId block, std::string_view attribute) {
    if (block.kind != "emitter") {
        return block.kind == "affector" ? &description_.affectors[block.index].bindings : nullptr;
    }
    Emitter& emitter = description_.emitters[block.index];
    return find_type(types().emitters, emitter.shape.type)->parameters.find(attribute) != nullptr
               ? &emitter.shape.bindings
               : &emitter.bindings;
}

DescriptionEditor::Outcome DescriptionEditor::add(std::string_view kind, const std::string& name) {
    message.clear();
    const auto kinds = std::span(block_kinds).subspan(1);
    if (std::ranges::count(kinds, kind) == 0) {
        return fail(Outcome::not_found,
                    concat("unknown kind of block ", quote(kind), suggest_or_list(kind, kinds)));
    }
    if (kind == "emitter" || kind == "affector") {
        const auto known = kind == "emitter" ? types().emitters : types().affectors;
        if (find_type(known, name) == nullptr) {
            return fail(Outcome::not_found, concat("unknown ", kind, " type ", quote(name),
                                                   suggest(name, names_of(known))));
        }
        if (kind == "emitter") {
            description_.emitters.push_back(scripted_emitter(name));
        } else {
            description_.affectors.emplace_back(name, std::vector<Setting>());
        }
    }
    for_named_blocks(description_, [&](Problem::Owner owner, auto& blocks) {
        if (kind_of(owner) == kind) {
            name_of_block(blocks.emplace_back()) = name;
        }
    });
    return Outcome::done;
}

DescriptionEditor::Outcome DescriptionEditor::remove(BlockId block) {
    if (!section_of(block)) {
        return Outcome::not_found;
    }
    with_blocks(description_, block.kind, [&](auto& blocks) {
        blocks.erase(blocks.begin() + static_cast<std::ptrdiff_t>(block.index));
    });
    return block.kind != block_kinds.front()
               ? Outcome::done
               : fail(Outcome::bad_value, "the particle_system itself cannot be removed");
}

std::optional<std::string> DescriptionEditor::name_of(BlockId block) {
    const std::optional<Section> section = section_of(block);
    return section ? std::optional(section->name) : std::nullopt;
}

std::optional<std::string> DescriptionEditor::get(BlockId block, std::string_view attribute) {
    const std::optional<Section> section = section_of(block);
    const Parameter* parameter = parameter_of(section, attribute);
    if (parameter == nullptr) {
        return std::nullopt;
    }
    const Parameter& first = attributes_set_by(*parameter).front();
    const auto bound = std::ranges::find(section->bindings, first.name, &Binding::name);
    const auto* words = std::get_if<std::string>(&first.value);
    return bound != section->bindings.end() ? "= " + bound->expression
           : words != nullptr               ? *words
                                            : to_string(first.value);
}

DescriptionEditor::Outcome DescriptionEditor::set(BlockId block, const std::string& attribute,
                                                  std::string_view text) {
    std::optional<Section> section = section_of(block);
    const Parameter* parameter = parameter_of(section, attribute);
    if (parameter == nullptr) {
        return Outcome::not_found;
    }
    Description before = description_;
    if (attribute == "default" && (block.kind == "parameter" || block.kind == "attribute")) {
        const std::size_t size =
            clamp(words_in(text, " \t").size(), std::size_t{1}, std::size_t{4});
        block.kind == "parameter" ? size_default(description_.parameters[block.index], size)
                                  : size_default(description_.attributes[block.index], size);
        section = section_of(block);
        parameter = parameter_of(section, attribute);
    }
    std::vector<Binding>* bindings = bindings_of(block, attribute);
    const std::string_view trimmed =
        text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
    const bool is_expression = trimmed.starts_with('=');
    if (is_expression && (bindings == nullptr || numbers_in(parameter->value).empty())) {
        message = concat(quote(attribute), " cannot be an expression");
    } else if (is_expression || read(*parameter, text)) {
        for (const Parameter& word : attributes_set_by(*parameter)) {
            if (bindings != nullptr) {
                std::erase_if(*bindings, [&](const Binding& old) { return old.name == word.name; });
            }
            if (is_expression) {
                bindings->push_back(
                    {word.name, std::string(trimmed.substr(trimmed.starts_with("= ") ? 2 : 1))});
            }
        }
        if (attribute == "material" || attribute == "trail_material") {
            load_material(attribute == "material" ? description_.material
                                                  : description_.trail.material);
        }
        return Outcome::done;
    }
    description_ = std::move(before);
    return Outcome::bad_value;
}

bool DescriptionEditor::read(const Parameter& parameter, std::string_view text) {
    // A name or a block of code needs no quotes or braces here. Empty text clears a curve or a
    // file.
    const Value whole = std::visit(
        [&]<class T>(const T& /*kind*/) {
            return std::is_same_v<T, std::string> ? Value(std::string(text)) : Value(T());
        },
        parameter.value);
    if (std::holds_alternative<std::string>(whole) || (text.empty() && numbers_in(whole).empty())) {
        message = parameter.check(whole);
        if (message.empty()) {
            parameter.assign(whole);
        }
        return message.empty();
    }
    std::string script = "particle_system edited {\n";
    std::size_t lines = 0;
    for (std::string_view line : words_in(text, "\r\n")) {
        script += concat(parameter.name, " ", line, "\n");
        ++lines;
    }
    bool is_whole = false;
    const auto [messages, errors] = in_snippet(
        media_of(library_), path_, script + "}", [&](Context& context, Inheritance& inheritance) {
            const std::optional<Block> block = inheritance.resolve(*context.script.blocks.front());
            if (block && lines != 0 && block->statements.size() == lines &&
                block->children.empty() && context.script.blocks.size() == 1 &&
                context.script.notes.empty()) {
                BlockReader reader(context, block->header.place);
                Scope(context, *block, nullptr).for_each_attribute([&](const Attribute& line) {
                    reader.read(line, parameter);
                });
                reader.finish();
                is_whole = reader.places.has(parameter.name);
            }
        });
    message = !is_whole && messages.empty()
                  ? concat(quote(text), " is not a value for ", quote(parameter.name))
                  : messages;
    return is_whole && errors == 0;
}

void DescriptionEditor::load_material(Material& material) {
    const std::string name = std::exchange(material, {}).name;
    if (name.empty()) {
        return;
    }
    // One that a script defines for itself is in no material file.
    for (const LibraryEntry& entry : library_.systems()) {
        const Description& other = entry.effect.description();
        for (const Material* known : {&other.material, &other.trail.material}) {
            if (known->name == name && *known != Material{.name = name}) {
                material = *known;
                return;
            }
        }
    }
    message =
        in_snippet(media_of(library_), path_, "", [&](Context& context, Inheritance& inheritance) {
            material =
                MaterialReader(context, inheritance).read(name, {&context.script.source, 0, 0});
        }).first;
}

Result<Effect> DescriptionEditor::compile(const std::function<Effect(std::string_view)>& find) {
    Description whole = description_;
    whole.systems.clear();
    use_premultiplied_images(whole);
    std::vector<std::string> wanted = systems_named_by(whole);
    for (std::size_t index = 0; index < wanted.size(); ++index) { // NOLINT(modernize-loop-convert)
        const std::string name = wanted[index];
        if (name == whole.name ||
            std::ranges::count(whole.systems, name, &Description::name) != 0) {
            continue;
        }
        // A system that another script supplied has no effect of its own in the library.
        const auto carried = std::ranges::find(description_.systems, name, &Description::name);
        const Effect found = find(name);
        if (!found && carried == description_.systems.end()) {
            message = concat("the library has no system ", quote(name));
            return Failure{message};
        }
        Description& other = whole.systems.emplace_back(found ? found.description() : *carried);
        std::ranges::copy(systems_named_by(other), std::back_inserter(wanted));
        std::ranges::move(std::exchange(other.systems, {}),
                          std::back_inserter(description_.systems));
    }
    description_.systems = whole.systems;
    const LoadOptions& options = media_of(library_).options();
    Result<Effect> effect = mote::compile(std::move(whole), options.registry, options.limits);
    message = effect.reason();
    return effect;
}

} // namespace mote::detail::script
