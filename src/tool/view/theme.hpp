// The viewer's colours and spacing.
#pragma once

#include <imgui.h>

#include <string_view>

namespace mote::tool {

inline constexpr ImU32 accent_colour = IM_COL32(66, 135, 220, 255);
inline constexpr ImU32 unsaved_colour = IM_COL32(255, 190, 80, 255);
inline constexpr ImU32 warning_colour = IM_COL32(255, 204, 102, 255);
inline constexpr ImU32 error_colour = IM_COL32(255, 115, 102, 255);
inline constexpr ImU32 parameter_colour = IM_COL32(200, 150, 255, 255);

/// Of the blocks that have that keyword.
ImU32 colour_of_kind(std::string_view kind);

void apply_theme();

} // namespace mote::tool
