#include "tool/view/colour_editor.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>

namespace mote::tool {

namespace {

/// ImGui's picker holds values only up to 1, so it picks the colour divided by an intensity.
bool pick_colour(Rgba& colour, float& intensity) {
    const Rgba base = colour / Rgba{intensity, intensity, intensity, 1};
    auto picked = std::bit_cast<std::array<float, 4>>(base);
    const bool is_picked =
        ImGui::ColorPicker4("##base", picked.data(),
                            ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR |
                                ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions);
    const bool is_scaled = ImGui::DragFloat("##intensity", &intensity, 0.01F * intensity, 1, 1e10F,
                                            "intensity %.2f", ImGuiSliderFlags_AlwaysClamp);
    if (is_picked || is_scaled) {
        colour = std::bit_cast<Rgba>(picked) * Rgba{intensity, intensity, intensity, 1};
    }
    return is_picked || is_scaled;
}

} // namespace

float intensity_of(Rgba colour) {
    return std::max({colour.r, colour.g, colour.b, 1.0F});
}

bool edit_colour(const char* label, Rgba& colour) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    ImGui::PushID(label);
    ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - gap);
    auto channels = std::bit_cast<std::array<float, 4>>(colour);
    // The options menu is left out because its hexadecimal display also stops at 1.
    bool has_changed =
        ImGui::ColorEdit4("##channels", channels.data(),
                          ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR |
                              ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions);
    colour = std::bit_cast<Rgba>(channels);
    ImGui::SameLine(0, gap);

    // It is kept while the picker is open. Otherwise each darker pick would lower it again.
    ImGuiStorage& memory = *ImGui::GetStateStorage();
    const ImGuiID kept = ImGui::GetID("intensity");
    float intensity = intensity_of(colour);
    if (ImGui::ColorButton(
            "##swatch",
            {colour.r / intensity, colour.g / intensity, colour.b / intensity, colour.a},
            ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop)) {
        memory.SetFloat(kept, intensity);
        ImGui::OpenPopup("picker");
    }
    if (ImGui::BeginPopup("picker")) {
        intensity = memory.GetFloat(kept, 1);
        has_changed = pick_colour(colour, intensity) || has_changed;
        memory.SetFloat(kept, intensity);
        ImGui::EndPopup();
    }
    ImGui::PopID();
    return has_changed;
}

} // namespace mote::tool
