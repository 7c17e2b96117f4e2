#include "tool/view/gizmo.hpp"

#include "core/text.hpp"
#include "tool/view/widgets.hpp"

namespace mote::tool {

namespace {

using HandleKind = Handle::Kind;

constexpr std::array axis_colours{IM_COL32(240, 90, 90, 255), IM_COL32(130, 220, 90, 255),
                                  IM_COL32(90, 140, 255, 255)};

/// How far the handle moves on the screen for one unit along its track.
Vec2 track_on_screen(const Orbit& orbit, const Handle& handle) {
    const float little = orbit.depth_of(handle.place) / 1000;
    return (orbit.pixel_of(handle.place + handle.track * little) - orbit.pixel_of(handle.place)) /
           little;
}

/// Not if it is behind the camera, or slides straight at it.
bool can_be_dragged(const Orbit& orbit, const Handle& handle) {
    return minimum(orbit.depth_of(handle.place), orbit.depth_of(handle.anchor)) > orbit.nearest() &&
           (handle.track == Vec3{0, 0, 0} ||
            length(track_on_screen(orbit, handle)) *
                    orbit.units_per_pixel(orbit.depth_of(handle.place)) >
                0.25F);
}

/// With an arrow along each axis for each position.
std::vector<LiveHandle> with_axes(const Orbit& orbit, std::span<const LiveHandle> handles) {
    std::vector<LiveHandle> all(handles.begin(), handles.end());
    for (const LiveHandle& whole : handles) {
        for (std::size_t axis = 0; axis < 3 && whole.handle.kind == HandleKind::position; ++axis) {
            LiveHandle& arrow = all.emplace_back(whole);
            arrow.handle.kind = HandleKind::arrow;
            arrow.handle.track =
                detail::assemble<Vec3>([&](auto i) { return i == axis ? 1.0F : 0.0F; });
            arrow.handle.place += arrow.handle.track * Gizmo::reach_in(orbit);
            arrow.colour = axis_colours[axis];
        }
    }
    std::erase_if(all, [&](const LiveHandle& one) { return !can_be_dragged(orbit, one.handle); });
    return all;
}

const LiveHandle* handle_under(const Orbit& orbit, std::span<const LiveHandle> handles,
                               Vec2 mouse) {
    for (const LiveHandle& one : handles) {
        if (length(orbit.pixel_of(one.handle.place) - mouse) < maximum(one.ring + 4, 8.0F)) {
            return &one;
        }
    }
    // An arrow along an axis can also be taken by its shaft.
    for (const LiveHandle& one : handles) {
        const Vec2 foot = orbit.pixel_of(one.handle.anchor);
        const Vec2 shaft = orbit.pixel_of(one.handle.place) - foot;
        if (one.handle.kind == HandleKind::arrow && one.handle.track != Vec3{0, 0, 0} &&
            length(foot + shaft * clamp(dot(mouse - foot, shaft) / dot(shaft, shaft), 0.0F, 1.0F) -
                   mouse) < 5) {
            return &one;
        }
    }
    return nullptr;
}

void draw_arc(const Orbit& orbit, const Handle& handle, ImU32 colour) {
    const Vec3 spoke = handle.place - handle.anchor;
    const auto at = [&](int step) {
        const Vec2 turn = unit_circle(to_float(step) / 90);
        return to_imgui(orbit.pixel_of(handle.anchor + spoke * turn.x +
                                       handle.track * (length(spoke) * turn.y)));
    };
    for (int step = -7; step < 7; ++step) {
        ImGui::GetBackgroundDrawList()->AddLine(at(step), at(step + 1), colour, 2);
    }
}

void draw_handle(const Orbit& orbit, const LiveHandle& live, bool is_lit) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const Handle& handle = live.handle;
    const ImU32 colour = is_lit ? IM_COL32_WHITE : live.colour;
    const ImU32 shadow = IM_COL32(0, 0, 0, 170);
    const Vec2 place = orbit.pixel_of(handle.place);
    const Vec2 foot = orbit.pixel_of(handle.anchor);
    if (live.ring > 0) {
        list.AddLine(to_imgui(foot), to_imgui(place), colour);
        list.AddCircle(to_imgui(place), live.ring, shadow, 0, 4);
        list.AddCircle(to_imgui(place), live.ring, colour, 0, 2);
    } else if (handle.kind == HandleKind::size) {
        list.AddRectFilled(to_imgui(place - 5.0F), to_imgui(place + 5.0F), shadow);
        list.AddRectFilled(to_imgui(place - 4.0F), to_imgui(place + 4.0F), colour);
    } else if (handle.kind == HandleKind::arrow && length(place - foot) > 8) {
        const Vec2 along = normalise(place - foot) * 7.0F;
        const Vec2 across = Vec2{-along.y, along.x} * 0.75F;
        list.AddLine(to_imgui(foot + along), to_imgui(place), shadow, 4);
        list.AddLine(to_imgui(foot + along), to_imgui(place), colour, 2);
        list.AddTriangleFilled(to_imgui(place + along), to_imgui(place - along + across),
                               to_imgui(place - along - across), colour);
    } else {
        if (handle.kind == HandleKind::rotation) {
            draw_arc(orbit, handle, colour);
        }
        const float radius = handle.kind == HandleKind::position ? 6 : 4;
        list.AddCircleFilled(to_imgui(place), radius + 1.5F, shadow);
        list.AddCircleFilled(to_imgui(place), radius, colour);
    }
}

void draw_caption(const Orbit& orbit, Vec3 place, const std::string& text) {
    const Vec2 corner = orbit.pixel_of(place) + Vec2{16, -24};
    const std::string shown = displayable(text);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(to_imgui(corner - 3.0F),
                       to_imgui(corner + from_imgui(ImGui::CalcTextSize(shown.c_str())) + 3.0F),
                       IM_COL32(0, 0, 0, 190), 3);
    list.AddText(to_imgui(corner), IM_COL32_WHITE, shown.c_str());
}

} // namespace

