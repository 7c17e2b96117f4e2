#include "tool/view/curve_editor.hpp"

#include "tool/view/colour_editor.hpp"
#include "tool/view/tidy.hpp"
#include "tool/view/widgets.hpp"

#include <fmt/core.h>
#include <imgui.h>

namespace mote::tool {

namespace {

/// A round step that divides the span into about so many parts.
float grid_step(float span, float parts) {
    const float rough = span / maximum(parts, 1.0F);
    const float power = std::pow(10.0F, std::floor(std::log10(rough)));
    return power * (rough > 5 * power      ? 10.0F
                    : rough > 2.5F * power ? 5.0F
                    : rough > 1.5F * power ? 2.0F
                                           : 1.0F);
}

ImU32 shade_of(Rgba colour) {
    const float brightest = intensity_of(colour);
    return ImGui::ColorConvertFloat4ToU32(
        {colour.r / brightest, colour.g / brightest, colour.b / brightest, colour.a});
}

template <class T>
class CurveEditor {
    static constexpr bool is_ramp = std::is_same_v<T, Rgba>;
    static constexpr bool has_height = std::is_same_v<T, Vec2>;

public:
    CurveEditor(const Curve<T>& curve, const ParameterInfo& info, Interpolation how)
        : keys(curve.keys().begin(), curve.keys().end()), curve_(curve), info_(info), how_(how) {}

    bool run(float height) {
        ImGuiStorage& memory = *ImGui::GetStateStorage();
        chosen_ = std::min(static_cast<std::size_t>(memory.GetInt(ImGui::GetID("chosen"))),
                           keys.size() - 1);
        // The labels of the axes lie to the left of the plot and below it.
        const Vec2 whole{maximum(ImGui::GetContentRegionAvail().x, 100.0F), maximum(height, 60.0F)};
        const float labels = is_ramp ? 0 : 30;
        corner_ = from_imgui(ImGui::GetCursorScreenPos()) + Vec2{margin + labels, margin};
        size_ = whole - Vec2{2 * margin + labels, 2 * margin + ImGui::GetTextLineHeight() + 2};
        ImGui::InvisibleButton("plot", to_imgui(whole));
        choose_ranges(memory);
        draw();
        const bool was_dragged = follow_mouse(memory);
        const bool has_changed = edit_chosen() || was_dragged;
        memory.SetInt(ImGui::GetID("chosen"), static_cast<int>(chosen_));
        return has_changed;
    }

    std::vector<Key<T>> keys;

private:
    static constexpr float margin = 8;

    /// They stay as they are during a drag, or a key would run from the mouse.
    void choose_ranges(ImGuiStorage& memory) {
        low_ = {minimum(keys.front().time, 0.0F), 0};
        high_ = {maximum(keys.back().time, 1.0F), 1};
        for (const Key<T>& key : keys) {
            detail::for_components<T>([&](auto i) {
                low_.y = minimum(detail::component<i>(key.value), low_.y);
                high_.y = maximum(detail::component<i>(key.value), high_.y);
            });
        }
        high_.y *= 1.2F;
        int index = 0;
        for (float* end : {&low_.x, &low_.y, &high_.x, &high_.y}) {
            float& kept =
                *memory.GetFloatRef(ImGui::GetID("range") + static_cast<ImGuiID>(index++));
            *end = kept = ImGui::IsItemActive() && !ImGui::IsItemActivated() ? kept : *end;
        }
    }

    [[nodiscard]] Vec2 pixel_of(float time, float value) const {
        const Vec2 share = (Vec2{time, value} - low_) / (high_ - low_);
        return corner_ + size_ * Vec2{share.x, is_ramp ? 1 : 1 - share.y};
    }
    [[nodiscard]] Vec2 handle_of(const Key<T>& key) const {
        return pixel_of(key.time, detail::component<0>(key.value));
    }

    /// The second point of a key that has a width and a height.
    [[nodiscard]] Vec2 height_handle_of(const Key<T>& key) const {
        return pixel_of(key.time, detail::component<has_height ? 1 : 0>(key.value));
    }

