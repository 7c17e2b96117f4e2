#include "tool/view/scene_bar.hpp"

#include "tool/view/theme.hpp"
#include "tool/view/widgets.hpp"

#include <numbers>

namespace mote::tool {

namespace {

/// A button, and an arrow beside it that opens its settings. Says whether the button was pressed.
bool button_with_settings(const char* label, bool is_on, std::string_view help, const auto& fill) {
    ImGui::PushID(label);
    const bool is_pressed = lit_button(label, is_on, accent_colour);
    hint(help);
    ImGui::SameLine(0, 1);
    if (begin_popup_below("settings", ImGui::ArrowButton("open", ImGuiDir_Down))) {
        ImGui::PushItemWidth(170);
        fill();
        ImGui::PopItemWidth();
        ImGui::EndPopup();
    }
    ImGui::PopID();
    ImGui::SameLine(0, 10);
    return is_pressed;
}

void edit_light(Viewport& viewport) {
    constexpr float degrees = 180 / std::numbers::pi_v<float>;
    const Vec3 from = -viewport.light_direction;
    Orbit sun{.angles = Vec2{std::atan2(from.x, from.z), std::asin(clamp(from.y, -1.0F, 1.0F))} *
                        degrees};
    const bool has_turned = ImGui::SliderFloat("around", &sun.angles.x, -180, 180, "%.0f degrees");
    if (ImGui::SliderFloat("above", &sun.angles.y, -89, 89, "%.0f degrees") || has_turned) {
        viewport.light_direction = -sun.back();
    }
    constexpr ImGuiColorEditFlags bright = ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR;
    ImGui::SetNextItemWidth(220);
    ImGui::ColorEdit3("colour", &viewport.light_colour.x, bright);
    ImGui::SetNextItemWidth(220);
    ImGui::ColorEdit3("ambient", &viewport.ambient.x, bright);
    viewport.light_colour = clamp(viewport.light_colour, 0.0F, 1e4F);
    viewport.ambient = clamp(viewport.ambient, 0.0F, 1e4F);
    ImGui::Separator();
    ImGui::SliderFloat("bloom", &viewport.post.bloom, 0, 4,
                       viewport.post.bloom == 0 ? "off" : "%.2f", ImGuiSliderFlags_AlwaysClamp);
    ImGui::Checkbox("tone mapping", &viewport.post.tone_maps);
}

void edit_swing(TestScene& scene) {
    for (const auto& [label, swing] : {std::pair("to and fro", TestScene::Swing::to_and_fro),
                                       std::pair("in a circle", TestScene::Swing::circle)}) {
        scene.swing = ImGui::RadioButton(label, scene.swing == swing) ? swing : scene.swing;
    }
    ImGui::DragFloat("reach", &scene.swing_reach, 0.01F * scene.swing_reach, 0.01F, 1e6F,
                     "%.4g units", ImGuiSliderFlags_AlwaysClamp);
    ImGui::DragFloat("period", &scene.swing_period, 0.01F, 0.1F, 60, "%.2f s",
                     ImGuiSliderFlags_AlwaysClamp);
}

void edit_shown(Viewport& viewport) {
    ImGui::Checkbox("grid", &viewport.shows_grid);
    ImGui::Checkbox("emitters", &viewport.shows_emitters);
    ImGui::Checkbox("colliders and fields", &viewport.shows_colliders);
    ImGui::Checkbox("handles", &viewport.shows_handles);
    ImGui::Checkbox("bounds", &viewport.shows_bounds);
    ImGui::Checkbox("sort across systems", &viewport.sorts_across_instances);
    hint("Sort blended sprites among those of other systems and instances, as a game may choose "
         "to.");
    ImGui::ColorEdit3("background", &viewport.background.x, ImGuiColorEditFlags_NoInputs);
}

} // namespace

bool SceneBar::show(Viewport& viewport) {
    using Swing = TestScene::Swing;
    scene.has_floor ^= button_with_settings(
        "Floor", scene.has_floor,
        "A solid floor. A SceneCollider bounces off it, and soft particles fade against it.", [&] {
            ImGui::DragFloat("height", &scene.floor_height, viewport.orbit().distance / 2000, -1e9F,
                             1e9F, "%.4g units", ImGuiSliderFlags_AlwaysClamp);
        });
    viewport.shows_light ^= button_with_settings("Light", viewport.shows_light,
                                                 "Show the light as a ring that you can drag.",
                                                 [&] { edit_light(viewport); });
    if (button_with_settings("Swing", scene.swing != Swing::none, "Keep the source moving.",
                             [&] { edit_swing(scene); })) {
        scene.swing = scene.swing == Swing::none ? Swing::to_and_fro : Swing::none;
    }
    const bool bursts = button_with_settings(
        "Burst", false,
        "Spawn particles at once, as a game's call to burst does (B). They come from the selected "
        "emitter if it has a name, and otherwise from the first.",
        [&] {
            ImGui::DragInt("particles", &burst_count, 1, 1, 1'000'000, "%d",
                           ImGuiSliderFlags_AlwaysClamp);
        });
    if (begin_popup_below("shown", ImGui::Button("Show"))) {
        edit_shown(viewport);
        ImGui::EndPopup();
    }
    return bursts;
}

} // namespace mote::tool
