#include "tool/view/pickers.hpp"

#include "core/text.hpp"
#include "tool/view/theme.hpp"
#include "tool/view/timeline.hpp"
#include "tool/view/widgets.hpp"

namespace mote::tool {

namespace {

/// A square for a picture, with a caption. `draw(corner, side)` is called if it is in view.
bool picture_tile(const std::string& caption, bool is_chosen, float side, const auto& draw) {
    constexpr float border = 4;
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const Vec2 size{side, side + ImGui::GetTextLineHeightWithSpacing()};
    ImGui::PushID(caption.c_str());
    const bool is_clicked = lit_button("##tile", is_chosen, accent_colour, to_imgui(size));
    ImGui::PopID();
    if (ImGui::IsItemVisible()) {
        draw(corner + border, side - 2 * border);
        // A long name keeps its end, which is where names differ.
        std::string text = displayable(caption);
        const auto room = static_cast<std::size_t>((side - border) / ImGui::CalcTextSize("m").x);
        text = text.size() > room ? displayable(".." + text.substr(text.size() + 2 - room)) : text;
        ImGui::GetWindowDrawList()->AddText(
            to_imgui(corner +
                     Vec2{std::floor((side - ImGui::CalcTextSize(text.c_str()).x) / 2), side - 1}),
            ImGui::GetColorU32(ImGuiCol_Text), text.c_str());
    }
    return is_clicked;
}

} // namespace

const EffectTemplate* pick_template(Previews& previews, float width) {
    constexpr std::size_t columns = 4;
    const float side =
        std::floor(minimum(width / columns - ImGui::GetStyle().ItemSpacing.x, 148.0F));
    const EffectTemplate* picked = nullptr;
    std::size_t count = 0;
    for (const EffectTemplate& model : effect_templates()) {
        if (count++ % columns != 0) {
            ImGui::SameLine();
        }
        const auto load = [&] {
            Library library;
            library.load_text(script_of(model, "Preview"));
            return library.effect("Preview");
        };
        const TestScene scene{.swing = model.wants_swing ? TestScene::Swing::circle
                                                         : TestScene::Swing::none};
        const std::string title(model.title);
        if (picture_tile(title, false, side, [&](Vec2 corner, float inner) {
                previews.show_effect(
                    "template " + title, load, model.preview_time,
                    [&](double time) { return scene.swing_at(time); }, corner, inner);
            })) {
            picked = &model;
        }
        hint(model.help);
    }
    return picked;
}

void MediaPicker::find_materials() {
    materials_ = list_materials(commands_.bench);
    materials_.insert(materials_.begin(), "");
}

bool MediaPicker::begin_picker(bool opens, FileKind kind) {
    if (opens) {
        loader_.emplace(commands_.bench);
        find_materials();
        files_ = list_files(commands_.bench, kind);
        filter_.clear();
        ImGui::OpenPopup("picker");
    }
    // Over the inspector, so that the effect stays in view while the user tries them.
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x - 8, 70}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSize({444, minimum(screen.y - 80, 620.0F)});
    return ImGui::BeginPopup("picker", ImGuiWindowFlags_NoMove);
}

std::optional<std::string> MediaPicker::pick_from(std::span<const std::string> names,
                                                  const std::string& present, bool are_materials) {
    std::optional<std::string> picked;
    ImGui::SetNextItemWidth(-1);
    if (edit_text("##name", filter_, "find, or type a name and press Enter",
                  ImGuiInputTextFlags_EnterReturnsTrue)) {
        picked = filter_;
        ImGui::CloseCurrentPopup();
    }
    ImGui::BeginChild("tiles");
    std::size_t count = 0;
    for (const std::string& name : names) {
        if (!matches_filter(name, filter_)) {
            continue;
        }
        if (count++ % 4 != 0) {
            ImGui::SameLine();
        }
        const auto draw = [&](Vec2 corner, float side) {
            previews_.show_material(
                (are_materials ? "material " : "picture ") + name,
                [&] { return are_materials ? loader_->material(name) : loader_->picture(name); },
                corner, side);
        };
        picked =
            picture_tile(name.empty() ? "(none)" : name, name == present, 99, draw) ? name : picked;
        hint(name.empty() ? "A soft additive sprite." : name);
    }
    if (count == 0 || (count == 1 && names.front().empty() && filter_.empty())) {
        faint_text(
            "Nothing more was found in the script's folder, or in a folder given with --media.");
    }
    ImGui::EndChild();
    return picked;
}

