// Small pieces of interface that several panels use.
#pragma once

#include <mote/core/vector.hpp>

#include <imgui.h>

#include <string>

namespace mote::tool {

inline ImVec2 to_imgui(Vec2 point) {
    return {point.x, point.y};
}

inline Vec2 from_imgui(ImVec2 point) {
    return {point.x, point.y};
}

/// As ImGui's font, which has only Latin-1, can show it.
std::string displayable(std::string_view text);

void heading(const char* text);
/// Wrapped at the window's edge.
void coloured_text(ImU32 colour, std::string_view text);
void faint_text(std::string_view text);
/// A tooltip for the last item.
void hint(std::string_view text);

bool button_if(bool is_enabled, const char* label);
/// A button that is lit while `is_on`. Says whether it was pressed.
bool lit_button(const char* label, bool is_on, ImU32 colour, ImVec2 size = {0, 0});
/// Call it straight after the button that opens the popup, which then appears under that button.
bool begin_popup_below(const char* name, bool opens);

/// A field for text of any length. With `lines` it has that many, and otherwise one.
bool edit_text(const char* label, std::string& text, const char* placeholder = "",
               ImGuiInputTextFlags flags = 0, int lines = 0);
/// Whether the name holds the filter, in any letter case.
bool matches_filter(std::string_view name, std::string_view filter);

} // namespace mote::tool
