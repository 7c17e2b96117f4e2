#include "tool/view/controls.hpp"

#include "core/text.hpp"
#include "tool/view/curve_editor.hpp"
#include "tool/view/window.hpp"

#include <imgui.h>

namespace mote::tool {

namespace {

constexpr float label_width = 182;

bool edit_word(std::string& word, const Parameter& parameter) {
    if (parameter.words.empty()) {
        std::array<char, 256> buffer{};
        word.copy(buffer.data(), buffer.size() - 1);
        const bool is_entered = ImGui::InputText("##word", buffer.data(), buffer.size(),
                                                 ImGuiInputTextFlags_EnterReturnsTrue);
        word = buffer.data();
        return is_entered;
    }
    bool is_picked = false;
    if (ImGui::BeginCombo("##word", word.c_str())) {
        for (const std::string_view choice : parameter.words) {
            if (ImGui::Selectable(std::string(choice).c_str(), choice == word)) {
                word = choice;
                is_picked = true;
            }
        }
        ImGui::EndCombo();
    }
    return is_picked;
}

bool edit_value(Value& value, const Parameter& parameter, Interpolation how) {
    const ParameterInfo& info = parameter.info;
    return std::visit(
        [&]<class T>(T& held) {
            if constexpr (std::is_same_v<T, bool>) {
                return ImGui::Checkbox("##truth", &held);
            } else if constexpr (std::is_same_v<T, int>) {
                return ImGui::DragInt(
                    "##whole", &held, maximum(0.005F * absolute(to_float(held)), 0.05F),
                    to_int(static_cast<float>(info.lowest)),
                    to_int(static_cast<float>(info.highest)), "%d", ImGuiSliderFlags_AlwaysClamp);
            } else if constexpr (std::is_same_v<T, float> || detail::Compound<T>) {
                return edit_numbers("##numbers", held, info);
            } else if constexpr (std::is_same_v<T, std::string>) {
                return edit_word(held, parameter);
            } else if constexpr (requires { held.keys(); }) {
                return edit_curve(held, info, how);
            } else {
                return edit_word(held.name, parameter);
            }
        },
        value);
}

bool takes_a_row_of_its_own(const Value& value) {
    return std::visit(
        []<class T>(const T& held) {
            if constexpr (requires { held.keys(); }) {
                return !held.empty();
            } else {
                return std::is_same_v<T, Rgba>;
            }
        },
        value);
}

void show_label(const Parameter& parameter, bool is_edited) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(is_edited ? ImVec4{1, 0.75F, 0.3F, 1} : ImVec4{0.85F, 0.85F, 0.85F, 1}, "%s",
                       parameter.name.c_str());
    if (ImGui::IsItemHovered()) {
        const ParameterInfo& info = parameter.info;
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(360);
        ImGui::TextUnformatted(
            displayable(
                detail::concat(parameter.name,
                               info.unit.empty() ? "" : detail::concat(" (", info.unit, ")"), "\n",
                               info.help))
                .c_str());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

} // namespace

void Controls::show(Workbench& bench) {
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##filter", "find an attribute", filter_.data(), filter_.size());
    ImGui::BeginChild("sections");
    for (Description& system : bench.systems()) {
        ImGui::PushID(system.name.c_str());
        ImGui::Spacing();
        ImGui::BeginDisabled(!bench.is_in_this_file(system.name));
        for (const detail::Section& section : sections_of(system, detail::types_in(nullptr))) {
            show_section(bench, system.name, section);
        }
        ImGui::EndDisabled();
        ImGui::PopID();
    }
    ImGui::EndChild();
    is_in_gesture_ = is_in_gesture_ && ImGui::IsAnyItemActive();
    if (std::exchange(has_edited_, false)) {
        bench.rebuild();
    }
}

void Controls::show_section(Workbench& bench, const std::string& system,
                            const detail::Section& section) {
    const std::string_view filter = filter_.data();
    const auto is_shown = [&](const Parameter& one) {
        return !one.is_shorthand && one.name.find(filter) != std::string::npos;
    };
    const bool is_system = section.kind == "particle_system";
    if (!is_system && std::ranges::none_of(section.parameters, is_shown)) {
        return;
    }
    const std::string title =
        detail::concat(is_system ? "" : detail::concat(section.kind, " "), section.name, "##",
                       section.index, filter.empty() ? "" : "found");
    ImGui::PushStyleColor(ImGuiCol_Header,
                          is_system ? IM_COL32(40, 85, 140, 255) : IM_COL32(50, 54, 64, 255));
    const bool is_open =
        ImGui::CollapsingHeader(title.c_str(), filter.empty() ? 0 : ImGuiTreeNodeFlags_DefaultOpen);
    ImGui::PopStyleColor();
    if (!is_open) {
        return;
    }
    ImGui::PushID(title.c_str());
    if (section.name == "ColourInterpolator" && filter.empty()) {
        show_stages(bench, system, section);
    }
    const bool is_smooth = std::ranges::any_of(section.parameters, [](const Parameter& one) {
        return !one.words.empty() && to_string(one.value) == "smooth";
    });
    for (const Parameter& parameter : section.parameters) {
        if (!is_shown(parameter)) {
            continue;
        }
        ImGui::PushID(parameter.name.c_str());
        show_label(parameter, bench.is_edited(system, section, parameter));
        if (!takes_a_row_of_its_own(parameter.value)) {
            ImGui::SameLine(maximum(label_width, ImGui::GetItemRectSize().x + 8));
        }
        ImGui::SetNextItemWidth(-1);
        if (const auto bound = std::ranges::find(section.bindings, parameter.name, &Binding::name);
            bound != section.bindings.end()) {
            ImGui::TextWrapped("= %s", displayable(bound->expression).c_str());
        } else if (section.name == "Code") {
            ImGui::TextWrapped("%s", displayable(to_string(parameter.value)).c_str());
        } else if (Value value = parameter.value;
                   edit_value(value, parameter,
                              is_smooth ? Interpolation::smooth : Interpolation::linear)) {
            commit(bench, system, section, parameter, std::move(value));
        }
        ImGui::PopID();
    }
    ImGui::PopID();
}

/// OGRE's ramp is six pairs of a time and a colour; those after the first to reach 1 are unused.
void Controls::show_stages(Workbench& bench, const std::string& system,
                           const detail::Section& section) {
    const std::span<const Parameter> words = section.parameters;
    std::vector<Key<Rgba>> keys;
    for (std::size_t at = 0; at < words.size() && (keys.empty() || keys.back().time < 1); at += 2) {
        keys.push_back({std::get<float>(words[at].value), std::get<Rgba>(words[at + 1].value)});
    }
    Curve<Rgba> ramp(keys);
    if (!edit_curve(ramp, {.key_times = {0, 1}}, Interpolation::linear) || ramp.empty() ||
        2 * ramp.keys().size() > words.size()) {
        return;
    }
    for (std::size_t at = 0; at < words.size() && at / 2 <= ramp.keys().size(); at += 2) {
        const Key<Rgba> key = at / 2 < ramp.keys().size() ? ramp.keys()[at / 2]
                                                          : Key<Rgba>{1, ramp.keys().back().value};
        if (at / 2 < ramp.keys().size() || ramp.keys().back().time < 1) {
            commit(bench, system, section, words[at], key.time);
            commit(bench, system, section, words[at + 1], key.value);
        }
    }
}

void Controls::commit(Workbench& bench, const std::string& system, const detail::Section& section,
                      const Parameter& parameter, Value value) {
    if (value != parameter.value) {
        bench.edit(system, section, parameter, std::move(value),
                   !std::exchange(is_in_gesture_, true));
        has_edited_ = true;
    }
}

} // namespace mote::tool