void MediaPicker::show_blends(const std::string& system, const std::string& attribute,
                              const Material& material) {
    ImGui::BeginDisabled(material.name.empty());
    for (const bool adds : {true, false}) {
        const Blend blend{BlendFactor::src_alpha,
                          adds ? BlendFactor::one : BlendFactor::one_minus_src_alpha};
        ImGui::SameLine(adds ? 250 : 0);
        if (lit_button(adds ? "additive" : "alpha blend", material.blend == blend, accent_colour)) {
            commands_.set_blend(system, attribute, adds ? "src_alpha one" : "alpha_blend");
        }
        hint(adds ? "For light, which brightens what is behind it."
                  : "For matter, which hides what is behind it.");
    }
    ImGui::EndDisabled();
}

void MediaPicker::edit_material(const ShownSystem& system, const Parameter& parameter) {
    const Description& description = system.description;
    const Material& material =
        parameter.name == "trail_material" ? description.trail.material : description.material;
    constexpr float side = 48;
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, ImVec2{0, 0.5F});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{side + 4, 0});
    const bool opens = ImGui::Button(
        detail::concat(material.name.empty() ? "(none)" : displayable(material.name), "###material")
            .c_str(),
        {-1, side});
    ImGui::PopStyleVar(2);
    hint("Pick a material or a texture.");
    const std::string key = detail::concat("button ", description.name, " ", parameter.name, " ");
    auto& [shown, version] = on_buttons_[key];
    version += std::exchange(shown, material) != material ? 1U : 0U;
    previews_.show_material(
        detail::concat(key, version), [&] { return material; }, corner + 3.0F, side - 6);

    if (!begin_picker(opens, FileKind::picture)) {
        return;
    }
    shows_textures_ = !lit_button("Materials", !shows_textures_, accent_colour) && shows_textures_;
    ImGui::SameLine();
    shows_textures_ = lit_button("Textures", shows_textures_, accent_colour) || shows_textures_;
    hint("Picking a texture gives this system a material of its own, in this script.");
    show_blends(description.name, parameter.name, material);
    if (shows_textures_) {
        const auto file =
            pick_from(files_, material.frames.empty() ? "" : material.frames.front().name, false);
        if (file && !file->empty()) {
            commands_.set_texture(description.name, parameter.name, *file);
            find_materials();
        }
    } else if (const auto name = pick_from(materials_, material.name, true)) {
        commands_.set_value({description.name}, parameter.name, *name);
    }
    ImGui::EndPopup();
}

void MediaPicker::edit_file(const BlockAddress& address, const Parameter& parameter,
                            FileKind kind) {
    const std::string present = to_string(parameter.value);
    const bool opens = ImGui::Button(
        detail::concat(present.empty() ? "(none)" : displayable(present), "###file").c_str(),
        {-1, 0});
    if (!begin_picker(opens, kind)) {
        return;
    }
    std::optional<std::string> picked;
    if (kind == FileKind::picture) {
        picked = pick_from(files_, present, false);
    } else {
        ImGui::SetNextItemWidth(-1);
        picked = edit_text("##name", filter_, "find, or type a name and press Enter",
                           ImGuiInputTextFlags_EnterReturnsTrue)
                     ? std::optional(filter_)
                     : std::nullopt;
        for (const std::string& file : files_) {
            picked =
                matches_filter(file, filter_) && ImGui::Selectable(file.c_str(), file == present)
                    ? file
                    : picked;
        }
    }
    if (picked) {
        commands_.set_file(address, parameter.name, *picked);
    }
    ImGui::EndPopup();
}

} // namespace mote::tool
