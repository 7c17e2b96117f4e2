#include <mote/gl/renderer.hpp>

#include "gl/colour_target.hpp"
#include "gl/conventions.hpp"
#include "gl/geometry.hpp"
#include "gl/saved_program.hpp"
#include "gl/saved_state.hpp"
#include "gl/shaders.hpp"
#include "gl/textures.hpp"
#include "runtime/draw/shading.hpp"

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

GLint to_gl(AddressMode mode) {
    return mode == AddressMode::wrap     ? GL_REPEAT
           : mode == AddressMode::mirror ? GL_MIRRORED_REPEAT
                                         : GL_CLAMP_TO_EDGE;
}

/// For the shader's `unseen`.
Rgba unseen_colour(Blend blend) {
    return blend.source == BlendFactor::src_alpha ? Rgba{-1, -1, -1, 0}
           : blend.source == BlendFactor::dest_colour || blend.source == BlendFactor::zero
               ? Rgba{1, 1, 1, 0}
               : Rgba{0, 0, 0, 0};
}

ColourTarget::Factors factors_of(Blend blend) {
    // Added light covers nothing, so it leaves the target's alpha alone.
    const bool adds = blend.destination == BlendFactor::one;
    return {to_gl(blend.source), to_gl(blend.destination),
            to_gl(adds ? BlendFactor::zero : BlendFactor::one),
            to_gl(adds ? BlendFactor::one : BlendFactor::one_minus_src_alpha)};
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
    explicit State(GLuint program) : program_(program) {
        glGenSamplers(1, &sampler_);
        glGenSamplers(1, &depth_sampler_);
        glSamplerParameteri(depth_sampler_, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glSamplerParameteri(depth_sampler_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }

    ~State() {
        glDeleteSamplers(1, &depth_sampler_);
        glDeleteSamplers(1, &sampler_);
        glDeleteProgram(program_);
    }

    State(const State&) = delete;
    State& operator=(const State&) = delete;

    void draw(const DrawList& list, const Camera& camera, const DrawOptions& options) {
        textures_.release_unused();
        if (list.batches().empty()) {
            return;
        }
        const DepthConvention depth = depth_convention(camera.projection, features_);
        const SavedState saved;
        const SavedProgram saved_program(features_);
        const ColourTarget target(features_);
        glUseProgram(program_);
        glUniform1i(scene_depth_, 1);
        glUniform4f(depth_convention_, depth.scale, depth.bias, depth.far_value,
                    depth.is_reversed ? -1 : 1);
        glUniform1i(writes_linear_, target.needs_linear_colour() ? 1 : 0);
        glUniformMatrix4fv(view_, 1, GL_FALSE, camera.view.data());
        glUniformMatrix4fv(projection_, 1, GL_FALSE, camera.projection.data());
        geometry_.upload(list);
        glActiveTexture(GL_TEXTURE1);
        glBindTexture(GL_TEXTURE_2D, options.scene_depth);
        glBindSampler(1, depth_sampler_);
        glActiveTexture(GL_TEXTURE0);
        glBindSampler(0, sampler_);
        glEnable(GL_DEPTH_TEST);
        for (const Batch& batch : list.batches()) {
            if (options.pass == Pass::all ||
                (options.pass == Pass::opaque) == batch.material->depth_write) {
                target.set_factors(factors_of(batch.material->blend));
                set_depth_test(*batch.material, depth.is_reversed);
                draw_batch(batch, facing_of(batch, camera, options.y_axis),
                           options.scene_depth != 0);
            }
        }
    }

    DrawList own_list;

private:
    void draw_batch(const Batch& batch, const Facing& facing, bool has_depth) {
        const Description& system = *batch.system;
        const Material& material = *batch.material;
        set_culling(batch, facing.front_face);
        glUniform1i(mirror_, static_cast<GLint>(facing.mirror));
        glUniform2f(centring_, facing.centring.x, facing.centring.y);
        set_texture(material, batch.frame, system.billboard);
        glUniform1i(kind_, static_cast<GLint>(batch.kind));
        glUniform1i(has_z_axis_, batch.z_axes.empty() ? 0 : 1);
        glUniform2i(loop_, batch.first_cell, batch.last_cell);
        const auto [x, y, z] = detail::mesh_light;
        glUniform4f(light_and_shading_, x, y, z, system.mesh_shading);
        glUniform1f(soft_distance_, has_depth ? system.soft_distance : 0);
        const auto [r, g, b, a] = unseen_colour(material.blend);
        glUniform4f(unseen_, r, g, b, a);
        glUniform1i(alpha_test_, static_cast<GLint>(material.alpha_test));
        glUniform1f(alpha_reference_, to_float(material.alpha_reference));
        geometry_.draw(batch);
    }

    void set_texture(const Material& material, std::size_t frame, const Billboard& billboard) {
        const bool is_own = textures_.bind(material, frame);
        glUniform1i(is_stand_in_, is_own ? 0 : 1);
        const AddressMode u = is_own ? material.address_u : AddressMode::clamp;
        const AddressMode v = is_own ? material.address_v : AddressMode::clamp;
        glSamplerParameteri(sampler_, GL_TEXTURE_WRAP_S, to_gl(u));
        glSamplerParameteri(sampler_, GL_TEXTURE_WRAP_T, to_gl(v));
        glSamplerParameteri(sampler_, GL_TEXTURE_MIN_FILTER,
                            material.filtered ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST);
        glSamplerParameteri(sampler_, GL_TEXTURE_MAG_FILTER,
                            material.filtered ? GL_LINEAR : GL_NEAREST);
        glUniform2i(has_border_, u == AddressMode::border ? 1 : 0,
                    v == AddressMode::border ? 1 : 0);
        glUniform2i(sheet_, is_own ? billboard.sheet_columns : 1,
                    is_own ? billboard.sheet_rows : 1);
        glUniform1i(colour_op_,
                    static_cast<GLint>(is_own ? material.colour_op : ColourOp::modulate));
    }

    Features features_;
    GLuint program_;
    GLint view_ = glGetUniformLocation(program_, "view");
    GLint projection_ = glGetUniformLocation(program_, "projection");
    GLint sheet_ = glGetUniformLocation(program_, "sheet");
    GLint has_border_ = glGetUniformLocation(program_, "has_border");
    GLint colour_op_ = glGetUniformLocation(program_, "colour_op");
    GLint alpha_test_ = glGetUniformLocation(program_, "alpha_test");
    GLint alpha_reference_ = glGetUniformLocation(program_, "alpha_reference");
    GLint kind_ = glGetUniformLocation(program_, "kind");
    GLint has_z_axis_ = glGetUniformLocation(program_, "has_z_axis");
    GLint loop_ = glGetUniformLocation(program_, "loop");
    GLint light_and_shading_ = glGetUniformLocation(program_, "light_and_shading");
    GLint is_stand_in_ = glGetUniformLocation(program_, "is_stand_in");
    GLint soft_distance_ = glGetUniformLocation(program_, "soft_distance");
    GLint unseen_ = glGetUniformLocation(program_, "unseen");
    GLint scene_depth_ = glGetUniformLocation(program_, "scene_depth");
    GLint depth_convention_ = glGetUniformLocation(program_, "depth_convention");
    GLint writes_linear_ = glGetUniformLocation(program_, "writes_linear");
    GLint mirror_ = glGetUniformLocation(program_, "mirror");
    GLint centring_ = glGetUniformLocation(program_, "centring");
    GLuint depth_sampler_ = 0;
    GLuint sampler_ = 0;
    Textures textures_;
    Geometry geometry_;
};

Result<Renderer> Renderer::create() {
    if (epoxy_gl_version() < (epoxy_is_desktop_gl() ? 33 : 30)) {
        return Failure{"the renderer needs a current OpenGL 3.3 or OpenGL ES 3 context"};
    }
    const SavedState saved;
    const Result<GLuint> program = link_program();
    if (!program) {
        return Failure{program.reason()};
    }
    Renderer renderer;
    renderer.state_ = std::make_unique<State>(*program);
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

} // namespace mote::gl
