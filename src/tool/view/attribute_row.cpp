#include "tool/view/attribute_row.hpp"

#include "core/text.hpp"
#include "runtime/description/binding.hpp"
#include "tool/view/curve_editor.hpp"
#include "tool/view/theme.hpp"
#include "tool/view/widgets.hpp"

namespace mote::tool {

namespace {

constexpr float label_width = 150;
constexpr float plot_height = 220;
constexpr float ramp_height = 88;

bool edit_word(std::string& word, std::span<const std::string_view> choices) {
    if (choices.empty()) {
        return edit_text("##word", word, "", ImGuiInputTextFlags_EnterReturnsTrue);
    }
    bool is_picked = false;
    if (ImGui::BeginCombo("##word", word.c_str())) {
        for (const std::string_view choice : choices) {
            if (ImGui::Selectable(std::string(choice).c_str(), choice == word)) {
                word = choice;
                is_picked = true;
            }
        }
        ImGui::EndCombo();
    }
    return is_picked;
}

/// Any value but a file's name.
bool edit_value(Value& value, const Parameter& parameter, const ShownBlock& block, float height) {
    const ParameterInfo& info = parameter.info;
    return std::visit(
        [&]<class T>(T& held) {
            if constexpr (std::is_same_v<T, bool>) {
                return ImGui::Checkbox("##truth", &held);
            } else if constexpr (std::is_same_v<T, int>) {
                return ImGui::DragInt(
                    "##whole", &held, maximum(0.005F * absolute(to_float(held)), 0.05F),
                    to_int(static_cast<float>(info.lowest)),
                    to_int(static_cast<float>(info.highest)), "%d", ImGuiSliderFlags_AlwaysClamp);
            } else if constexpr (std::is_same_v<T, float> || detail::Compound<T>) {
                return edit_numbers("##numbers", held, info);
            } else if constexpr (std::is_same_v<T, std::string>) {
                return edit_word(held, parameter.words);
            } else if constexpr (requires { held.keys(); }) {
                const bool is_smooth =
                    block.value_or<std::string>(parameter.name == "rate_key" ? "rate_interpolation"
                                                                             : "interpolation",
                                                "") == "smooth";
                return edit_curve(
                    held, info, is_smooth ? Interpolation::smooth : Interpolation::linear, height);
            } else {
                return false;
            }
        },
        value);
}

bool has_keys(const Value& value) {
    return std::visit(
        [](const auto& held) {
            if constexpr (requires { held.keys(); }) {
                return !held.empty();
            } else {
                return false;
            }
        },
        value);
}

/// The value as an expression.
std::string as_expression(const Value& value) {
    const Floats numbers = detail::numbers_in(value);
    std::string list;
    for (const float number : numbers) {
        list += detail::concat(list.empty() ? "" : ", ", number);
    }
    return numbers.size() == 1 ? to_string(value)
                               : detail::concat("vec", numbers.size(), "(", list, ")");
}

std::string code_of(const ShownBlock& block, const Parameter& parameter) {
    const auto found = block.code.find(parameter.name);
    return found != block.code.end() ? found->second : "";
}

} // namespace

void AttributeRows::show(const ShownSystem& system, const ShownBlock& block,
                         const Parameter& parameter) {
    ImGui::PushID(parameter.name.c_str());
    if (!parameter.is_shorthand) {
        show_row(system, block, parameter, parameter, 0);
        ImGui::PopID();
        return;
    }
    const Parameter& low = *(&parameter + 1);
    const Parameter& high = *(&parameter + 2);
    const auto is_apart = [&](const Parameter& end) {
        return (block.written.contains(end.name) && !block.is_inherited) ||
               commands_.draft_of(block.address, end.name) != nullptr;
    };
    const bool is_range = low.value != high.value || code_of(block, low) != code_of(block, high) ||
                          is_apart(low) || is_apart(high);
    ImGuiStorage& memory = *ImGui::GetStateStorage();
    const bool is_split = is_range || memory.GetBool(ImGui::GetID("split"));
    const float side = ImGui::GetFrameHeight();
    const bool has_code =
        block.code.contains(low.name) ||
        commands_.draft_of(block.address, is_split ? low.name : parameter.name) != nullptr;

    ImGui::PushID("low");
    show_row(system, block, is_split ? low : parameter, low,
             has_code ? 0 : side + ImGui::GetStyle().ItemSpacing.x);
    ImGui::PopID();
    if (!has_code) {
        ImGui::SameLine();
        if (lit_button("\u00B1", is_split, accent_colour, {side, 0})) {
            memory.SetBool(ImGui::GetID("split"), !is_split);
            if (is_range) {
                commands_.set_value(block.address, parameter.name, low.value);
            }
        }
        hint(is_split ? "Give every particle the same value."
                      : "Give each particle a random value within a range.");
    }
    if (is_split) {
        show_row(system, block, high, high, side + ImGui::GetStyle().ItemSpacing.x);
    }
    ImGui::PopID();
}

void AttributeRows::show_row(const ShownSystem& system, const ShownBlock& block,
                             const Parameter& word, const Parameter& parameter, float spare_width) {
    show_label(block, word, parameter);
    const float label_end = ImGui::GetItemRectSize().x + 8;
    if (has_keys(parameter.value) || takes_code(word.name)) {
        offer_to_enlarge(block.address, word.name);
    }
    if (commands_.draft_of(block.address, word.name) != nullptr ||
        block.code.contains(parameter.name)) {
        show_code(block, word.name, code_of(block, parameter));
        return;
    }
    if (!has_keys(parameter.value) && !std::holds_alternative<Rgba>(parameter.value)) {
        ImGui::SameLine(maximum(label_width, label_end));
    }
    ImGui::SetNextItemWidth(-1 - spare_width);
    show_value(system, block, word, parameter.value);
}

void AttributeRows::offer_to_enlarge(const BlockAddress& address, const std::string& attribute) {
    const bool is_large = enlarged_ == std::pair(address, attribute);
    ImGui::SameLine(ImGui::GetContentRegionAvail().x - 62);
    if (lit_button("enlarge", is_large, accent_colour)) {
        enlarged_ = is_large ? std::nullopt : std::optional(std::pair(address, attribute));
    }
}

void AttributeRows::show_label(const ShownBlock& block, const Parameter& word,
                               const Parameter& parameter) {
    std::vector<std::string> names = block.relatives_of(word.name);
    names.push_back(word.name);
    const auto any_in = [&](const auto& all) {
        return std::ranges::any_of(names,
                                   [&](const std::string& name) { return all.contains(name); });
    };
    ImGui::AlignTextToFramePadding();
    ImGui::PushStyleColor(
        ImGuiCol_Text,
        any_in(block.unsaved)
            ? unsaved_colour
            : ImGui::GetColorU32(any_in(block.written) ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    ImGui::TextUnformatted(word.name.c_str());
    ImGui::PopStyleColor();
    const ParameterInfo& info = word.info;
    hint(detail::concat(word.name, info.unit.empty() ? "" : detail::concat(" (", info.unit, ")"),
                        "\n", info.help, "\n\nRight-click for more."));
    if (!ImGui::BeginPopupContextItem("menu")) {
        return;
    }
    const bool can_bind = (block.address.kind == "emitter" || block.address.kind == "affector") &&
                          !detail::numbers_in(parameter.value).empty();
    if (can_bind && block.code.contains(parameter.name)) {
        if (ImGui::MenuItem("Use a plain value")) {
            commands_.set_value(block.address, word.name, parameter.value);
        }
    } else if (can_bind && ImGui::MenuItem("Use an expression")) {
        commands_.set_code(block.address, word.name, as_expression(parameter.value));
    }
    if (ImGui::MenuItem(block.is_inherited ? "Reset to the base's value" : "Reset to the default",
                        nullptr, false, any_in(block.written))) {
        commands_.reset(block.address, word.name);
    }
    ImGui::EndPopup();
}

void AttributeRows::show_code(const ShownBlock& block, const std::string& attribute,
                              std::string code, int lines) {
    if (const CodeDraft* draft = commands_.draft_of(block.address, attribute)) {
        code = draft->code;
    }
    const auto used = static_cast<int>(std::ranges::count(code, '\n')) + 1;
    const bool is_block = takes_code(attribute);
    if (!is_block) {
        ImGui::SameLine();
        ImGui::TextDisabled("=");
    }
    ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32(205, 190, 255, 255));
    ImGui::SetNextItemWidth(-1);
    const bool is_edited =
        edit_text("##code", code, "an expression", is_block ? ImGuiInputTextFlags_AllowTabInput : 0,
                  lines > 0  ? lines
                  : is_block ? std::clamp(used + 2, 6, 24)
                  : used > 1 ? used
                             : 0);
    ImGui::PopStyleColor();
    if (is_edited) {
        commands_.set_code(block.address, attribute, code);
    }
    if (const CodeDraft* draft = commands_.draft_of(block.address, attribute)) {
        coloured_text(error_colour, draft->error);
        if (ImGui::SmallButton("go back to the last good code")) {
            commands_.discard_draft(block.address, attribute);
        }
    }
}

void AttributeRows::show_value(const ShownSystem& system, const ShownBlock& block,
                               const Parameter& word, Value value) {
    if (const std::optional<FileKind> kind = file_kind_of(value)) {
        picker_.edit_file(block.address, word, *kind);
    } else if (block.address.is_system() &&
               (word.name == "material" || word.name == "trail_material")) {
        picker_.edit_material(system, word);
    } else if (std::string* name = std::get_if<std::string>(&value);
               name != nullptr && word.name == "system") {
        if (edit_word(*name, detail::names_of(commands_.bench.library().systems()))) {
            commands_.set_value(block.address, word.name, value);
        }
    } else if (edit_value(value, word, block,
                          std::holds_alternative<Curve<Rgba>>(value) ? ramp_height : plot_height)) {
        commands_.set_value(block.address, word.name, value);
    }
}

/// OGRE's ramp is six pairs of a time and a colour; those after the first to reach 1 are unused.
void AttributeRows::show_stages(const ShownBlock& block) {
    const std::span<const Parameter> words = block.parameters;
    std::vector<Key<Rgba>> keys;
    for (std::size_t at = 0; at < words.size() && (keys.empty() || keys.back().time < 1); at += 2) {
        keys.push_back({std::get<float>(words[at].value), std::get<Rgba>(words[at + 1].value)});
    }
    Curve<Rgba> ramp(keys);
    if (!edit_curve(ramp, {.key_times = {0, 1}}, Interpolation::linear, ramp_height) ||
        ramp.empty() || 2 * ramp.keys().size() > words.size()) {
        return;
    }
    std::vector<Setting> changes;
    for (std::size_t at = 0; at < words.size() && at / 2 <= ramp.keys().size(); at += 2) {
        const Key<Rgba> key = at / 2 < ramp.keys().size() ? ramp.keys()[at / 2]
                                                          : Key<Rgba>{1, ramp.keys().back().value};
        if (at / 2 < ramp.keys().size() || ramp.keys().back().time < 1) {
            changes.push_back({words[at].name, key.time});
            changes.push_back({words[at + 1].name, key.value});
        }
    }
    std::erase_if(changes,
                  [&](const Setting& one) { return block.find(one.name)->value == one.value; });
    commands_.set_values(block.address, changes);
}

bool AttributeRows::has_enlarged() const {
    const ShownBlock* block =
        enlarged_ ? find_block(*commands_.bench.systems(), enlarged_->first) : nullptr;
    const Parameter* parameter = block != nullptr ? block->find(enlarged_->second) : nullptr;
    return parameter != nullptr && (has_keys(parameter->value) || takes_code(parameter->name));
}

void AttributeRows::follow_selection(const ShownBlock* block) {
    if (!enlarged_ || block == nullptr) {
        return;
    }
    const auto first = std::ranges::find_if(block->parameters, [&](const Parameter& one) {
        return has_keys(one.value) || (takes_code(one.name) && !code_of(*block, one).empty());
    });
    if (first != block->parameters.end()) {
        enlarged_ = {block->address, first->name};
    }
}

void AttributeRows::show_enlarged() {
    const auto systems = commands_.bench.systems();
    const ShownBlock& block = *find_block(*systems, enlarged_->first);
    const Parameter& parameter = *block.find(enlarged_->second);
    ImGui::AlignTextToFramePadding();
    coloured_text(colour_of_kind(block.address.kind),
                  detail::concat(block.name, " in ", block.address.system, ": ", parameter.name));
    ImGui::SameLine(ImGui::GetContentRegionAvail().x - 38);
    if (ImGui::Button("close")) {
        enlarged_.reset();
    }
    if (takes_code(parameter.name)) {
        // An error takes a few lines below it.
        show_code(
            block, parameter.name, code_of(block, parameter),
            maximum(to_int(ImGui::GetContentRegionAvail().y / ImGui::GetTextLineHeight()) - 5, 2));
    } else if (Value value = parameter.value;
               edit_value(value, parameter, block,
                          ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing())) {
        commands_.set_value(block.address, parameter.name, value);
    }
}

} // namespace mote::tool
