#include "tool/view/cost_table.hpp"

#include "tool/view/system_costs.hpp"
#include "tool/view/theme.hpp"
#include "tool/view/widgets.hpp"

#include <fmt/core.h>

namespace mote::tool {

namespace {

void number_cell(const std::string& text, std::string_view help, ImU32 colour) {
    ImGui::TableNextColumn();
    ImGui::SetCursorPosX(
        ImGui::GetCursorPosX() +
        maximum(ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(text.c_str()).x, 0.0F));
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopStyleColor();
    hint(help);
}

void cost_row(const std::string& label, const SystemCost& cost, double milliseconds) {
    const ImU32 plain = ImGui::GetColorU32(ImGuiCol_Text);
    ImGui::TableNextColumn();
    ImGui::TextUnformatted(displayable(label).c_str());
    hint(cost.name);
    number_cell(std::to_string(cost.live),
                cost.refused == 0
                    ? ""
                    : fmt::format("The quota has turned away {} particles.", cost.refused),
                cost.refused == 0 ? plain : warning_colour);
    number_cell(cost.is_on_gpu ? "GPU" : fmt::format("{:.3f}", milliseconds),
                cost.is_on_gpu ? "It is simulated on the GPU." : "", plain);
    number_cell(std::to_string(cost.draw_calls), "", plain);
}

} // namespace

float CostTable::height_for(std::size_t systems) {
    return to_float(static_cast<int>(std::min<std::size_t>(systems, 10)) + 3) *
               ImGui::GetTextLineHeightWithSpacing() +
           12;
}

void CostTable::show(const Timeline& timeline, const Viewport& viewport, double step) {
    const Effect& effect = timeline.effect();
    const std::vector<SystemCost> costs =
        costs_of(effect, timeline.world(), timeline.instances(), viewport.list());
    if (!costs.empty() && ImGui::GetTime() >= next_timing_) {
        const Description& system = effect.system(turn_++ % effect.system_count());
        const SystemCost& cost = *std::ranges::find(costs, system.name, &SystemCost::name);
        times_[system.name] =
            time_alone(system, cost.is_on_gpu ? 0 : cost.live, viewport.camera(), step);
        next_timing_ = ImGui::GetTime() + 0.2;
    }
    const WorldStats stats = timeline.world().stats();
    step_time_ += (stats.update_time * 1000 - step_time_) * 0.1;
    list_time_ += (viewport.list_time() * 1000 - list_time_) * 0.1;

    ImGui::Separator();
    if (ImGui::BeginTable("costs", 4)) {
        ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
        for (const float width : {49.0F, 42.0F, 35.0F}) {
            ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, width);
        }
        const ImU32 faint = ImGui::GetColorU32(ImGuiCol_TextDisabled);
        ImGui::TableNextColumn();
        ImGui::TextDisabled("Cost");
        number_cell("live", "Live particles. The number is amber if the quota has turned any away.",
                    faint);
        number_cell(
            "ms",
            "Milliseconds of the processor for one step and its draw list. The first row is "
            "measured. The systems share it in proportion to the time that each takes alone.",
            faint);
        number_cell("draws", "Draw calls. Several systems may share one.", faint);
        cost_row(
            "all",
            {"", stats.particles.live, stats.particles.dropped, viewport.list().batches().size()},
            step_time_ + list_time_);
        double sum = 1e-12;
        for (const SystemCost& cost : costs) {
            sum += times_[cost.name];
        }
        for (const SystemCost& cost : costs) {
            cost_row(cost.name.substr(cost.name.rfind('/') + 1), cost,
                     (step_time_ + list_time_) * times_[cost.name] / sum);
        }
        ImGui::EndTable();
    }
    ImGui::TextDisabled("%s", fmt::format("{} KB, {:.0f} frames/s", stats.allocated_bytes / 1024,
                                          ImGui::GetIO().Framerate)
                                  .c_str());
    hint(fmt::format("emitted {}\nrefused {}\nstep    {:.3f} ms\nlist    {:.3f} ms",
                     stats.particles.emitted, stats.particles.dropped, step_time_, list_time_));
}

} // namespace mote::tool
