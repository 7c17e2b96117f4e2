#include <mote/gl/renderer.hpp>

#include "gl/colour_target.hpp"
#include "gl/conventions.hpp"
#include "gl/geometry.hpp"
#include "gl/programs.hpp"
#include "gl/saved_program.hpp"
#include "gl/saved_state.hpp"
#include "gl/textures.hpp"

namespace mote::gl {

namespace {

GLenum to_gl(BlendFactor factor) {
    constexpr std::array<GLenum, 10> factors{GL_ONE,
                                             GL_ZERO,
                                             GL_DST_COLOR,
                                             GL_SRC_COLOR,
                                             GL_ONE_MINUS_DST_COLOR,
                                             GL_ONE_MINUS_SRC_COLOR,
                                             GL_DST_ALPHA,
                                             GL_SRC_ALPHA,
                                             GL_ONE_MINUS_DST_ALPHA,
                                             GL_ONE_MINUS_SRC_ALPHA};
    return factors[static_cast<std::size_t>(factor)];
}

/// A material's comparison takes nearer to be less.
GLenum to_gl(Comparison comparison, bool is_reversed) {
    constexpr std::array<GLenum, 8> functions{GL_NEVER, GL_ALWAYS,   GL_LESS,   GL_LEQUAL,
                                              GL_EQUAL, GL_NOTEQUAL, GL_GEQUAL, GL_GREATER};
    constexpr std::array<GLenum, 8> reversed{GL_NEVER, GL_ALWAYS,   GL_GREATER, GL_GEQUAL,
                                             GL_EQUAL, GL_NOTEQUAL, GL_LEQUAL,  GL_LESS};
    return (is_reversed ? reversed : functions)[static_cast<std::size_t>(comparison)];
}

ColourTarget::Factors factors_of(const Batch& batch) {
    const Blend blend = batch.material->blend;
    const Blend alpha = detail::alpha_blend_of(batch);
    return {to_gl(blend.source), to_gl(blend.destination), to_gl(alpha.source),
            to_gl(alpha.destination)};
}

/// How many of the host's texture units drawing the list changes.
std::size_t texture_units_for(const DrawList& list, const DrawOptions& options) {
    std::size_t count =
        options.scene_colour != 0 ? detail::first_unit_slot : detail::scene_colour_slot;
    for (const Batch& batch : list.batches()) {
        const std::size_t units =
            batch.parts.empty() ? batch.material->units.size() : BatchPart::most_textures;
        count = std::max(count, units != 0 ? detail::first_unit_slot + units : 0);
    }
    return count;
}

void set_lights(detail::FrameValues& values, const Lighting& lighting) {
    const auto padded = [](Vec3 vector, float w = 0) {
        return Vec4{vector.x, vector.y, vector.z, w};
    };
    values.ambient = padded(lighting.ambient);
    values.light_direction = padded(normalise(lighting.direction));
    values.light_colour = padded(lighting.colour);
    std::size_t count = 0;
    for (const PointLight& light :
         lighting.points.first(std::min(lighting.points.size(), Lighting::most_points))) {
        if (light.range > 0) {
            values.point_places[count] = padded(light.position, light.range);
            values.point_colours[count++] = padded(light.colour);
        }
    }
    values.point_count = static_cast<int>(count);
}

void set_depth_test(const Material& material, bool is_reversed) {
    glDepthFunc(material.depth_check ? to_gl(material.depth_function, is_reversed) : GL_ALWAYS);
    glDepthMask(material.depth_check && material.depth_write ? GL_TRUE : GL_FALSE);
}

void set_culling(const Batch& batch, GLenum front_face) {
    const Culling culling = batch.material->culling;
    set_enabled(GL_CULL_FACE, culling != Culling::none && batch.kind != Batch::Kind::strip);
    glCullFace(culling == Culling::anticlockwise ? GL_FRONT : GL_BACK);
    glFrontFace(front_face);
}

} // namespace

class Renderer::State {
public:
    void draw(const DrawList& list, const Camera& camera, const DrawOptions& options) {
        textures_.release_unused();
        if (list.batches().empty()) {
            return;
        }
        const DepthConvention depth = depth_convention(camera.projection, features_);
        const SavedState saved(texture_units_for(list, options));
        const SavedProgram saved_program(features_);
        const ColourTarget target(features_);
        detail::FrameValues frame{.view = camera.view,
                                  .projection = camera.projection,
                                  .depth_convention = {depth.scale, depth.bias, depth.far_value,
                                                       depth.is_reversed ? -1.0F : 1.0F},
                                  .writes_linear = target.needs_linear_colour() ? 1 : 0};
        set_lights(frame, options.lighting);
        programs.begin_frame(frame);
        geometry_.upload(list);
        textures_.bind_scene(options.scene_depth, options.scene_colour);
        glEnable(GL_DEPTH_TEST);
        const Frame drawing{camera, options, target, depth.is_reversed, target.clamps_colour()};
        for (const Batch& batch : list.batches()) {
            const bool is_in_pass = options.pass == Pass::all ||
                                    (options.pass == Pass::opaque) == batch.material->depth_write;
            if (!batch.parts.empty() && is_in_pass) {
                draw_merged(batch, drawing);
            } else if (is_in_pass && (options.scene_colour != 0 || !detail::refracts(batch))) {
                draw_batch(batch, drawing);
            }
        }
    }

