#include "tool/view/add_menu.hpp"

#include "core/text.hpp"
#include "language/scanner.hpp"
#include "tool/view/media_list.hpp"
#include "tool/view/widgets.hpp"

namespace mote::tool {

void AddMenu::show(const std::string& system) {
    const detail::Types types = detail::types_in(nullptr);
    for (const std::string kind :
         {"emitter", "affector", "member", "parameter", "attribute", "curve", "ramp"}) {
        if (!ImGui::BeginMenu(kind.c_str())) {
            continue;
        }
        if (kind == "emitter" || kind == "affector") {
            show_types(system, kind, kind == "emitter" ? types.emitters : types.affectors);
        } else if (kind == "member") {
            show_members(system);
        } else {
            show_named(system, kind);
        }
        ImGui::EndMenu();
    }
}

void AddMenu::show_types(const std::string& system, const std::string& kind,
                         std::span<const BehaviourType> types) {
    std::vector<std::string_view> names = detail::names_of(types);
    std::ranges::sort(names);
    for (const std::string_view name : names) {
        const BehaviourType& type = *detail::find_type(types, name);
        if (required_attribute(name).empty()) {
            if (ImGui::MenuItem(std::string(name).c_str())) {
                commands_.add_block(system, new_behaviour(kind, name));
            }
            hint(type.help);
        } else if (ImGui::BeginMenu(std::string(name).c_str())) {
            show_arguments(system, kind, type);
            ImGui::EndMenu();
        }
    }
}

void AddMenu::show_arguments(const std::string& system, const std::string& kind,
                             const BehaviourType& type) {
    std::optional<std::string> argument;
    if (const auto file_kind =
            file_kind_of(type.parameters.find(required_attribute(type.name))->value)) {
        if (ImGui::IsWindowAppearing()) {
            files_ = list_files(commands_.bench, *file_kind);
        }
        for (const std::string& file : files_) {
            argument = ImGui::MenuItem(file.c_str()) ? file : argument;
        }
        if (files_.empty()) {
            ImGui::TextDisabled("It needs a file, and the folders have none of its kind.");
        }
    } else {
        if (ImGui::MenuItem("a new system")) {
            commands_.add_child(system, sub_emitter_template(), true);
        }
        argument = pick_system("");
    }
    if (argument) {
        commands_.add_block(system, new_behaviour(kind, type.name, *argument));
    }
}

std::optional<std::string> AddMenu::pick_system(const std::string& other_than) const {
    std::optional<std::string> picked;
    heading("In this script");
    for (const LibraryEntry& entry : commands_.bench.library().systems()) {
        picked = ImGui::MenuItem(entry.name.c_str(), nullptr, false, entry.name != other_than)
                     ? entry.name
                     : picked;
    }
    return picked;
}

void AddMenu::show_members(const std::string& system) {
    heading("New");
    ImGui::PushID("new");
    for (const EffectTemplate& model : effect_templates()) {
        if (ImGui::MenuItem(std::string(model.title).c_str())) {
            commands_.add_child(system, model, false);
        }
        hint(model.help);
    }
    ImGui::PopID();
    if (const std::optional<std::string> name = pick_system(system)) {
        commands_.add_block(system, {"member", *name, {}});
    }
}

void AddMenu::show_named(const std::string& system, const std::string& kind) {
    ImGui::PushTextWrapPos(260);
    ImGui::TextDisabled("%s", std::string(help_for_kind(kind)).c_str());
    ImGui::PopTextWrapPos();
    ImGui::SetNextItemWidth(250);
    bool is_wanted = edit_text("##name", name_, "its name", ImGuiInputTextFlags_EnterReturnsTrue);
    if (kind == "parameter" || kind == "attribute") {
        for (int numbers = 1; numbers <= 4; ++numbers) {
            ImGui::RadioButton(numbers == 1 ? "float" : detail::concat("vec", numbers).c_str(),
                               &numbers_, numbers);
            ImGui::SameLine();
        }
        ImGui::NewLine();
    }
    const bool is_valid = detail::language::is_name(name_);
    is_wanted = button_if(is_valid, "Add") || is_wanted;
    hint(is_valid ? ""
                  : "A name has letters, digits and underscores, and does not start with a digit.");
    if (is_wanted && is_valid) {
        commands_.add_block(system, new_named_block(kind, std::exchange(name_, ""),
                                                    static_cast<std::size_t>(numbers_)));
        ImGui::CloseCurrentPopup();
    }
}

} // namespace mote::tool
