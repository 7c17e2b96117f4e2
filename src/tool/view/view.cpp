// The viewer's layout, keys and loop.
#include "script/file_kinds.hpp"
#include "tool/console.hpp"
#include "tool/device.hpp"
#include "tool/loading.hpp"
#include "tool/output_file.hpp"
#include "tool/view/block_list.hpp"
#include "tool/view/cost_table.hpp"
#include "tool/view/inspector.hpp"
#include "tool/view/parameter_panel.hpp"
#include "tool/view/scene_bar.hpp"
#include "tool/view/scene_handles.hpp"
#include "tool/view/theme.hpp"
#include "tool/view/transport.hpp"
#include "tool/view/widgets.hpp"
#include "tool/view/window.hpp"

#include <fmt/core.h>

namespace mote::tool {

namespace {

constexpr float bar_height = 37;

constexpr const char* key_help = R"(drag          orbit
right drag    pan
wheel         zoom
F             frame the effect
drag the ring move the source

space         play or pause
left, right   step
home          to the start
up, down      another effect
B             burst

drag a block  reorder it
delete        remove the block
right click   more, on a block or a name
ctrl+click    type a number

ctrl+Z        undo
ctrl+Y        redo
ctrl+S        save
ctrl+Q        close)";

void panel(const char* name, Vec2 corner, Vec2 size, const auto& fill) {
    ImGui::SetNextWindowPos(to_imgui(corner));
    ImGui::SetNextWindowSize(to_imgui(size));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    fill();
    ImGui::End();
}

/// Stops the tool unless the file can be read, or is a script that could be made.
const std::string& checked_path(const Options& options) {
    if (std::error_code ignored; !std::filesystem::exists(options.file, ignored) &&
                                 !options.system && detail::script::is_script_file(options.file)) {
        check_writable(options.file);
    } else if (const Library library = load_script(options);
               options.system &&
               std::ranges::count(library.systems(), *options.system, &LibraryEntry::name) == 0) {
        load_effect(options); // which says why, and stops
    }
    return options.file;
}

class Viewer {
public:
    explicit Viewer(const Options& options)
        : options_(options), bench_(checked_path(options), load_options(options)),
          commands_(bench_),
          window_(static_cast<int>(options.width), static_cast<int>(options.height)),
          device_(options, Device::Context::current),
          timeline_(options, [this](const Effect& effect) { return device_.gpu_for(effect); }),
          transport_(timeline_, options.fps), viewport_(options), blocks_(commands_, muting_),
          inspector_(commands_, previews_) {
        bench_.choose(options.system.value_or(""));
        if (!bench_.text().empty()) {
            print_diagnostics();
        }
    }

    void run() {
        while (!has_ended_) {
            is_closing_ = !window_.begin_frame() || is_closing_;
            previews_.begin_frame();
            if (!is_in_gesture_ || ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
                bench_.begin_gesture();
            }
            follow_keys();
            if (ImGui::GetTime() >= next_poll_) {
                poll();
            }
            show_panels();
            viewport_.follow_mouse(scene_handles(commands_, timeline_, viewport_));
            is_in_gesture_ = ImGui::IsAnyItemActive() || viewport_.is_dragging_handle();
            follow_changes();
            transport_.play();
            viewport_.show(timeline_, find_block(*bench_.systems(), commands_.selected));
            // Last, since it reads the draw list, which is valid only until the world changes.
            panel("costs", costs_corner_, costs_size_,
                  [&] { costs_.show(timeline_, viewport_, 1 / options_.fps); });
            window_.set_title(title());
            window_.end_frame();
        }
    }

private:
    void print_diagnostics() const {
        std::ranges::for_each(bench_.library().diagnostics(),
                              [](const Diagnostic& one) { complain(one); });
    }

    void poll() {
        if (bench_.poll()) {
            print_diagnostics();
        }
        device_.warn();
        next_poll_ = ImGui::GetTime() + 0.2;
    }

    void save() {
        commands_.save();
        if (!bench_.problem.empty()) {
            complain("error", bench_.problem);
        }
    }

    /// Brings the timeline, the camera and the selection up to date with the script and the scene.
    void follow_changes() {
        if (find_block(*bench_.systems(), commands_.selected) == nullptr) {
            commands_.selected = {bench_.chosen()};
        }
        const Effect& effect = bench_.effect();
        if (effect.description().name != played_.description().name) {
            needs_framing_ = true;
            muting_ = {};
        }
        if (effect != played_ || muting_ != played_muting_ ||
            scene_bar_.scene != timeline_.scene()) {
            played_ = effect;
            played_muting_ = muting_;
            // While it plays the moment is passing anyway, so a drag stays smooth instead.
            timeline_.replay(muting_.applied_to(effect), scene_bar_.scene,
                             Timeline::longest_replay /
                                 (transport_.is_playing && is_in_gesture_ ? 6 : 1));
        }
        if (std::exchange(needs_framing_, false) && effect) {
            viewport_.frame(effect, scene_bar_.scene);
        }
    }