    DrawList own_list{{.merges_batches = true}};
    Programs programs;
    std::vector<std::string> problems;

private:
    /// What holds for one call of `draw`.
    struct Frame {
        const Camera& camera;
        const DrawOptions& options;
        const ColourTarget& target;
        bool is_depth_reversed;
        bool clamps_colour;
    };

    static detail::SpriteMirror set_state(const Batch& batch, const Frame& frame) {
        const YAxis y_axis = frame.options.y_axis;
        const detail::Facing facing = detail::facing_of(
            batch, frame.camera,
            y_axis == YAxis::automatic ? detail::is_y_down(frame.camera.projection)
                                       : y_axis == YAxis::down);
        frame.target.set_factors(factors_of(batch));
        set_depth_test(*batch.material, frame.is_depth_reversed);
        set_culling(batch, facing.is_clockwise ? GL_CW : GL_CCW);
        return facing.mirror;
    }

    void draw_merged(const Batch& batch, const Frame& frame) {
        const Program& program = programs.use(batch, problems);
        if (&program == &programs.plain()) {
            draw_part_by_part(batch, frame);
            return;
        }
        detail::MergedValues values =
            detail::merged_values_of(batch, textures_.bind_parts(batch.parts));
        values.has_scene_depth = frame.options.scene_depth != 0 ? 1 : 0;
        values.clamps_colour = frame.clamps_colour ? 1 : 0;
        program.set(values);
        program.set(detail::SystemValues(*batch.system, *batch.material, batch.kind, false));
        program.set(detail::batch_values_of(batch, nullptr, set_state(batch, frame)));
        geometry_.draw(batch, nullptr, frame.camera);
    }

    /// For a driver that rejects the merged shaders.
    void draw_part_by_part(const Batch& merged, const Frame& frame) {
        const std::span indices = merged.part_indices;
        for (std::size_t first = 0, end = 0; first < indices.size(); first = end) {
            while (end < indices.size() && indices[end] == indices[first]) {
                ++end;
            }
            const BatchPart& part = merged.parts[indices[first]];
            draw_batch({merged.kind, part.system, part.material, merged.first + first, end - first,
                        part.frame, part.first_cell, part.last_cell, merged.is_mirrored},
                       frame);
        }
    }

    void draw_batch(Batch batch, const Frame& frame) {
        const Material& material = *batch.material;
        if (!material.units.empty() && !textures_.bind_units(material)) {
            batch.shader_plan = nullptr;
        }
        const Program& program = programs.use(batch, problems);
        const detail::ShaderPlan* plan =
            &program != &programs.plain() ? batch.shader_plan : nullptr;
        detail::SystemValues system(*batch.system, material, batch.kind,
                                    textures_.bind_picture(material, batch.frame));
        system.soft_distance = frame.options.scene_depth != 0 ? system.soft_distance : 0;
        program.set(system);
        program.set(detail::batch_values_of(batch, plan, set_state(batch, frame)));
        geometry_.draw(batch, plan, frame.camera);
    }

    Features features_;
    Textures textures_{problems};
    Geometry geometry_;
};

Result<Renderer> Renderer::create() {
    if (epoxy_gl_version() < (epoxy_is_desktop_gl() ? 33 : 30)) {
        return Failure{"the renderer needs a current OpenGL 3.3 or OpenGL ES 3 context"};
    }
    const SavedState saved;

    Renderer renderer;
    renderer.state_ = std::make_unique<State>();
    if (const std::string& problem = renderer.state_->programs.plain().problem();
        !problem.empty()) {
        return Failure{problem};
    }
    return renderer;
}

Renderer::Renderer() = default;
Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;

void Renderer::draw(const World& world, const Camera& camera, const DrawOptions& options) {
    if (state_) {
        state_->own_list.build(world, camera);
        state_->draw(state_->own_list, camera, options);
    }
}

void Renderer::draw(const DrawList& list, const Camera& camera, const DrawOptions& options) {
    if (state_) {
        state_->draw(list, camera, options);
    }
}

std::vector<std::string> Renderer::take_problems() {
    return state_ ? std::exchange(state_->problems, {}) : std::vector<std::string>();
}

} // namespace mote::gl
