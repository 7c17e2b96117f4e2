#include "runtime/description/sections.hpp"

#include "runtime/description/problem.hpp"

namespace mote::detail {

namespace {

void add_settings(Section& section, Behaviour& behaviour, std::span<const BehaviourType> types) {
    section.bindings = behaviour.bindings;
    for (const Parameter& declared : find_type(types, behaviour.type)->parameters) {
        Parameter& parameter = section.parameters.emplace_back(as_setting(declared, behaviour));
        for (const Setting& setting : behaviour.settings) {
            if (setting.name == parameter.name) {
                parameter.value = setting.value;
            }
        }
    }
}

void add_fields(Section& section, auto& block) {
    std::ranges::copy(parameters_of(block), std::back_inserter(section.parameters));
}

} // namespace

Parameter as_setting(Parameter parameter, Behaviour& behaviour) {
    parameter.assign = [&behaviour, name = parameter.name](const Value& value) {
        std::erase_if(behaviour.settings,
                      [&](const Setting& earlier) { return earlier.name == name; });
        behaviour.settings.push_back({name, value});
    };
    return parameter;
}

std::vector<Section> sections_of(Description& description, const Types& types) {
    std::vector<Section> sections;
    const auto open = [&](std::string_view kind, const std::string& name) -> Section& {
        const bool follows = !sections.empty() && sections.back().kind == kind;
        return sections.emplace_back(
            Section{kind, follows ? sections.back().index + 1 : 0, name, {}});
    };
    add_fields(open("particle_system", description.name), description);
    for (Emitter& emitter : description.emitters) {
        add_settings(open("emitter", emitter.shape.type), emitter.shape, types.emitters);
        add_fields(sections.back(), emitter);
        std::ranges::copy(emitter.bindings, std::back_inserter(sections.back().bindings));
    }
    for (Behaviour& affector : description.affectors) {
        add_settings(open("affector", affector.type), affector, types.affectors);
    }
    for_named_blocks(description, [&](Problem::Owner owner, auto& blocks) {
        for (auto& block : blocks) {
            add_fields(open(kind_of(owner), name_of_block(block)), block);
        }
    });
    return sections;
}

} // namespace mote::detail
