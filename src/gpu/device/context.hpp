// A device, and what all the instances that play on it share.
#pragma once

#include "gpu/device/compute_glsl.hpp"
#include "runtime/common/geometry.hpp"

#include <map>
#include <memory>
#include <set>

namespace mote::detail::gpu {

class Context;

struct Shader {
    Shader(Context& its_context, ShaderText its_text);
    ~Shader();
    Shader(const Shader&) = delete;
    Shader& operator=(const Shader&) = delete;

    Context& context;
    ShaderText text;
    /// It fails if the driver has rejected it.
    Result<Word> id;
};

/// The host's depth buffer, and how it was drawn.
struct SceneDepth {
    Word texture = 0;
    Vec2 size{};
    Camera camera{};
    /// Normalised device Z is a value from the texture × `scale` + `bias`.
    float scale = 0;
    float bias = 0;
    /// Where nothing was drawn.
    float far_value = 0;
    /// Its first row is the top of the picture.
    bool is_flipped = false;
};

/// Totals since the start.
struct Statistics {
    std::uint64_t shaders = 0;
    std::uint64_t dispatches = 0;
    /// Calls that had to wait for the device.
    std::uint64_t waits = 0;
    /// What the latest step read and wrote of each particle, apart from its trail.
    std::size_t step_bytes = 0;
};

class Context {
public:
    explicit Context(std::unique_ptr<ComputeDevice> device) : device_(std::move(device)) {}
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    /// Null once it has been lost.
    [[nodiscard]] ComputeDevice* device() const { return is_lost_ ? nullptr : device_.get(); }
    void lose() { is_lost_ = true; }

    /// These nest. `enter` finds out whether the device has been lost.
    void enter();
    void leave();

    /// Compiles it, unless some trace with the same nodes and settings has been.
    std::shared_ptr<const Shader> shader_for(const Trace& trace);

    /// Adds it to `problems`, unless it has been added before.
    void report(const std::string& problem);

    std::vector<std::string> problems;
    SceneDepth depth;
    /// A bit for each kind of obstacle that has been seen. Shaders keep the code for all of them,
    /// so that they do not change as obstacles come and go.
    std::uint32_t obstacle_kinds = 0;
    Statistics statistics;
    /// If it is set, it hears of each shader that is used, with the name of its job.
    std::function<void(std::string_view, const Shader&)> on_shader;

private:
    struct Compiled {
        std::shared_ptr<const Shader> shader;
        /// The places of the settings that have had more than one value.
        std::set<std::uint32_t> tuned;
        std::uint64_t last_use = 0;
    };

    std::unique_ptr<ComputeDevice> device_;
    bool is_lost_ = false;
    int entries_ = 0;
    /// By the bytes of their traces' nodes.
    std::map<std::string, Compiled, std::less<>> shaders_;
    std::uint64_t uses_ = 0;
    std::set<std::string> reported_;
};

class ContextScope {
public:
    explicit ContextScope(Context& context) : context_(context) { context_.enter(); }
    ~ContextScope() { context_.leave(); }
    ContextScope(const ContextScope&) = delete;
    ContextScope& operator=(const ContextScope&) = delete;

private:
    Context& context_;
};

} // namespace mote::detail::gpu
