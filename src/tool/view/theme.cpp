#include "tool/view/theme.hpp"

#include <initializer_list>

namespace mote::tool {

ImU32 colour_of_kind(std::string_view kind) {
    return kind == "emitter"           ? IM_COL32(110, 230, 140, 255)
           : kind == "affector"        ? IM_COL32(90, 190, 255, 255)
           : kind == "member"          ? IM_COL32(240, 170, 120, 255)
           : kind == "particle_system" ? IM_COL32(230, 230, 235, 255)
                                       : parameter_colour;
}

void apply_theme() {
    ImGui::StyleColorsDark();
    ImGuiStyle& style = ImGui::GetStyle();
    style.FrameRounding = style.GrabRounding = 3;
    style.PopupRounding = 5;
    style.WindowBorderSize = 0;
    style.WindowPadding = {10, 8};
    style.FramePadding = {6, 4};
    style.ItemSpacing = {6, 4};
    style.ScrollbarSize = 10;
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 colour) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
        }
    };
    paint({ImGuiCol_Text}, IM_COL32(224, 226, 232, 255));
    paint({ImGuiCol_TextDisabled}, IM_COL32(134, 139, 152, 255));
    paint({ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg}, IM_COL32(31, 33, 39, 255));
    paint({ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, IM_COL32(38, 41, 49, 255));
    paint({ImGuiCol_FrameBg}, IM_COL32(19, 20, 25, 255));
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, IM_COL32(44, 50, 64, 255));
    paint({ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border}, IM_COL32(54, 58, 70, 255));
    paint({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered}, IM_COL32(68, 78, 102, 255));
    paint({ImGuiCol_Header}, IM_COL32(44, 78, 126, 255));
    paint({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab}, accent_colour);
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive}, IM_COL32(120, 180, 255, 255));
    paint({ImGuiCol_ModalWindowDimBg}, IM_COL32(0, 0, 0, 140));
}

} // namespace mote::tool
