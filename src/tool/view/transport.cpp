#include "tool/view/transport.hpp"

#include "tool/view/theme.hpp"
#include "tool/view/widgets.hpp"

#include <fmt/core.h>

namespace mote::tool {

void Transport::play() {
    // A slow frame plays no more than a tenth of a second, so that the window keeps up.
    owed_ = is_playing && !is_scrubbing_
                ? owed_ + minimum(ImGui::GetIO().DeltaTime, 0.1F) * speed_ * rate_
                : 0;
    for (int steps = 0; owed_ >= 1; owed_ = ++steps < 100 ? owed_ - 1 : 0) {
        if (timeline_.has_finished() && loops_) {
            timeline_.restart();
        }
        timeline_.advance();
    }
}

void Transport::step_by(int steps) {
    is_playing = false;
    timeline_.go_to(static_cast<std::size_t>(
        std::max<std::int64_t>(static_cast<std::int64_t>(timeline_.step()) + steps, 0)));
}

void Transport::show() {
    is_playing = is_playing != ImGui::Button(is_playing ? "Pause###play" : "Play###play", {52, 0});
    for (const int steps : {-1, 1}) {
        ImGui::SameLine();
        if (ImGui::ArrowButton(steps < 0 ? "back" : "forward",
                               steps < 0 ? ImGuiDir_Left : ImGuiDir_Right)) {
            step_by(steps);
        }
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-112);
    auto step = static_cast<int>(timeline_.step());
    if (ImGui::SliderInt("##time", &step, 0, static_cast<int>(timeline_.length()),
                         fmt::format("{:.2f} s", timeline_.time()).c_str(),
                         ImGuiSliderFlags_NoInput)) {
        timeline_.go_to(static_cast<std::size_t>(step));
    }
    is_scrubbing_ = ImGui::IsItemActive();
    ImGui::SameLine();
    ImGui::SetNextItemWidth(58);
    ImGui::DragFloat("##speed", &speed_, 0.01F, 0.05F, 4, "x %.2f", ImGuiSliderFlags_AlwaysClamp);
    hint("The speed of play.");
    ImGui::SameLine();
    loops_ = loops_ != lit_button("Loop", loops_, accent_colour);
    hint("Start again when the effect has finished.");
}

} // namespace mote::tool
