#include "runtime/advice/parameter_defaults.hpp"

#include "core/text.hpp"

#include <map>

namespace mote::detail {

namespace {

std::string text_of(const Floats& numbers) {
    std::string text;
    for (const float number : numbers) {
        text += concat(text.empty() ? "" : " ", number);
    }
    return text;
}

} // namespace

std::optional<DefaultConflict> conflicting_default(const CompiledEffect& effect) {
    std::map<std::string_view, std::pair<std::string_view, Floats>> firsts;
    for (const CompiledSystem& system : effect.systems) {
        const Description& description = system.description;
        for (std::size_t index = 0; index < description.parameters.size(); ++index) {
            const NamedParameter& parameter = description.parameters[index];
            const auto [holder, initial] =
                firsts.try_emplace(parameter.name, description.name, parameter.initial_value())
                    .first->second;
            if (initial != parameter.initial_value()) {
                return DefaultConflict{
                    description.name, index,
                    concat("the parameter ", quote(parameter.name), " starts at ",
                           text_of(parameter.initial_value()), " in ", quote(description.name),
                           " but at ", text_of(initial), " in ", quote(holder),
                           ", which play as one effect; give both the same 'default'")};
            }
        }
    }
    return std::nullopt;
}

} // namespace mote::detail