    void draw_grid(ImDrawList& list) const {
        const auto for_each_mark = [](float low, float high, float parts, const auto& visit) {
            const float step = grid_step(high - low, parts);
            for (float mark = std::ceil(low / step), left = 40;
                 mark * step <= high + step / 100 && left > 0; ++mark, --left) {
                visit(mark * step, fmt::format("{:.3g}", mark * step + 0.0F));
            }
        };
        const ImU32 faint = IM_COL32(255, 255, 255, 22);
        const ImU32 ink = ImGui::GetColorU32(ImGuiCol_TextDisabled);
        for_each_mark(low_.x, high_.x, size_.x / 70, [&](float time, const std::string& label) {
            const Vec2 foot = pixel_of(time, low_.y);
            const float width = ImGui::CalcTextSize(label.c_str()).x;
            list.AddLine({foot.x, corner_.y}, to_imgui(foot), faint);
            list.AddText({clamp(foot.x - width / 2, corner_.x - margin,
                                corner_.x + size_.x + margin - width),
                          foot.y + margin},
                         ink, label.c_str());
        });
        if constexpr (!is_ramp) {
            for_each_mark(low_.y, high_.y, size_.y / 40,
                          [&](float value, const std::string& label) {
                              const Vec2 left = pixel_of(low_.x, value);
                              list.AddLine(to_imgui(left), {left.x + size_.x, left.y}, faint);
                              list.AddText({left.x - ImGui::CalcTextSize(label.c_str()).x - margin,
                                            left.y - 7},
                                           ink, label.c_str());
                          });
        }
    }

    void draw() const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(to_imgui(corner_), to_imgui(corner_ + size_), IM_COL32(12, 12, 14, 255));
        draw_grid(list);
        const int slices = to_int(size_.x / 3);
        for (int slice = 0; slice < slices; ++slice) {
            const float from = mix(low_.x, high_.x, to_float(slice) / to_float(slices));
            const float to = mix(low_.x, high_.x, to_float(slice + 1) / to_float(slices));
            const T first = curve_.at(from, how_);
            const T second = curve_.at(to, how_);
            if constexpr (is_ramp) {
                list.AddRectFilledMultiColor({pixel_of(from, 0).x, corner_.y},
                                             to_imgui(pixel_of(to, 0)), shade_of(first),
                                             shade_of(second), shade_of(second), shade_of(first));
            } else {
                detail::for_components<T>([&](auto i) {
                    list.AddLine(
                        to_imgui(pixel_of(from, detail::component<i>(first))),
                        to_imgui(pixel_of(to, detail::component<i>(second))),
                        i == 0 ? IM_COL32(255, 190, 80, 255) : IM_COL32(120, 200, 255, 160), 2);
                });
            }
        }
        for (std::size_t index = 0; index < keys.size(); ++index) {
            if (has_height) {
                list.AddCircleFilled(to_imgui(height_handle_of(keys[index])), 5,
                                     IM_COL32(120, 200, 255, 255));
            }
            const ImVec2 place = to_imgui(handle_of(keys[index]));
            list.AddCircleFilled(place, 7,
                                 index == chosen_ ? IM_COL32_WHITE : IM_COL32(130, 130, 140, 255));
            if constexpr (is_ramp) {
                list.AddCircleFilled(place, 5, shade_of(keys[index].value) | IM_COL32_A_MASK);
            } else {
                list.AddCircleFilled(place, 5, IM_COL32(255, 190, 80, 255));
            }
        }
    }

    bool follow_mouse(ImGuiStorage& memory) {
        const Vec2 mouse{ImGui::GetMousePos().x, ImGui::GetMousePos().y};
        const auto gap_to = [&](Vec2 handle) {
            return length((handle - mouse) * Vec2{1, is_ramp ? 0.0F : 1.0F});
        };
        const auto gap = [&](const Key<T>& key) {
            return minimum(gap_to(handle_of(key)), gap_to(height_handle_of(key)));
        };
        const auto nearest = std::ranges::min_element(keys, {}, gap);
        const bool is_on_key = ImGui::IsItemHovered() && gap(*nearest) < 12;
        const Vec2 share = (mouse - corner_) / size_;
        const Vec2 span = high_ - low_;
        const float time = clamp(tidy(low_.x + share.x * span.x, span.x), info_.key_times.min,
                                 info_.key_times.max);

        const ImGuiID drags_key = ImGui::GetID("dragging");
        const ImGuiID drags_height = ImGui::GetID("height");
        if (ImGui::IsItemActivated()) {
            memory.SetBool(drags_key, is_on_key);
            memory.SetBool(drags_height, gap(*nearest) < gap_to(handle_of(*nearest)));
            chosen_ = is_on_key ? static_cast<std::size_t>(nearest - keys.begin()) : chosen_;
        }
        if (is_on_key && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
            keys.erase(nearest);
            chosen_ = 0;
            return true;
        }
        if (ImGui::IsItemHovered() && !is_on_key &&
            ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            const auto place = std::ranges::lower_bound(keys, time, {}, &Key<T>::time);
            chosen_ = static_cast<std::size_t>(place - keys.begin());
            keys.insert(place, {time, curve_.at(time, how_)});
            return true;
        }
        if (!memory.GetBool(drags_key) || !ImGui::IsItemActive() ||
            !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
            return false;
        }
        move_chosen(time);
        if constexpr (!is_ramp) {
            const float value =
                clamp(tidy(high_.y - share.y * span.y, span.y), static_cast<float>(info_.lowest),
                      static_cast<float>(info_.highest));
            const float before = detail::component<0>(keys[chosen_].value);
            if (memory.GetBool(drags_height)) {
                detail::component<has_height ? 1 : 0>(keys[chosen_].value) = value;
                return true;
            }
            // A height keeps its proportion to the width.
            detail::for_components<T>([&](auto i) {
                float& number = detail::component<i>(keys[chosen_].value);
                number =
                    number == before || before == 0 ? value : tidy(number * value / before, span.y);
            });
        }
        return true;
    }

