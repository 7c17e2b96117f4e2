#include "tool/view/widgets.hpp"

#include "core/text.hpp"

namespace mote::tool {

std::string displayable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const char32_t character = detail::take_character(text);
        detail::append_utf8(shown, character == U'−' ? U'-' : character);
    }
    return shown;
}

void heading(const char* text) {
    ImGui::Spacing();
    ImGui::TextDisabled("%s", text);
    ImGui::Separator();
}

void coloured_text(ImU32 colour, std::string_view text) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextWrapped("%s", displayable(text).c_str());
    ImGui::PopStyleColor();
}

void faint_text(std::string_view text) {
    coloured_text(ImGui::GetColorU32(ImGuiCol_TextDisabled), text);
}

void hint(std::string_view text) {
    if (!text.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) &&
        !ImGui::IsAnyMouseDown()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(360);
        ImGui::TextUnformatted(displayable(text).c_str());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool button_if(bool is_enabled, const char* label) {
    ImGui::BeginDisabled(!is_enabled);
    const bool is_pressed = ImGui::Button(label);
    ImGui::EndDisabled();
    return is_pressed;
}

bool lit_button(const char* label, bool is_on, ImU32 colour, ImVec2 size) {
    ImGui::PushStyleColor(ImGuiCol_Button, is_on ? colour : ImGui::GetColorU32(ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          is_on ? colour : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    const bool is_pressed = ImGui::Button(label, size);
    ImGui::PopStyleColor(2);
    return is_pressed;
}

bool begin_popup_below(const char* name, bool opens) {
    if (opens) {
        ImGui::OpenPopup(name);
    }
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + 4});
    return ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove);
}

bool edit_text(const char* label, std::string& text, const char* placeholder,
               ImGuiInputTextFlags flags, int lines) {
    const auto grow = [](ImGuiInputTextCallbackData* data) {
        auto& held = *static_cast<std::string*>(data->UserData);
        held.resize(static_cast<std::size_t>(data->BufTextLen));
        data->Buf = held.data();
        return 0;
    };
    flags |= ImGuiInputTextFlags_CallbackResize;
    const float height = ImGui::GetTextLineHeight() * static_cast<float>(lines) +
                         2 * ImGui::GetStyle().FramePadding.y;
    return lines == 0 ? ImGui::InputTextWithHint(label, placeholder, text.data(), text.size() + 1,
                                                 flags, grow, &text)
                      : ImGui::InputTextMultiline(label, text.data(), text.size() + 1, {-1, height},
                                                  flags, grow, &text);
}

bool matches_filter(std::string_view name, std::string_view filter) {
    return detail::lower_case(name).find(detail::lower_case(filter)) != std::string::npos;
}

} // namespace mote::tool
