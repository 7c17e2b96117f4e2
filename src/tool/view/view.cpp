// The viewer's panels, keys and loop.
#include "tool/console.hpp"
#include "tool/view/controls.hpp"
#include "tool/view/viewport.hpp"
#include "tool/view/window.hpp"

#include <fmt/core.h>
#include <imgui.h>

namespace mote::tool {

namespace {

constexpr float left_width = 230;
constexpr float right_width = 390;
constexpr float bottom_height = 36;
const ImVec4 error_colour{1, 0.45F, 0.4F, 1};
const ImVec4 warning_colour{1, 0.8F, 0.4F, 1};

void panel(const char* name, ImVec2 corner, ImVec2 size, const auto& fill) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    fill();
    ImGui::End();
}

void heading(const char* text) {
    ImGui::Spacing();
    ImGui::TextDisabled("%s", text);
    ImGui::Separator();
}

class Viewer {
public:
    explicit Viewer(const Options& options)
        : options_(options), bench_(options),
          window_(static_cast<int>(options.width), static_cast<int>(options.height)),
          timeline_(options), viewport_(options) {}

    void run() {
        while (!has_ended_) {
            is_closing_ = !window_.begin_frame() || is_closing_;
            follow_keys();
            if (ImGui::GetTime() >= next_poll_) {
                bench_.poll();
                next_poll_ = ImGui::GetTime() + 0.2;
            }
            const auto [width, height] = ImGui::GetIO().DisplaySize;
            const float middle_width = width - left_width - right_width;
            panel("systems", {0, 0}, {left_width, height}, [&] { show_left(); });
            panel("controls", {width - right_width, 0}, {right_width, height},
                  [&] { show_right(); });
            panel("timeline", {left_width, height - bottom_height}, {middle_width, bottom_height},
                  [&] { show_timeline(); });
            if (!bench_.library().diagnostics().empty() || !bench_.problem().empty()) {
                ImGui::SetNextWindowSizeConstraints({middle_width, 0}, {middle_width, height / 3});
                panel("problems", {left_width, 0}, {middle_width, 0}, [&] { show_problems(); });
            }
            show_closing();
            play();
            viewport_.show(timeline_, {left_width, 0}, {middle_width, height - bottom_height});
            if (std::exchange(needs_framing_, false)) {
                viewport_.frame(timeline_.effect());
            }
            window_.set_title(title());
            window_.end_frame();
        }
    }

private:
    void play() {
        if (bench_.effect() != timeline_.effect()) {
            needs_framing_ = needs_framing_ || bench_.effect().description().name !=
                                                   timeline_.effect().description().name;
            timeline_.set_effect(bench_.effect());
        }
        // A slow frame plays no more than a tenth of a second, so that the window keeps up.
        owed_ = is_playing_ && !is_scrubbing_
                    ? owed_ + minimum(ImGui::GetIO().DeltaTime, 0.1F) * speed_ * options_.fps
                    : 0;
        for (int steps = 0; owed_ >= 1; owed_ = ++steps < 100 ? owed_ - 1 : 0) {
            if (timeline_.has_finished() && loops_) {
                timeline_.go_to(0);
            }
            timeline_.advance();
        }
    }

    void step_by(int steps) {
        is_playing_ = false;
        timeline_.go_to(static_cast<std::size_t>(
            std::max<std::int64_t>(static_cast<std::int64_t>(timeline_.step()) + steps, 0)));
    }

    void choose_by(std::ptrdiff_t places) {
        const std::span<const LibraryEntry> all = bench_.library().systems();
        const std::ptrdiff_t place =
            std::ranges::find(all, bench_.chosen(), &LibraryEntry::name) - all.begin() + places;
        if (place >= 0 && place < std::ssize(all)) {
            bench_.choose(all[static_cast<std::size_t>(place)].name);
        }
    }

