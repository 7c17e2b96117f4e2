#include "tool/view/viewport.hpp"

#include "runtime/common/geometry.hpp"
#include "runtime/compile/compiled_effect.hpp"
#include "tool/console.hpp"
#include "tool/framing.hpp"
#include "tool/view/outlines.hpp"

#include <epoxy/gl.h>
#include <imgui.h>

#include <chrono>

namespace mote::tool {

namespace {

/// The effect as it plays on the floor, for a world that has no obstacles.
Effect with_floor_built_in(const Effect& effect, float height) {
    const auto build_in = [&](Description& system) {
        for (Behaviour& affector : system.affectors) {
            if (affector.type == "SceneCollider") {
                affector.type = "Collider";
                std::erase_if(affector.settings,
                              [](const Setting& one) { return one.name == "depth_thickness"; });
                affector.settings.push_back({"position", Vec3{0, height, 0}});
            }
        }
    };
    Description whole = effect.description();
    build_in(whole);
    std::ranges::for_each(whole.systems, build_in);
    const Result<Effect> compiled = compile(std::move(whole));
    return compiled ? *compiled : effect;
}

} // namespace

Viewport::Viewport(const Options& options)
    : sorts_across_instances(options.sorts_across_instances),
      light_direction(normalise(options.lighting.direction)), light_colour(options.lighting.colour),
      ambient(options.lighting.ambient), post(options.post), options_(options) {}

void Viewport::place(Vec2 corner, Vec2 size) {
    orbit_.corner = corner;
    orbit_.size = maximum(size, 16.0F);
}

void Viewport::frame(const Effect& effect, const TestScene& scene) {
    Options staged = options_;
    staged.parameters.clear();
    staged.width = static_cast<std::size_t>(orbit_.size.x);
    staged.height = static_cast<std::size_t>(orbit_.size.y);
    const Effect played =
        scene.has_floor ? with_floor_built_in(effect, scene.floor_height) : effect;
    Framing framing(played);
    Playback rehearsal(played, staged);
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
    orbit_.distance *= 1.25F;
    if (scene.swing != TestScene::Swing::none) {
        orbit_.distance += 2 * scene.swing_reach / (orbit_.units_per_pixel(1) * orbit_.size.x);
    }
    background =
        options_.background.value_or(maximum(framing.background(), Vec3{0.05F, 0.055F, 0.07F}));
}

void Viewport::follow_mouse(std::span<const LiveHandle> handles) {
    const ImGuiIO& input = ImGui::GetIO();
    const Vec2 moved{input.MouseDelta.x, input.MouseDelta.y};
    if (is_turning_ && input.MouseDown[ImGuiMouseButton_Left]) {
        orbit_.turn(moved);
    } else if (is_turning_ && ImGui::IsAnyMouseDown()) {
        orbit_.target -= orbit_.shift_for(moved, orbit_.target);
    }
    orbit_.zoom(input.WantCaptureMouse || gizmo_.is_dragging() ? 0 : input.MouseWheel);
    gizmo_.follow_mouse(orbit_, handles);
    is_turning_ = ImGui::IsAnyMouseDown() && !gizmo_.is_dragging() &&
                  (is_turning_ || !input.WantCaptureMouse);
}

void Viewport::show(const Timeline& timeline, const ShownBlock* selected) {
    const auto start = std::chrono::steady_clock::now();
    lists_[sorts_across_instances ? 1 : 0].build(timeline.world(), orbit_.camera());
    list_time_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    draw_scene(timeline.scene());
    draw_outlines(timeline, selected);
    gizmo_.draw(orbit_);
}

void Viewport::draw_scene(const TestScene& scene) {
    const ImGuiIO& io = ImGui::GetIO();
    const auto pixels = [&](float points) {
        return static_cast<GLint>(points * io.DisplayFramebufferScale.x);
    };
    glViewport(pixels(orbit_.corner.x), pixels(io.DisplaySize.y - orbit_.corner.y - orbit_.size.y),
               pixels(orbit_.size.x), pixels(orbit_.size.y));
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    target_.begin(background);
    if (scene.has_floor) {
        const Vec3 light = ambient + light_colour * maximum(-light_direction.y, 0.0F);
        ground_.draw_floor(orbit_, scene.floor_height, light * 0.2F, background);
    } else if (shows_grid) {
        ground_.draw_grid(orbit_);
    }
    scene_.draw(list(), orbit_.camera(), {ambient, light_direction, light_colour});
    target_.finish(post);
    for (const std::string& problem : scene_.renderer().take_problems()) {
        complain("warning", problem);
    }
}

void Viewport::draw_outlines(const Timeline& timeline, const ShownBlock* selected) const {
    const Effect& effect = timeline.effect();
    for (std::size_t index = 0; index < effect.system_count(); ++index) {
        const Description& system = detail::Access::compiled(effect)
                                        ->systems[static_cast<std::ptrdiff_t>(index)]
                                        .resolved();
        // The sections are the system, its emitters, and then its affectors.
        const auto selected_after = [&](std::size_t sections) {
            return selected != nullptr && selected->address.system == system.name &&
                           selected->section >= sections
                       ? std::optional(*selected->section - sections)
                       : std::nullopt;
        };
        if (shows_emitters) {
            outline_emitters(orbit_, system, timeline.source(), selected_after(1));
        }
        if (shows_colliders) {
            outline_affectors(orbit_, system, timeline.source(),
                              selected_after(1 + system.emitters.size()));
        }
    }
    if (shows_bounds) {
        outline_bounds(orbit_, timeline.world().bounds(timeline.instances().front()));
    }
}

} // namespace mote::tool