    /// Never onto a neighbour or past it.
    void move_chosen(float time) {
        if ((chosen_ == 0 || time > keys[chosen_ - 1].time) &&
            (chosen_ + 1 == keys.size() || time < keys[chosen_ + 1].time)) {
            keys[chosen_].time = time;
        }
    }

    bool edit_chosen() {
        if (keys.empty()) {
            return false;
        }
        float time = keys[chosen_].time;
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("at");
        hint("The white key's time and value. Double-click the plot to add a key, and right-click "
             "a key to remove it.");
        ImGui::SameLine();
        ImGui::SetNextItemWidth(52);
        const bool has_moved = edit_numbers(
            "##time", time, {.lowest = info_.key_times.min, .highest = info_.key_times.max});
        move_chosen(time);
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-1);
        return edit_numbers("##value", keys[chosen_].value, info_) || has_moved;
    }

    const Curve<T>& curve_;
    const ParameterInfo& info_;
    Interpolation how_;
    std::size_t chosen_ = 0;
    Vec2 corner_{};
    Vec2 size_{};
    /// Time and value.
    Vec2 low_{};
    Vec2 high_{};
};

} // namespace

template <class T>
bool edit_curve(Curve<T>& curve, const ParameterInfo& info, Interpolation how, float height) {
    if (curve.empty()) {
        const T ones = detail::assemble<T>([](auto /*i*/) { return 1.0F; });
        const bool is_wanted = ImGui::Button("add a curve", {-1, 0});
        curve = is_wanted ? Curve<T>{{0, ones}, {1, ones}} : curve;
        return is_wanted;
    }
    CurveEditor<T> editor(curve, info, how);
    const bool has_changed = editor.run(height);
    if (has_changed) {
        curve = Curve<T>(editor.keys);
    }
    return has_changed;
}

template <class T>
bool edit_numbers(const char* label, T& value, const ParameterInfo& info) {
    auto numbers = std::bit_cast<std::array<float, detail::component_count<T>>>(value);
    const auto lowest = static_cast<float>(info.lowest);
    const auto highest = static_cast<float>(info.highest);
    bool has_changed = false;
    if constexpr (std::is_same_v<T, Rgba>) {
        has_changed = edit_colour(label, value);
        numbers = std::bit_cast<decltype(numbers)>(value);
        for (float& number : numbers) {
            number = has_changed ? clamp(tidy(number, 0.1F), lowest, highest) : number;
        }
    } else {
        const float largest = maximum(std::ranges::max(numbers), -std::ranges::min(numbers));
        has_changed = ImGui::DragScalarN(
            label, ImGuiDataType_Float, numbers.data(), numbers.size(),
            info.whole ? 0.05F : 0.005F * maximum(largest, 1.0F), &lowest, &highest,
            info.whole || largest >= 1e4F ? "%.0f" : "%.4g", ImGuiSliderFlags_AlwaysClamp);
    }
    value = std::bit_cast<T>(numbers);
    return has_changed;
}

template bool edit_curve(Curve<float>&, const ParameterInfo&, Interpolation, float);
template bool edit_curve(Curve<Vec2>&, const ParameterInfo&, Interpolation, float);
template bool edit_curve(Curve<Rgba>&, const ParameterInfo&, Interpolation, float);
template bool edit_numbers(const char*, float&, const ParameterInfo&);
template bool edit_numbers(const char*, Vec2&, const ParameterInfo&);
template bool edit_numbers(const char*, Vec3&, const ParameterInfo&);
template bool edit_numbers(const char*, Vec4&, const ParameterInfo&);
template bool edit_numbers(const char*, Rgba&, const ParameterInfo&);

} // namespace mote::tool