    void follow_keys() {
        const auto pressed = [&](SDL_Scancode key, bool with_control = false) {
            const KeyPress& press = window_.key_press();
            const bool repeats = key == SDL_SCANCODE_LEFT || key == SDL_SCANCODE_RIGHT;
            return press.key == key && press.has_control == with_control &&
                   (repeats || !press.is_repeat) && !ImGui::GetIO().WantTextInput;
        };
        is_playing_ = is_playing_ != pressed(SDL_SCANCODE_SPACE);
        needs_framing_ = needs_framing_ || pressed(SDL_SCANCODE_F);
        is_closing_ = is_closing_ || pressed(SDL_SCANCODE_Q, true);
        if (pressed(SDL_SCANCODE_LEFT) || pressed(SDL_SCANCODE_RIGHT)) {
            step_by(pressed(SDL_SCANCODE_LEFT) ? -1 : 1);
        } else if (pressed(SDL_SCANCODE_UP) || pressed(SDL_SCANCODE_DOWN)) {
            choose_by(pressed(SDL_SCANCODE_UP) ? -1 : 1);
        } else if (pressed(SDL_SCANCODE_HOME)) {
            timeline_.go_to(0);
        } else if (pressed(SDL_SCANCODE_S, true)) {
            bench_.save();
        } else if (pressed(SDL_SCANCODE_Z, true)) {
            bench_.undo();
        }
    }

    void show_left() {
        heading("Systems");
        const std::span<const LibraryEntry> all = bench_.library().systems();
        std::string picked;
        ImGui::BeginChild("list",
                          {0, static_cast<float>(std::clamp<std::size_t>(all.size(), 1, 12)) *
                                  ImGui::GetTextLineHeightWithSpacing()});
        for (const LibraryEntry& entry : all) {
            if (ImGui::Selectable(entry.name.c_str(), entry.name == bench_.chosen(),
                                  entry.effect ? 0 : ImGuiSelectableFlags_Disabled)) {
                picked = entry.name;
            }
        }
        ImGui::EndChild();
        if (!picked.empty()) {
            bench_.choose(picked);
        }
        show_counts();
        show_parameters();

        heading("Show");
        ImGui::Checkbox("grid", &viewport_.shows_grid);
        ImGui::SameLine(110);
        ImGui::Checkbox("emitters", &viewport_.shows_emitters);
        ImGui::Checkbox("bounds", &viewport_.shows_bounds);
        ImGui::SameLine(110);
        ImGui::Checkbox("colliders", &viewport_.shows_colliders);
        ImGui::ColorEdit3("background", &viewport_.background.x, ImGuiColorEditFlags_NoInputs);
        heading("Play");
        ImGui::SliderFloat("speed", &speed_, 0.05F, 4, "%.2f",
                           ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
        ImGui::Checkbox("again when finished", &loops_);
        heading("Mouse and keys");
        ImGui::TextDisabled("drag        orbit\nright drag  pan\nwheel       zoom\ndrag ring   "
                            "move the source\nspace       play or pause\n"
                            "left right  step\nup down     other systems\nhome        to the "
                            "start\nF           frame the effect\n"
                            "ctrl+Z      undo\nctrl+S      save");
    }

    void show_counts() {
        const WorldStats stats = timeline_.world().stats();
        const auto steadied = [](double& shown, double seconds) {
            return shown += (seconds * 1000 - shown) * 0.1;
        };
        heading("Now");
        ImGui::TextUnformatted(
            fmt::format("live     {}\nemitted  {}\nrefused  {}\nbatches  {}\nmemory   {} KB\nstep  "
                        "   {:.3f} ms\nlist     {:.3f} ms\nframe    {:.1f} ms",
                        stats.particles.live, stats.particles.emitted, stats.particles.dropped,
                        viewport_.list().batches().size(), stats.allocated_bytes / 1024,
                        steadied(step_time_, stats.update_time),
                        steadied(list_time_, viewport_.list_time()),
                        1000 / ImGui::GetIO().Framerate)
                .c_str());
    }

    /// A slider covers the keys that its parameter has in any of the systems. With none, it has no
    /// ends.
    void show_parameters() {
        std::map<std::string, std::pair<Floats, Range>> sliders;
        for (const Description& system : bench_.systems()) {
            for (const NamedParameter& one : system.parameters) {
                Range& range =
                    sliders.try_emplace(one.name, one.initial_value(), Range{one.initial})
                        .first->second.second;
                const auto cover = [&](const auto&... curves) {
                    (std::ranges::for_each(curves.keys(),
                                           [&](const auto& key) {
                                               range = {minimum(key.time, range.min),
                                                        maximum(key.time, range.max)};
                                           }),
                     ...);
                };
                cover(one.rate, one.speed, one.size, one.life, one.colour, one.tint);
            }
        }
        if (!sliders.empty()) {
            heading("Parameters");
        }
        for (auto& [name, slider] : sliders) {
            auto& [value, range] = slider;
            const auto set = timeline_.input.parameters.find(name);
            value = set != timeline_.input.parameters.end() ? set->second : value;
            std::array<float, 4> numbers{value[0], value[1], value[2], value[3]};
            const float pace =
                0.005F * std::max({std::ranges::max(numbers), -std::ranges::min(numbers), 1.0F});
            if (range.min < range.max
                    ? ImGui::SliderFloat(name.c_str(), numbers.data(), range.min, range.max)
                    : ImGui::DragScalarN(name.c_str(), ImGuiDataType_Float, numbers.data(),
                                         static_cast<int>(value.size()), pace, nullptr, nullptr,
                                         "%.4g")) {
                timeline_.input.parameters[name] = Floats::from(numbers.data(), value.size());
            }
        }
    }

    void show_right() {
        ImGui::BeginDisabled(!bench_.is_modified());
        if (ImGui::Button("Save")) {
            bench_.save();
        }
        ImGui::EndDisabled();
        ImGui::SameLine();
        ImGui::BeginDisabled(!bench_.can_undo());
        if (ImGui::Button("Undo")) {
            bench_.undo();
        }
        ImGui::EndDisabled();
        ImGui::SameLine();
        controls_.show(bench_);
    }

    void show_timeline() {
        is_playing_ =
            is_playing_ != ImGui::Button(is_playing_ ? "Pause###play" : "Play###play", {52, 0});
        for (const int steps : {-1, 1}) {
            ImGui::SameLine();
            if (ImGui::ArrowButton(steps < 0 ? "back" : "forward",
                                   steps < 0 ? ImGuiDir_Left : ImGuiDir_Right)) {
                step_by(steps);
            }
        }
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-1);
        auto step = static_cast<int>(timeline_.step());
        if (ImGui::SliderInt("##time", &step, 0, static_cast<int>(timeline_.length()),
                             fmt::format("{:.2f} s", timeline_.time()).c_str(),
                             ImGuiSliderFlags_NoInput)) {
            timeline_.go_to(static_cast<std::size_t>(step));
        }
        is_scrubbing_ = ImGui::IsItemActive();
    }