    void choose_by(std::ptrdiff_t places) {
        const std::span<const LibraryEntry> all = bench_.library().systems();
        const std::ptrdiff_t place =
            std::ranges::find(all, bench_.chosen(), &LibraryEntry::name) - all.begin() + places;
        if (place >= 0 && place < std::ssize(all)) {
            bench_.choose(all[static_cast<std::size_t>(place)].name);
        }
    }

    void burst() {
        const ShownBlock* block = find_block(*bench_.systems(), commands_.selected);
        timeline_.burst(static_cast<std::uint32_t>(scene_bar_.burst_count),
                        block != nullptr && block->address.kind == "emitter"
                            ? block->value_or<std::string>("name", "")
                            : "");
        timeline_.advance();
    }

    void follow_keys() {
        const KeyPress& press = window_.key_press();
        const auto pressed = [&](SDL_Scancode key, bool with_control = false) {
            const bool repeats = key == SDL_SCANCODE_LEFT || key == SDL_SCANCODE_RIGHT;
            const bool works_while_typing =
                with_control && (key == SDL_SCANCODE_S || key == SDL_SCANCODE_Q);
            return press.key == key && press.has_control == with_control &&
                   (repeats || !press.is_repeat) &&
                   (works_while_typing || !(ImGui::GetIO().WantTextInput || is_in_gesture_));
        };
        transport_.is_playing = transport_.is_playing != pressed(SDL_SCANCODE_SPACE);
        needs_framing_ = needs_framing_ || pressed(SDL_SCANCODE_F);
        is_closing_ = is_closing_ || pressed(SDL_SCANCODE_Q, true);
        if (pressed(SDL_SCANCODE_LEFT) || pressed(SDL_SCANCODE_RIGHT)) {
            transport_.step_by(pressed(SDL_SCANCODE_LEFT) ? -1 : 1);
        } else if (pressed(SDL_SCANCODE_UP) || pressed(SDL_SCANCODE_DOWN)) {
            choose_by(pressed(SDL_SCANCODE_UP) ? -1 : 1);
        } else if (pressed(SDL_SCANCODE_HOME)) {
            timeline_.restart();
        } else if (pressed(SDL_SCANCODE_B)) {
            burst();
        } else if (pressed(SDL_SCANCODE_DELETE) && !commands_.selected.is_system()) {
            commands_.remove(commands_.selected);
        } else if (pressed(SDL_SCANCODE_S, true)) {
            save();
        } else if (pressed(SDL_SCANCODE_Y, true) ||
                   (pressed(SDL_SCANCODE_Z, true) && press.has_shift)) {
            bench_.redo();
        } else if (pressed(SDL_SCANCODE_Z, true)) {
            commands_.undo();
        }
    }

    void show_panels() {
        const auto [width, height] = ImGui::GetIO().DisplaySize;
        const float left = std::floor(minimum(width * 0.25F, 260.0F));
        const float right = std::floor(clamp(width * 0.3F, 300.0F, 460.0F));
        const float middle_width = width - left - right;
        const float below_bar = height - bar_height;
        panel("toolbar", {0, 0}, {width, bar_height}, [&] { show_toolbar(left); });
        costs_size_ = {left, minimum(CostTable::height_for(bench_.systems()->size()) + 8,
                                     std::floor(height / 3))};
        costs_corner_ = {0, height - costs_size_.y};
        panel("blocks", {0, bar_height}, {left, below_bar - costs_size_.y}, [&] { show_left(); });
        panel("inspector", {width - right, bar_height}, {right, below_bar},
              [&] { inspector_.show(); });
        panel("timeline", {left, below_bar}, {middle_width, bar_height},
              [&] { transport_.show(); });

        const float enlarged = inspector_.rows().has_enlarged() ? std::floor(height * 0.42F) : 0;
        if (enlarged > 0) {
            panel("enlarged", {left, below_bar - enlarged}, {middle_width, enlarged},
                  [&] { inspector_.rows().show_enlarged(); });
        }
        const Vec2 corner{left, bar_height};
        const Vec2 size{middle_width, below_bar - bar_height - enlarged};
        viewport_.place(corner, size);
        if (bench_.library().systems().empty() && !bench_.has_errors()) {
            panel("start", corner, size, [&] { show_start(); });
        } else if (!bench_.library().diagnostics().empty() || !bench_.problem.empty()) {
            ImGui::SetNextWindowSizeConstraints({middle_width, 0}, {middle_width, height / 3});
            panel("problems", corner, {middle_width, 0}, [&] { show_problems(); });
        }
        show_closing();
    }

