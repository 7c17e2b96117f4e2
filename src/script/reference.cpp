#include "script/reference.hpp"

#include "core/text.hpp"
#include "runtime/description/types.hpp"

namespace mote::detail::script {

namespace {

template <class Block>
Parameters defaults_of() {
    static Block block;
    return parameters_of(block);
}

} // namespace

std::vector<Topic> all_topics() {
    std::vector<Topic> topics{
        {"block", "particle_system", "The attributes of the particle system itself.",
         defaults_of<Description>()},
        {"block", "emitter", "The attributes that every emitter has, whatever its type.",
         defaults_of<Emitter>()},
        {"block", "parameter",
         "`parameter NAME { }` declares a number or a vector that the game sets for each instance.",
         defaults_of<NamedParameter>()},
        {"block", "attribute",
         "`attribute NAME { }` gives each particle a number or a vector of its own.",
         defaults_of<NamedAttribute>()},
        {"block", "curve",
         "`curve NAME { }` declares a curve of numbers, which code calls as `NAME(x)`.",
         defaults_of<NamedCurve<float>>()},
        {"block", "ramp",
         "`ramp NAME { }` declares a curve of colours, which code calls as `NAME(x)`.",
         defaults_of<NamedCurve<Rgba>>()},
        {"block", "member", "`member SYSTEM { }` plays another system as part of this one.",
         defaults_of<Member>()}};
    const Types types = types_in(nullptr);
    for (const BehaviourType& type : types.emitters) {
        topics.push_back({"emitter", type.name, type.help, type.parameters});
    }
    for (const BehaviourType& type : types.affectors) {
        topics.push_back({"affector", type.name, type.help, type.parameters});
    }
    return topics;
}

std::string_view type_of(const Parameter& parameter) {
    constexpr std::array<std::string_view, std::variant_size_v<Value>> types{
        "true or false",       "whole number", "number", "2 numbers",       "3 numbers",
        "4 numbers",           "colour",       "name",   "picture",         "key, number",
        "key, 1 or 2 numbers", "key, colour",  "mesh",   "picture or mesh", "vector field"};
    return parameter.name.starts_with("on_") ? "code"
           : parameter.words.empty()         ? types[parameter.value.index()]
                                             : "word";
}

std::string range_of(const Parameter& parameter) {
    const ParameterInfo& info = parameter.info;
    if (!parameter.words.empty()) {
        std::string list;
        for (const std::string_view word : parameter.words) {
            list += concat(list.empty() ? "" : ", ", word);
        }
        return list;
    }
    if (info.lowest == ParameterInfo{}.lowest) {
        return {};
    }
    return info.highest >= 1e9 ? concat(info.lowest, " or more")
                               : concat(info.lowest, " to ", info.highest);
}

std::string takes(const Parameter& parameter) {
    const std::string range = range_of(parameter);
    const std::string unit =
        parameter.info.unit.empty() ? "" : concat(" (", parameter.info.unit, ")");
    return concat(type_of(parameter), unit, range.empty() ? "" : ": ", range);
}

} // namespace mote::detail::script