    void show_problems() const {
        ImGui::PushTextWrapPos();
        if (!bench_.problem().empty()) {
            ImGui::TextColored(error_colour, "%s", displayable(bench_.problem()).c_str());
        }
        for (const Diagnostic& one : bench_.library().diagnostics()) {
            ImGui::TextColored(one.severity == Severity::error ? error_colour : warning_colour,
                               "%s", displayable(to_string(one)).c_str());
        }
        ImGui::PopTextWrapPos();
    }

    void show_closing() {
        has_ended_ = is_closing_ && !bench_.is_modified();
        if (is_closing_ && !has_ended_) {
            ImGui::OpenPopup("Unsaved changes");
        }
        if (ImGui::BeginPopupModal("Unsaved changes", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
            if (ImGui::Button("Save and close")) {
                bench_.save();
                is_closing_ = !bench_.is_modified();
            }
            ImGui::SameLine();
            has_ended_ = ImGui::Button("Close without saving") || has_ended_;
            ImGui::SameLine();
            if (ImGui::Button("Stay") || !is_closing_) {
                is_closing_ = false;
                ImGui::CloseCurrentPopup();
            }
            ImGui::EndPopup();
        }
    }

    [[nodiscard]] std::string title() const {
        const bool has_error = !bench_.problem().empty() ||
                               std::ranges::count(bench_.library().diagnostics(), Severity::error,
                                                  &Diagnostic::severity) != 0;
        const std::string moment =
            is_playing_ ? ""
                        : fmt::format(", paused at {:.2f} s with {} live", timeline_.time(),
                                      timeline_.world().stats().particles.live);
        return detail::printable(fmt::format("{}{}{}{} - mote view", bench_.chosen(), moment,
                                             bench_.is_modified() ? ", modified" : "",
                                             has_error ? ", error" : ""));
    }

    const Options& options_;
    Workbench bench_;
    Window window_;
    Timeline timeline_;
    Viewport viewport_;
    Controls controls_;

    bool is_playing_ = true;
    bool is_scrubbing_ = false;
    bool loops_ = true;
    bool needs_framing_ = false;
    bool is_closing_ = false;
    bool has_ended_ = false;
    float speed_ = 1;
    /// Steps.
    double owed_ = 0;
    double next_poll_ = 0;
    /// Milliseconds.
    double step_time_ = 0;
    double list_time_ = 0;
};

} // namespace

int view(const Options& options) {
    Viewer(options).run();
    return exit_worked;
}

} // namespace mote::tool
