#include "tool/view/block_list.hpp"

#include "core/text.hpp"
#include "runtime/description/problem.hpp"
#include "tool/view/theme.hpp"
#include "tool/view/widgets.hpp"

namespace mote::tool {

namespace {

/// What tells the block from others of its type.
std::string detail_of(const ShownBlock& block) {
    const std::string& kind = block.address.kind;
    if (kind != "emitter" && kind != "affector") {
        return kind;
    }
    const std::string own =
        block.value_or("name", block.value_or("system", block.value_or<std::string>("shape", "")));
    return !own.empty() ? own : block.is_inherited ? "inherited" : kind == "emitter" ? kind : "";
}

void toggle(std::set<std::string>& names, const std::string& name) {
    if (names.erase(name) == 0) {
        names.insert(name);
    }
}

} // namespace

void BlockList::show() {
    const auto systems = commands_.bench.systems();
    const std::set<std::string> hidden = muting_.hidden_in(commands_.bench.effect());
    ImGui::PushStyleVar(ImGuiStyleVar_SelectableTextAlign, ImVec2{0, 0.5F});
    for (const ShownSystem& system : *systems) {
        ImGui::PushID(system.description.name.c_str());
        if (show_system_row(system, hidden.contains(system.description.name),
                            systems->size() > 1)) {
            for (const std::string_view kind : std::span(detail::block_kinds).subspan(1)) {
                for (const ShownBlock& block : system.blocks) {
                    if (block.address.kind == kind) {
                        show_block_row(system, block);
                    }
                }
            }
        }
        ImGui::Spacing();
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
}

bool BlockList::show_system_row(const ShownSystem& system, bool is_hidden, bool has_others) {
    const std::string& name = system.description.name;
    const float side = ImGui::GetFrameHeight();
    ImGuiStorage& memory = *ImGui::GetStateStorage();
    const ImGuiID folded = ImGui::GetID("folded");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{2, 4});
    if (ImGui::ArrowButton("fold", memory.GetBool(folded) ? ImGuiDir_Right : ImGuiDir_Down)) {
        memory.SetBool(folded, !memory.GetBool(folded));
    }
    ImGui::SameLine();
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, ImVec2{0, 0.5F});
    ImGui::PushStyleColor(ImGuiCol_Text,
                          ImGui::GetColorU32(is_hidden ? ImGuiCol_TextDisabled : ImGuiCol_Text));
    if (lit_button(detail::concat(name, "###system").c_str(),
                   commands_.selected == BlockAddress{name}, accent_colour,
                   {-(has_others ? 3.0F : 1.0F) * (side + 2), 0})) {
        commands_.selected = {name};
    }
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    if (ImGui::BeginPopupContextItem("system")) {
        if (ImGui::MenuItem("Remove this system from the script", nullptr, false,
                            system.is_editable)) {
            commands_.remove({name});
        }
        ImGui::EndPopup();
    }
    if (has_others) {
        ImGui::SameLine();
        if (lit_button("M", muting_.muted.contains(name), IM_COL32(200, 70, 60, 255), {side, 0})) {
            toggle(muting_.muted, name);
        }
        hint("Mute: hide this system. The script does not change.");
        ImGui::SameLine();
        if (lit_button("S", muting_.soloed.contains(name), IM_COL32(190, 140, 30, 255),
                       {side, 0})) {
            toggle(muting_.soloed, name);
        }
        hint("Solo: show only the systems that have this on.");
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(!system.is_editable);
    if (ImGui::Button("+", {side, 0})) {
        ImGui::OpenPopup("add");
    }
    ImGui::EndDisabled();
    ImGui::PopStyleVar();
    hint("Add an emitter, an affector or another block.");
    if (ImGui::BeginPopup("add")) {
        add_menu_.show(name);
        ImGui::EndPopup();
    }
    return !memory.GetBool(folded);
}

void BlockList::show_block_row(const ShownSystem& system, const ShownBlock& block) {
    ImGui::PushID(detail::concat(block.address.kind, block.address.index).c_str());
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + 3);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{1, 1});
    ImGui::PushStyleColor(ImGuiCol_CheckMark, colour_of_kind(block.address.kind));
    ImGui::BeginDisabled(!system.is_editable);
    if (bool is_on = !block.is_off; ImGui::Checkbox("##on", &is_on)) {
        commands_.switch_on(block.address, is_on);
    }
    ImGui::EndDisabled();
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    ImGui::SameLine(0, 11);

    const bool has_draft =
        std::ranges::count(commands_.drafts, block.address, &CodeDraft::address) != 0;
    ImGui::PushStyleColor(ImGuiCol_Text,
                          has_draft                ? error_colour
                          : !block.section         ? ImGui::GetColorU32(ImGuiCol_TextDisabled)
                          : !block.unsaved.empty() ? unsaved_colour
                                                   : ImGui::GetColorU32(ImGuiCol_Text));
    if (ImGui::Selectable(detail::concat(block.name, "###block").c_str(),
                          commands_.selected == block.address)) {
        commands_.selected = block.address;
    }
    ImGui::PopStyleColor();
    const std::string note = block.is_off ? "off" : displayable(detail_of(block));
    const Vec2 low = from_imgui(ImGui::GetItemRectMin());
    const float note_start = ImGui::GetItemRectMax().x - ImGui::CalcTextSize(note.c_str()).x - 8;
    if (note_start > low.x + ImGui::CalcTextSize(block.name.c_str()).x + 10) {
        ImGui::GetWindowDrawList()->AddText(
            {note_start, low.y + 2}, ImGui::GetColorU32(ImGuiCol_TextDisabled), note.c_str());
    }
    if (system.is_editable) {
        follow_drag(block);
        show_block_menu(system, block);
    }
    ImGui::PopID();
}

void BlockList::follow_drag(const ShownBlock& block) {
    if (ImGui::BeginDragDropSource()) {
        dragged_ = block.address;
        ImGui::SetDragDropPayload("block", nullptr, 0);
        ImGui::TextUnformatted(block.name.c_str());
        ImGui::EndDragDropSource();
    }
    if (dragged_.system == block.address.system && dragged_.kind == block.address.kind &&
        ImGui::BeginDragDropTarget()) {
        if (ImGui::AcceptDragDropPayload("block") != nullptr) {
            commands_.move(dragged_, block.address.index);
        }
        ImGui::EndDragDropTarget();
    }
}

void BlockList::show_block_menu(const ShownSystem& system, const ShownBlock& block) {
    if (!ImGui::BeginPopupContextItem("menu")) {
        return;
    }
    const BlockAddress& address = block.address;
    const bool is_own = !block.is_inherited;
    const bool is_last =
        find_block({&system, 1}, {address.system, address.kind, address.index + 1}) == nullptr;
    if (ImGui::MenuItem("Move up", nullptr, false, is_own && address.index != 0)) {
        commands_.move(address, address.index - 1);
    }
    if (ImGui::MenuItem("Move down", nullptr, false, is_own && !is_last)) {
        commands_.move(address, address.index + 1);
    }
    if (ImGui::MenuItem("Duplicate", nullptr, false,
                        is_own && (address.kind == "emitter" || address.kind == "affector" ||
                                   address.kind == "member"))) {
        commands_.duplicate(address);
    }
    if (ImGui::MenuItem("Remove", "Delete", false, is_own)) {
        commands_.remove(address);
    }
    if (!is_own) {
        ImGui::TextDisabled("It comes from a base. You can switch it off.");
    }
    ImGui::EndPopup();
}

} // namespace mote::tool
