#include "tool/view/parameter_panel.hpp"

#include "runtime/description/binding.hpp"
#include "tool/view/theme.hpp"
#include "tool/view/widgets.hpp"

namespace mote::tool {

namespace {

/// A slider covers the parameter's keys. With none, it has no ends.
bool edit_parameter(SteeredParameter& parameter) {
    const Floats& value = parameter.value;
    std::array<float, 4> numbers{value[0], value[1], value[2], value[3]};
    const float pace =
        0.005F * std::max({std::ranges::max(numbers), -std::ranges::min(numbers), 1.0F});
    ImGui::SetNextItemWidth(-1);
    const bool has_changed =
        parameter.keys.min < parameter.keys.max
            ? ImGui::SliderFloat("##value", numbers.data(), parameter.keys.min, parameter.keys.max)
            : ImGui::DragScalarN("##value", ImGuiDataType_Float, numbers.data(),
                                 static_cast<int>(value.size()), pace, nullptr, nullptr, "%.4g");
    parameter.value = Floats::from(numbers.data(), value.size());
    return has_changed;
}

void make_default(Commands& commands, const SteeredParameter& parameter) {
    for (const BlockAddress& address : parameter.blocks) {
        const ShownBlock* block = find_block(*commands.bench.systems(), address);
        commands.set_value(address, "default",
                           detail::value_for(*block->find("default"), parameter.value));
    }
}

} // namespace

std::map<std::string, SteeredParameter> steered_parameters(std::span<const ShownSystem> systems,
                                                           const Timeline& timeline) {
    std::map<std::string, SteeredParameter> found;
    for (const ShownSystem& system : systems) {
        for (const NamedParameter& one : system.description.parameters) {
            const auto set = timeline.input.parameters.find(one.name);
            const bool is_set = set != timeline.input.parameters.end() &&
                                set->second.size() == one.initial_value().size();
            SteeredParameter& steered =
                found
                    .try_emplace(one.name,
                                 SteeredParameter{is_set ? set->second : one.initial_value(),
                                                  Range{one.initial}})
                    .first->second;
            const auto cover = [&](const auto& key) {
                steered.keys = {minimum(key.time, steered.keys.min),
                                maximum(key.time, steered.keys.max)};
            };
            [&](const auto&... curves) {
                (std::ranges::for_each(curves.keys(), cover), ...);
            }(one.rate, one.speed, one.size, one.life, one.colour, one.tint);
            for (const ShownBlock& block : system.blocks) {
                if (block.address.kind == "parameter" && block.name == one.name && block.section &&
                    system.is_editable) {
                    steered.blocks.push_back(block.address);
                }
            }
        }
    }
    return found;
}

void show_parameters(Commands& commands, Timeline& timeline) {
    for (auto& [name, parameter] : steered_parameters(*commands.bench.systems(), timeline)) {
        ImGui::PushID(name.c_str());
        coloured_text(parameter_colour, name);
        hint("A parameter, as the game would set it. The script does not change.");
        if (timeline.input.parameters.contains(name)) {
            ImGui::SameLine(ImGui::GetContentRegionAvail().x - 92);
            const bool is_kept = ImGui::SmallButton("keep");
            hint("Make this the parameter's default in the script.");
            if (is_kept) {
                make_default(commands, parameter);
            }
            ImGui::SameLine();
            if (ImGui::SmallButton("reset") || (is_kept && !parameter.blocks.empty())) {
                timeline.unset_parameter(name);
            }
        }
        if (edit_parameter(parameter)) {
            timeline.input.parameters[name] = parameter.value;
        }
        ImGui::PopID();
    }
}

} // namespace mote::tool
