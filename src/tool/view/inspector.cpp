#include "tool/view/inspector.hpp"

#include "core/text.hpp"
#include "tool/view/attribute_groups.hpp"
#include "tool/view/theme.hpp"
#include "tool/view/widgets.hpp"

namespace mote::tool {

namespace {

std::string_view help_for(const ShownBlock& block) {
    const std::string& kind = block.address.kind;
    const detail::Types types = detail::types_in(nullptr);
    const BehaviourType* type = kind == "emitter" ? detail::find_type(types.emitters, block.name)
                                : kind == "affector"
                                    ? detail::find_type(types.affectors, block.name)
                                    : nullptr;
    return type != nullptr ? type->help : help_for_kind(kind);
}

void push_id_of(const BlockAddress& address) {
    ImGui::PushID(detail::concat(address.system, " ", address.kind, " ", address.index).c_str());
}

} // namespace

void Inspector::show() {
    if (std::exchange(last_selected_, commands_.selected) != commands_.selected) {
        filter_.clear();
        rows_.follow_selection(find_block(*commands_.bench.systems(), commands_.selected));
    }
    ImGui::SetNextItemWidth(-1);
    edit_text("##filter", filter_, "find an attribute in any block");
    const auto systems = commands_.bench.systems();
    const ShownBlock* block = find_block(*systems, commands_.selected);
    push_id_of(commands_.selected);
    ImGui::BeginChild("attributes");
    if (!filter_.empty()) {
        show_found(*systems);
    } else if (block != nullptr) {
        const ShownSystem& system = *find_system(*systems, block->address.system);
        const bool is_in_use = ImGui::IsAnyItemActive() ||
                               ImGui::IsWindowHovered(ImGuiHoveredFlags_RootAndChildWindows |
                                                      ImGuiHoveredFlags_AllowWhenBlockedByPopup);
        if (!is_in_use || settled_.address != block->address) {
            settled_ = static_cast<const ScriptBlock&>(*block);
        }
        show_title(system, *block);
        ImGui::BeginDisabled(!system.is_editable);
        show_groups(system, *block);
        ImGui::EndDisabled();
    }
    ImGui::EndChild();
    ImGui::PopID();
}

void Inspector::show_found(std::span<const ShownSystem> systems) {
    bool has_found = false;
    for (const ShownSystem& system : systems) {
        ImGui::BeginDisabled(!system.is_editable);
        for (const ShownBlock& block : system.blocks) {
            push_id_of(block.address);
            bool has_title = false;
            for (const Parameter& parameter : block.parameters) {
                const std::vector<std::string> relatives = block.relatives_of(parameter.name);
                const auto matches = [&](const std::string& name) {
                    return matches_filter(name, filter_);
                };
                if (relatives.size() == 1 ||
                    !(matches(parameter.name) || std::ranges::any_of(relatives, matches))) {
                    continue;
                }
                if (!std::exchange(has_title, true)) {
                    ImGui::Spacing();
                    coloured_text(colour_of_kind(block.address.kind),
                                  block.address.is_system()
                                      ? block.name
                                      : detail::concat(block.name, " in ", block.address.system));
                    ImGui::Separator();
                }
                rows_.show(system, block, parameter);
                has_found = true;
            }
            ImGui::PopID();
        }
        ImGui::EndDisabled();
    }
    if (!has_found) {
        faint_text("No block of this effect has such an attribute.");
    }
}

void Inspector::show_title(const ShownSystem& system, const ShownBlock& block) {
    ImGui::Spacing();
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", block.address.is_system() ? "system" : block.address.kind.c_str());
    ImGui::SameLine();
    if (block.address.kind == "emitter" && block.section && system.is_editable) {
        ImGui::SetNextItemWidth(-1);
        if (ImGui::BeginCombo("##shape", block.name.c_str(), ImGuiComboFlags_HeightLarge)) {
            meshes_ =
                ImGui::IsWindowAppearing() ? list_files(commands_.bench, FileKind::mesh) : meshes_;
            for (const BehaviourType& type : detail::types_in(nullptr).emitters) {
                const bool lacks_file = !required_attribute(type.name).empty() && meshes_.empty();
                if (ImGui::Selectable(std::string(type.name).c_str(), type.name == block.name,
                                      lacks_file ? ImGuiSelectableFlags_Disabled : 0) &&
                    type.name != block.name) {
                    commands_.set_shape(block.address,
                                        new_behaviour("emitter", type.name,
                                                      meshes_.empty() ? "" : meshes_.front()));
                }
                hint(type.help);
            }
            ImGui::EndCombo();
        }
    } else if (system.is_editable && block.section && block.address.kind != "affector" &&
               block.address.kind != "member") {
        ImGui::SetNextItemWidth(-1);
        if (std::string name = block.name;
            edit_text("##name", name, "", ImGuiInputTextFlags_EnterReturnsTrue)) {
            commands_.rename(block.address, name);
        }
        hint("To rename it, type a name and press Enter.");
    } else {
        coloured_text(colour_of_kind(block.address.kind), block.name);
    }
    if (const std::string_view help = help_for(block); !help.empty()) {
        faint_text(help);
    }
    if (!system.is_editable) {
        coloured_text(warning_colour,
                      commands_.bench.is_in_this_file(system.description.name)
                          ? "The script has an error, so this is its last good version."
                          : "This system is in another file. Open that file to change it.");
    } else if (!block.section) {
        coloured_text(warning_colour, block.is_off
                                          ? "This block is switched off."
                                          : "This block is left out; the warning says why.");
    }
    ImGui::Spacing();
}

void Inspector::show_groups(const ShownSystem& system, const ShownBlock& block) {
    if (block.name == "ColourInterpolator" && block.address.kind == "affector" && block.section) {
        rows_.show_stages(block);
    }
    const auto show_rows = [&](const std::vector<const Parameter*>& parameters) {
        for (const Parameter* parameter : parameters) {
            rows_.show(system, block, *parameter);
        }
    };
    for (const AttributeGroup& group : groups_of(block, settled_)) {
        const std::string title(group.title);
        ImGui::PushID(title.c_str());
        ImGui::PushStyleColor(ImGuiCol_Header, IM_COL32(44, 47, 57, 255));
        const bool is_open =
            title.empty() ||
            ImGui::CollapsingHeader(title.c_str(),
                                    group.common.empty() ? 0 : ImGuiTreeNodeFlags_DefaultOpen);
        ImGui::PopStyleColor();
        if (is_open) {
            show_rows(group.common);
            bool shows_rare = group.rare.empty() || (group.common.empty() && !title.empty());
            if (!shows_rare) {
                ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
                shows_rare = ImGui::TreeNodeEx(
                    "rare", ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth,
                    "%zu more", group.rare.size());
                ImGui::PopStyleColor();
            }
            if (shows_rare) {
                show_rows(group.rare);
            }
            ImGui::Spacing();
        }
        ImGui::PopID();
    }
}

} // namespace mote::tool
