// A fixture that plays the same calls on the CPU and on the GPU, and compares the two.
#pragma once

#include "gl/compute.hpp"
#include "gpu/instance/simulator.hpp"
#include "support/play.hpp"
#include "tool/canvas.hpp"
#include "tool/scene_renderer.hpp"

#include <mote/runtime/scene.hpp>

namespace mote::test {

using tool::Canvas;

enum class Driver : std::uint8_t {
    desktop,
    embedded,
    /// Each division and square root is off by 3 units in the last place, up or down.
    inexact
};

/// A device that can be made to behave as real ones sometimes do.
class TestDevice final : public gl::Compute {
public:
    explicit TestDevice(bool is_inexact) : is_inexact_(is_inexact) {}

    Result<Word> compile(const std::string& source) override {
        // The sign of the error comes from a hash of the result. Zeros and infinities are exact.
        constexpr const char* errors = R"(
            layout(location = 0) uniform uint error;
            float off(float exact) {
                uint bits = floatBitsToUint(exact);
                bool is_ordinary = abs(exact) > 1e-37 && abs(exact) < 1e38;
                return uintBitsToFloat(bits + uint(is_ordinary) * (((bits * 0x9E3779B9u) >> 31) * 2u - 1u) * error);
            }
            #define QUOTIENT(a, b) off(a / b)
            #define ROOT(a) off(sqrt(a))
        )";
        return Compute::compile((is_inexact_ ? errors : "") + source + (rejects ? "@" : ""));
    }
    void dispatch(const detail::gpu::Dispatch& dispatch) override {
        if (is_inexact_ && glGetUniformLocation(dispatch.shader, "error") == 0) {
            glProgramUniform1ui(dispatch.shader, 0, error);
        }
        Compute::dispatch(dispatch);
    }
    Word allocate(std::size_t words, bool is_for_reading) override {
        return words <= room ? Compute::allocate(words, is_for_reading) : 0;
    }
    bool has_passed(Fence fence) override { return !is_behind && Compute::has_passed(fence); }
    bool is_lost() override { return has_been_lost || Compute::is_lost(); }
    bool read(Word buffer, std::size_t offset, std::span<Word> words) override {
        ++reads;
        return Compute::read(buffer, offset, words);
    }

    /// In units in the last place, if it is inexact.
    GLuint error = 3;
    /// The most words of one buffer.
    std::size_t room = ~std::size_t{0};
    bool rejects = false;
    bool is_behind = false;
    bool has_been_lost = false;
    std::size_t reads = 0;

private:
    bool is_inexact_;
};

/// Compiling takes most of the time, so the tests of one driver share its shaders.
struct Rig {
    static constexpr std::size_t width = 192;
    static constexpr std::size_t height = 144;

    explicit Rig(Driver its_driver)
        : driver(its_driver),
          canvas(width, height,
                 driver == Driver::embedded ? Canvas::Api::embedded : Canvas::Api::desktop),
          device(new TestDevice(driver == Driver::inexact)),
          simulator(std::unique_ptr<TestDevice>(device)) {}

    static std::unique_ptr<Rig>& shared() {
        static std::unique_ptr<Rig> rig;
        return rig;
    }
    static Rig& of(Driver driver) {
        if (!shared() || shared()->driver != driver ||
            shared()->simulator.context().device() == nullptr) {
            shared().reset();
            shared() = std::make_unique<Rig>(driver);
        }
        return *shared();
    }

    Driver driver;
    Canvas canvas;
    TestDevice* device;
    detail::gpu::Simulator simulator;
    tool::SceneRenderer renderer;
};

/// How far two lists of the same particles are apart.
struct Difference {
    /// The same ids in the same systems, with the same lifetimes to within a collision's rounding.
    bool has_same_particles = true;
    /// The greatest difference in a number, as a share of that number's size or of 1.
    float worst = 0;
    /// The share of the particles that have one above the tolerance.
    double strays = 0;
};

Difference difference_between(const Particles& a, const Particles& b, float tolerance);
/// The mean, of 255.
double difference_between(const Image& a, const Image& b);

class Twins : public testing::TestWithParam<Driver> {
protected:
    void TearDown() override;
    static void TearDownTestSuite() { Rig::shared().reset(); }

    [[nodiscard]] WorldOptions on_gpu() const {
        return {.gpu = &rig.simulator, .simulation = Simulation::gpu};
    }
    /// In two new worlds.
    void start(const Effect& effect, const Transform& at = {}, const SpawnOptions& options = {});
    void start(const std::string& body, const Transform& at = {},
               const SpawnOptions& options = {}) {
        start(effect_of(body), at, options);
    }
    /// The first system of a script, which must load cleanly.
    static Effect script_of(const std::string& script);

    void both(const std::function<void(World&)>& call) {
        call(cpu);
        call(gpu);
    }
    /// Calls `each(world, time)` before each update. It waits for the GPU after the last.
    void play(double seconds, const std::function<void(World&, double)>& each = {},
              double fps = 60);

    /// A share of the particles may be further apart, for paths that rounding can tip either way.
    void expect_same_particles(float tolerance = 2e-4F, double strays = 0);
    void expect_all_on_gpu();
    Image picture_of(const World& world);
    /// The CPU's picture must show something.
    void expect_same_picture(double tolerance = 0.05);

    std::vector<std::string> take_problems() {
        return std::exchange(rig.simulator.context().problems, {});
    }
    [[nodiscard]] const detail::gpu::Statistics& statistics() const {
        return rig.simulator.context().statistics;
    }

    Rig& rig = Rig::of(GetParam());
    World cpu;
    World gpu;
    Effect played;
    Instance instance;
    double time = 0;
    Camera camera = Camera::look_at({60, 120, 420}, {0, 30, 0}, {.aspect = 4.0F / 3});
};

/// The tests that do not depend on the driver's arithmetic.
class OneDriver : public Twins {};

} // namespace mote::test
