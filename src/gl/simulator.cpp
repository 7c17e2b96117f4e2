#include <mote/gl/simulator.hpp>

#include "gl/compute.hpp"
#include "gl/conventions.hpp"
#include "gpu/instance/simulator.hpp"

namespace mote::gl {

namespace {

detail::gpu::Simulator& own(const std::unique_ptr<Gpu>& gpu) {
    return static_cast<detail::gpu::Simulator&>(*gpu);
}

bool has_compute_shaders() {
    return Features::has(43, 31, {});
}

Vec2 size_of_texture(GLuint texture) {
    const GLuint before = get_integer(GL_TEXTURE_BINDING_2D);
    Vec2 size{0, 0};
    glBindTexture(GL_TEXTURE_2D, texture);
    glGetTexLevelParameterfv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &size.x);
    glGetTexLevelParameterfv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &size.y);
    glBindTexture(GL_TEXTURE_2D, before);
    return size;
}

} // namespace

Result<Simulator> Simulator::create() {
    if (!has_compute_shaders()) {
        return Failure{"simulating on the GPU needs a current OpenGL 4.3 or OpenGL ES 3.1 context, "
                       "which has compute shaders"};
    }
    Simulator simulator;
    simulator.state_ = std::make_unique<detail::gpu::Simulator>(std::make_unique<Compute>());
    return simulator;
}

Simulator::Simulator() = default;
Simulator::~Simulator() = default;
Simulator::Simulator(Simulator&& other) noexcept = default;
Simulator& Simulator::operator=(Simulator&& other) noexcept = default;

Gpu* Simulator::gpu() const {
    return state_.get();
}

void Simulator::prepare(const Effect& effect, const SpawnOptions& options,
                        std::optional<Simulation> simulation) {
    World({.gpu = gpu(), .simulation = simulation}).spawn(effect, Transform{}, options);
}

void Simulator::set_scene_depth(unsigned texture, const Camera& camera) {
    if (!state_) {
        return;
    }
    detail::gpu::SceneDepth& depth = own(state_).context().depth;
    depth = {};
    if (texture != 0 && detail::is_usable(camera)) {
        const Features features;
        const DepthConvention convention = depth_convention(camera.projection, features);
        depth = {.texture = texture,
                 .size = size_of_texture(texture),
                 .camera = camera,
                 .scale = convention.scale,
                 .bias = convention.bias,
                 .far_value = convention.far_value,
                 .is_flipped =
                     features.clip_control && get_integer(GL_CLIP_ORIGIN) == GL_UPPER_LEFT};
    }
}

bool Simulator::replace_context() {
    if (state_) {
        own(state_).context().lose();
    }
    const bool can_go_on = state_ && has_compute_shaders();
    if (can_go_on) {
        own(state_).replace_device(std::make_unique<Compute>());
    }
    return can_go_on;
}

std::vector<std::string> Simulator::take_problems() {
    return state_ ? std::exchange(own(state_).context().problems, {}) : std::vector<std::string>();
}

} // namespace mote::gl
