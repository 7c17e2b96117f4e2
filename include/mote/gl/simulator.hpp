// Simulates particles with the compute shaders of OpenGL 4.3 or OpenGL ES 3.1. Link `mote::gl`.
// docs/gpu.md says what can play there, and how that differs from the CPU.
#pragma once

#include <mote/runtime/world.hpp>

#include <string>
#include <vector>

namespace mote::gl {

/// Give `gpu()` to a world in its options, and draw that world with a `Renderer`.
///
/// A simulator belongs to the context that is current when it is created, and must outlive its
/// worlds. That context must be current whenever the simulator or one of those worlds is used or
/// destroyed. It restores the state that it changes, as a `Renderer` does.
class Simulator {
public:
    /// Fails if the current context has no compute shaders.
    static Result<Simulator> create();

    /// Makes a simulator whose `gpu()` is null, so that everything plays on the CPU.
    Simulator();
    ~Simulator();
    Simulator(Simulator&& other) noexcept;
    Simulator& operator=(Simulator&& other) noexcept;

    /// It stays the same when the simulator is moved.
    [[nodiscard]] Gpu* gpu() const;

    /// Compiles an effect's shaders, which its first spawn would otherwise do. Call it when you
    /// load the effect. `options` and `simulation` are those that you will play it with.
    void prepare(const Effect& effect, const SpawnOptions& options = {},
                 std::optional<Simulation> simulation = {});

    /// Sets the depth buffer that a `SceneCollider` with a `depth_thickness` collides with: a 2D
    /// texture that holds the depth of your opaque scene, and the camera that drew it. Call it
    /// while `glDepthRange` and `glClipControl` are as they were then. 0 means none.
    void set_scene_depth(unsigned texture, const Camera& camera);

    /// Call it when you have made a new context in place of a lost one. What was on the old one
    /// plays on the CPU, without its live particles. Returns false if the new context has no
    /// compute shaders.
    bool replace_context();

    /// Returns why systems that asked for the GPU play on the CPU. Each cause is given only once.
    [[nodiscard]] std::vector<std::string> take_problems();

private:
    std::unique_ptr<Gpu> state_;
};

} // namespace mote::gl
