#include "tool/view/viewport.hpp"

#include "runtime/common/geometry.hpp"
#include "runtime/compile/compiled_effect.hpp"
#include "tool/framing.hpp"
#include "tool/view/outlines.hpp"

#include <epoxy/gl.h>
#include <imgui.h>

#include <chrono>

namespace mote::tool {

namespace {

constexpr float handle_radius = 9;

} // namespace

Viewport::Viewport(const Options& options)
    : options_(options), renderer_(or_stop(gl::Renderer::create())) {}

void Viewport::frame(const Effect& effect) {
    Options staged = options_;
    staged.parameters.clear();
    staged.width = static_cast<std::size_t>(orbit_.size.x);
    staged.height = static_cast<std::size_t>(orbit_.size.y);
    Framing framing(effect);
    Playback rehearsal(effect, staged);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    while (rehearsal.steps() < step_count(staged) && std::chrono::steady_clock::now() < deadline) {
        rehearsal.step();
        if (rehearsal.steps() % 12 == 1) {
            framing.sample(rehearsal);
        }
    }
    const detail::Viewpoint view = detail::viewpoint_of(framing.camera(staged));
    orbit_.distance = maximum(dot(framing.middle() - view.position, view.forward), 1e-2F);
    orbit_.target = view.position + view.forward * orbit_.distance;
    orbit_.angles = Vec2{std::atan2(-view.forward.x, -view.forward.z),
                         std::asin(clamp(-view.forward.y, -0.999F, 0.999F))} *
                    (180 / std::numbers::pi_v<float>);
    background =
        options_.background.value_or(maximum(framing.background(), Vec3{0.05F, 0.055F, 0.07F}));
}

void Viewport::show(Timeline& timeline, Vec2 corner, Vec2 size) {
    orbit_.corner = corner;
    orbit_.size = maximum(size, 16.0F);
    const Vec3 source =
        timeline.input.source + options_.source_velocity * static_cast<float>(timeline.time());
    follow_mouse(timeline, source);
    const auto start = std::chrono::steady_clock::now();
    list_.build(timeline.world(), orbit_.camera());
    list_time_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    ImDrawList& lines = *ImGui::GetBackgroundDrawList();
    if (shows_grid) {
        draw_grid(orbit_);
    }
    lines.AddCallback(
        [](const ImDrawList* /*list*/, const ImDrawCmd* command) {
            static_cast<Viewport*>(command->UserCallbackData)->draw_particles();
        },
        this);
    lines.AddCallback(ImDrawCallback_ResetRenderState,
                      nullptr); // NOLINT(performance-no-int-to-ptr)

    const Effect& effect = timeline.effect();
    for (std::size_t index = 0; index < effect.system_count(); ++index) {
        const Description& system = detail::Access::compiled(effect)
                                        ->systems[static_cast<std::ptrdiff_t>(index)]
                                        .resolved();
        if (shows_emitters) {
            outline_emitters(orbit_, system, source);
        }
        if (shows_colliders) {
            outline_affectors(orbit_, system, source);
        }
    }
    if (shows_bounds) {
        outline_bounds(orbit_, timeline.world().bounds(timeline.instances().front()));
    }
    if (orbit_.depth_of(source) > orbit_.nearest()) {
        const auto [x, y] = orbit_.pixel_of(source);
        lines.AddCircle({x, y}, handle_radius,
                        drag_ == Drag::source ? IM_COL32_WHITE : IM_COL32(255, 60, 200, 255), 0, 2);
    }
}

void Viewport::follow_mouse(Timeline& timeline, Vec3 source) {
    const ImGuiIO& input = ImGui::GetIO();
    const Vec2 moved{input.MouseDelta.x, input.MouseDelta.y};
    if (!ImGui::IsAnyMouseDown()) {
        drag_ = Drag::none;
    } else if (drag_ == Drag::none && !input.WantCaptureMouse) {
        const bool is_on_source =
            orbit_.depth_of(source) > orbit_.nearest() &&
            length(orbit_.pixel_of(source) - Vec2{input.MousePos.x, input.MousePos.y}) <
                handle_radius + 4;
        drag_ =
            is_on_source && input.MouseDown[ImGuiMouseButton_Left] ? Drag::source : Drag::camera;
    } else if (drag_ == Drag::source) {
        timeline.input.source += orbit_.shift_for(moved, source);
    } else if (drag_ == Drag::camera && input.MouseDown[ImGuiMouseButton_Left]) {
        orbit_.turn(moved);
    } else if (drag_ == Drag::camera) {
        orbit_.target -= orbit_.shift_for(moved, orbit_.target);
    }
    orbit_.zoom(input.WantCaptureMouse ? 0 : input.MouseWheel);
}

void Viewport::draw_particles() {
    const ImGuiIO& io = ImGui::GetIO();
    const auto pixels = [&](float points) {
        return static_cast<GLint>(points * io.DisplayFramebufferScale.x);
    };
    glDisable(GL_SCISSOR_TEST);
    glViewport(pixels(orbit_.corner.x), pixels(io.DisplaySize.y - orbit_.corner.y - orbit_.size.y),
               pixels(orbit_.size.x), pixels(orbit_.size.y));
    depth_.draw(renderer_, list_, orbit_.camera());
}

} // namespace mote::tool