void Gizmo::follow_drag(const Orbit& orbit) {
    const Handle& handle = drag_->handle.handle;
    const Vec2 moved = from_imgui(ImGui::GetMousePos()) - drag_->start;
    const Vec2 track = track_on_screen(orbit, handle);
    const Vec3 shift = handle.track == Vec3{0, 0, 0}
                           ? orbit.shift_for(moved, handle.place)
                           : handle.track * (dot(moved, track) / dot(track, track));
    // A click that only selects must not move anything.
    if (shift != drag_->shift && (drag_->shift != Vec3{0, 0, 0} || length(moved) > 3)) {
        drag_->shift = shift;
        drag_->handle.apply(handle.value_after(shift));
    }
}

void Gizmo::follow_mouse(const Orbit& orbit, std::span<const LiveHandle> handles) {
    const ImGuiIO& input = ImGui::GetIO();
    const bool is_pressed = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    const bool is_free = !input.WantCaptureMouse && (!ImGui::IsAnyMouseDown() || is_pressed);
    shown_ = with_axes(orbit, handles);
    hovered_ = is_free ? handle_under(orbit, shown_, from_imgui(input.MousePos)) : nullptr;
    if (hovered_ != nullptr && is_pressed) {
        drag_ = Drag{*hovered_, from_imgui(input.MousePos)};
        if (hovered_->press) {
            hovered_->press();
        }
    } else if (drag_ && input.MouseDown[ImGuiMouseButton_Left] &&
               can_be_dragged(orbit, drag_->handle.handle)) {
        follow_drag(orbit);
    } else {
        drag_.reset();
    }
}

void Gizmo::draw(const Orbit& orbit) const {
    if (drag_) {
        LiveHandle moved = drag_->handle;
        Handle& handle = moved.handle;
        const bool stays_rooted = handle.kind == HandleKind::arrow && handle.track == Vec3{0, 0, 0};
        handle.place += drag_->shift;
        handle.anchor += stays_rooted ? Vec3{0, 0, 0} : drag_->shift;
        handle.kind = handle.kind == HandleKind::rotation ? HandleKind::point : handle.kind;
        draw_handle(orbit, moved, true);
        draw_caption(
            orbit, handle.place,
            detail::concat(handle.attribute, " ", to_string(handle.value_after(drag_->shift))));
        return;
    }
    // Where an axis lies along a longer arrow, the axis is on top.
    for (const bool is_axis : {false, true}) {
        std::for_each(shown_.rbegin(), shown_.rend(), [&](const LiveHandle& one) {
            if ((one.handle.track != Vec3{0, 0, 0}) == is_axis) {
                draw_handle(orbit, one, &one == hovered_);
            }
        });
    }
    if (hovered_ != nullptr) {
        draw_caption(orbit, hovered_->handle.place, hovered_->handle.attribute);
    }
}

} // namespace mote::tool