    void show_toolbar(float scene_start) {
        if (begin_popup_below("templates", ImGui::Button("New"))) {
            ImGui::TextDisabled("Add an effect to this script");
            if (show_templates(620)) {
                ImGui::CloseCurrentPopup();
            }
            ImGui::EndPopup();
        }
        ImGui::SameLine();
        if (button_if(bench_.is_modified(), "Save")) {
            save();
        }
        ImGui::SameLine();
        if (button_if(bench_.can_undo() || !commands_.drafts.empty(), "Undo")) {
            commands_.undo();
        }
        ImGui::SameLine();
        if (button_if(bench_.can_redo(), "Redo")) {
            bench_.redo();
        }
        ImGui::SameLine(scene_start);
        if (scene_bar_.show(viewport_)) {
            burst();
        }
        ImGui::SameLine(0, 10);
        if (begin_popup_below("keys", ImGui::Button("Keys"))) {
            ImGui::TextUnformatted(key_help);
            ImGui::EndPopup();
        }
        const std::string file =
            displayable(std::filesystem::path(bench_.path()).filename().string()) +
            (bench_.is_modified() ? " *" : "");
        ImGui::SameLine();
        ImGui::SameLine(
            0,
            maximum(ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(file.c_str()).x, 10.0F));
        ImGui::TextDisabled("%s", file.c_str());
    }

    /// Says whether one was picked.
    bool show_templates(float width) {
        const EffectTemplate* model = pick_template(previews_, width);
        if (model != nullptr) {
            commands_.add_effect(*model);
            scene_bar_.scene.has_floor = model->wants_floor;
            scene_bar_.scene.swing =
                model->wants_swing ? TestScene::Swing::circle : TestScene::Swing::none;
        }
        return model != nullptr;
    }

    void show_start() {
        ImGui::Dummy({0, ImGui::GetContentRegionAvail().y / 6});
        heading("Start from a template");
        show_templates(ImGui::GetContentRegionAvail().x);
        ImGui::Spacing();
        faint_text("Nothing is written until you save.");
        coloured_text(error_colour, bench_.problem);
    }

    void show_left() {
        std::string picked;
        ImGui::SetNextItemWidth(-1);
        if (ImGui::BeginCombo("##effect", bench_.chosen().c_str(), ImGuiComboFlags_HeightLarge)) {
            for (const LibraryEntry& entry : bench_.library().systems()) {
                if (ImGui::Selectable(entry.name.c_str(), entry.name == bench_.chosen(),
                                      entry.effect ? 0 : ImGuiSelectableFlags_Disabled)) {
                    picked = entry.name;
                }
            }
            ImGui::EndCombo();
        }
        hint("The system of this script that plays.");
        if (!picked.empty()) {
            bench_.choose(picked);
        }
        show_parameters(commands_, timeline_);
        ImGui::Spacing();
        ImGui::BeginChild("systems");
        blocks_.show();
        ImGui::EndChild();
    }

    void show_problems() {
        if (!bench_.problem.empty()) {
            const bool is_dismissed = ImGui::SmallButton("OK");
            ImGui::SameLine();
            coloured_text(error_colour, bench_.problem);
            bench_.problem = is_dismissed ? "" : bench_.problem;
        }
        for (const Diagnostic& one : bench_.library().diagnostics()) {
            coloured_text(one.severity == Severity::error ? error_colour : warning_colour,
                          to_string(one));
        }
    }

    void show_closing() {
        has_ended_ = is_closing_ && !commands_.has_unsaved_work();
        if (is_closing_ && !has_ended_) {
            ImGui::OpenPopup("Unsaved changes");
        }
        if (ImGui::BeginPopupModal("Unsaved changes", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
            if (!commands_.drafts.empty()) {
                ImGui::TextUnformatted("Code that has an error cannot be saved.");
            }
            if (ImGui::Button("Save and close")) {
                save();
                has_ended_ = is_closing_ =
                    !bench_.is_modified() && (bench_.problem.empty() || !commands_.drafts.empty());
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
        const bool has_error =
            !bench_.problem.empty() || bench_.has_errors() || !commands_.drafts.empty();
        const std::size_t hidden = muting_.hidden_in(bench_.effect()).size();
        const std::string moment =
            transport_.is_playing
                ? ""
                : fmt::format(", paused at {:.2f} s with {} live", timeline_.time(),
                              timeline_.world().stats().particles.live);
        return detail::printable(fmt::format(
            "{}{}{}{}{} - mote view", bench_.chosen().empty() ? "No effect" : bench_.chosen(),
            moment, hidden == 0 ? "" : fmt::format(", {} hidden", hidden),
            bench_.is_modified() ? ", modified" : "", has_error ? ", error" : ""));
    }

    const Options& options_;
    Workbench bench_;
    Commands commands_;
    Muting muting_;
    Window window_;
    Device device_;
    Timeline timeline_;
    Transport transport_;
    Viewport viewport_;
    Previews previews_;
    SceneBar scene_bar_;
    BlockList blocks_;
    Inspector inspector_;
    CostTable costs_;
    Vec2 costs_corner_{};
    Vec2 costs_size_{};

    /// What the timeline was last given.
    Effect played_;
    Muting played_muting_;
    /// A control or a handle was in use at the end of the last frame.
    bool is_in_gesture_ = false;
    bool needs_framing_ = false;
    bool is_closing_ = false;
    bool has_ended_ = false;
    double next_poll_ = 0;
};

} // namespace

int view(const Options& options) {
    Viewer(options).run();
    return exit_worked;
}

} // namespace mote::tool
