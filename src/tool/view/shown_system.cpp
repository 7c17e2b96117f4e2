#include "tool/view/shown_system.hpp"

#include "core/text.hpp"
#include "runtime/compile/compiled_effect.hpp"

namespace mote::tool {

namespace {

bool is_read_as(const ScriptBlock& block, const detail::Section& section) {
    using detail::script::standard_spelling;
    if (block.is_off || block.address.kind != section.kind ||
        standard_spelling(block.name) != standard_spelling(section.name)) {
        return false;
    }
    // A sub-emitter is left out if its system is not found.
    const auto target = std::ranges::find(section.parameters, "system", &Parameter::name);
    const auto written = block.written.find("system");
    return target == section.parameters.end() || written == block.written.end() ||
           written->second.back().find_first_of("$\"=") != std::string::npos ||
           written->second.back() == to_string(target->value);
}

/// A behaviour's settings are only a list, so a shorthand in it has not set its two attributes.
void apply_shorthands(std::vector<Parameter>& parameters, const Behaviour& behaviour) {
    for (const Setting& setting : behaviour.settings) {
        const auto named = std::ranges::find(parameters, setting.name, &Parameter::name);
        for (Parameter& one : std::span(named, named == parameters.end() ? 0
                                               : named->is_shorthand     ? 3
                                                                         : 1)) {
            one.value = setting.value;
        }
    }
}

void add_values(ShownBlock& block, const detail::Section& section, const detail::Section& resolved,
                const Description& system) {
    block.name = section.name;
    block.parameters = section.parameters;
    if (section.kind == "affector") {
        apply_shorthands(block.parameters, system.affectors[section.index]);
    }
    const auto written_code = [&](const std::string& attribute, const std::string& fallback) {
        const auto found = block.written.find(attribute);
        return code_in(found != block.written.end() && found->second.back().find_first_of("={") == 0
                           ? found->second.back()
                           : detail::concat("{", fallback, "}"));
    };
    for (std::size_t at = 0; at < block.parameters.size(); ++at) {
        Parameter& parameter = block.parameters[at];
        parameter.assign = nullptr;
        const auto bound = std::ranges::find(section.bindings, parameter.name, &Binding::name);
        if (bound != section.bindings.end()) {
            parameter.value = resolved.parameters[at].value;
            const std::vector<std::string> shorthand = block.relatives_of(parameter.name);
            block.code[parameter.name] = written_code(
                shorthand.empty() || block.written.contains(parameter.name) ? parameter.name
                                                                            : shorthand.front(),
                bound->expression);
        } else if (takes_code(parameter.name)) {
            block.code[parameter.name] = written_code(parameter.name, to_string(parameter.value));
        }
    }
}

/// Of the saved blocks of its kind and name, the one that is most like it.
std::set<std::string> unsaved_in(const ScriptBlock& block, std::span<const ScriptBlock> saved) {
    const auto differences = [&](const ScriptBlock& other) {
        std::vector<std::pair<std::string, std::vector<std::string>>> unlike;
        std::ranges::set_symmetric_difference(block.written, other.written,
                                              std::back_inserter(unlike));
        std::set<std::string> names;
        std::ranges::for_each(unlike, [&](const auto& entry) { names.insert(entry.first); });
        return names;
    };
    std::optional<std::set<std::string>> fewest;
    for (const ScriptBlock& other : saved) {
        if (other.address.kind == block.address.kind && other.name == block.name) {
            const std::set<std::string> names = differences(other);
            fewest = !fewest || names.size() < fewest->size() ? names : fewest;
        }
    }
    return fewest ? *fewest : differences({});
}

} // namespace

const Parameter* ShownBlock::find(std::string_view attribute) const {
    const auto found = std::ranges::find(parameters, attribute, &Parameter::name);
    return found != parameters.end() ? &*found : nullptr;
}

std::vector<std::string> ShownBlock::relatives_of(std::string_view attribute) const {
    for (std::size_t at = 0; at + 2 < parameters.size(); ++at) {
        const std::string& first = parameters[at + 1].name;
        const std::string& second = parameters[at + 2].name;
        if (parameters[at].is_shorthand && parameters[at].name == attribute) {
            return {first, second};
        }
        if (parameters[at].is_shorthand && (first == attribute || second == attribute)) {
            return {parameters[at].name};
        }
    }
    return {};
}

ShownSystem show_system(const Effect& effect, std::size_t index,
                        std::span<const ScriptBlock> blocks, std::span<const ScriptBlock> saved) {
    ShownSystem shown{effect.system(index), !blocks.empty()};
    Description resolved =
        detail::Access::compiled(effect)->systems[static_cast<std::ptrdiff_t>(index)].resolved();
    const auto sections = sections_of(shown.description, detail::types_in(nullptr));
    const auto resolved_sections = sections_of(resolved, detail::types_in(nullptr));

    for (const ScriptBlock& block : blocks) {
        shown.blocks.push_back({block});
        shown.blocks.back().unsaved = unsaved_in(block, saved);
    }
    std::map<std::string_view, std::size_t> next_of_kind;
    for (std::size_t at = 0; at < sections.size(); ++at) {
        const detail::Section& section = sections[at];
        if (blocks.empty()) {
            shown.blocks.push_back(
                {{{shown.description.name, std::string(section.kind), section.index},
                  section.name}});
        }
        std::size_t& next = next_of_kind[section.kind];
        while (next < shown.blocks.size() && !is_read_as(shown.blocks[next], section)) {
            ++next;
        }
        if (next < shown.blocks.size()) {
            shown.blocks[next].section = at;
            add_values(shown.blocks[next++], section, resolved_sections[at], shown.description);
        }
    }
    return shown;
}

const ShownSystem* find_system(std::span<const ShownSystem> systems, const std::string& name) {
    const auto found = std::ranges::find_if(
        systems, [&](const ShownSystem& one) { return one.description.name == name; });
    return found != systems.end() ? &*found : nullptr;
}

const ShownBlock* find_block(std::span<const ShownSystem> systems, const BlockAddress& address) {
    const ShownSystem* system = find_system(systems, address.system);
    if (system == nullptr) {
        return nullptr;
    }
    const auto found = std::ranges::find(system->blocks, address, &ShownBlock::address);
    return found != system->blocks.end() ? &*found : nullptr;
}

} // namespace mote::tool
