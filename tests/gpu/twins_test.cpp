#include "gpu/twins.hpp"

namespace mote::test {

Difference difference_between(const Particles& a, const Particles& b, float tolerance) {
    Difference difference{a.size() == b.size()};
    for (std::size_t index = 0; difference.has_same_particles && index < a.size(); ++index) {
        const ParticleState& one = a[index];
        const ParticleState& other = b[index];
        const auto apart = [&]<class T>(T ParticleState::* member) {
            return distance_between(one.*member, other.*member) /
                   std::max(distance_between(one.*member, T{}), 1.0F);
        };
        const float worst =
            std::max({apart(&ParticleState::position), apart(&ParticleState::velocity),
                      apart(&ParticleState::colour), apart(&ParticleState::size),
                      apart(&ParticleState::rotation), apart(&ParticleState::cell),
                      apart(&ParticleState::age)});
        difference.has_same_particles = one.system == other.system && one.id == other.id &&
                                        apart(&ParticleState::lifespan) < 1e-5F;
        difference.worst = std::max(difference.worst, worst);
        difference.strays += worst > tolerance ? 1.0 / static_cast<double>(a.size()) : 0;
    }
    return difference;
}

double difference_between(const Image& a, const Image& b) {
    double sum = 0;
    for (std::size_t at = 0; at < a.rgba.size(); ++at) {
        sum += at % 4 != 3 ? std::abs(a.rgba[at] - b.rgba[at]) : 0;
    }
    return sum / static_cast<double>(3 * a.width * a.height);
}

void Twins::TearDown() {
    gpu = World();
    EXPECT_THAT(take_problems(), IsEmpty());
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    rig.device->room = ~std::size_t{0};
    rig.device->rejects = rig.device->is_behind = false;
    rig.simulator.context().obstacle_kinds = 0;
}

void Twins::start(const Effect& effect, const Transform& at, const SpawnOptions& options) {
    cpu = World();
    gpu = World(on_gpu());
    played = effect;
    time = 0;
    both([&](World& world) { instance = world.spawn(effect, at, options); });
}

Effect Twins::script_of(const std::string& script) {
    const Library library = read(script);
    EXPECT_THAT(diagnostics_of(library), IsEmpty());
    return library.systems().front().effect;
}

void Twins::play(double seconds, const std::function<void(World&, double)>& each, double fps) {
    for (long step = std::lround(seconds * fps); step > 0; --step) {
        time += 1 / fps;
        both([&](World& world) {
            if (each) {
                each(world, time);
            }
            world.update(1 / fps);
        });
    }
    gpu.wait_for_gpu();
}

void Twins::expect_all_on_gpu() {
    for (std::size_t index = 0; index < played.system_count(); ++index) {
        EXPECT_TRUE(played.system(index).emitters.empty() ||
                    gpu.simulation(instance, index) == Simulation::gpu)
            << played.system(index).name;
    }
}

void Twins::expect_same_particles(float tolerance, double strays) {
    expect_all_on_gpu();
    const Particles expected = cpu.particles(instance);
    EXPECT_THAT(expected, testing::Not(IsEmpty()));
    const auto numbers_of = [&](const World& world) {
        const auto [live, emitted, died, dropped] = world.counts(instance);
        return std::array{live, emitted, died, dropped};
    };
    EXPECT_EQ(numbers_of(gpu), numbers_of(cpu));
    EXPECT_EQ(gpu.stats().particles, cpu.stats().particles);
    const Difference difference = difference_between(expected, gpu.particles(instance), tolerance);
    EXPECT_TRUE(difference.has_same_particles);
    EXPECT_LE(difference.strays, strays) << "the worst is off by " << difference.worst;
}

Image Twins::picture_of(const World& world) {
    // Merged batches round a little differently, and only the CPU's are merged.
    DrawList list;
    list.build(world, camera);
    glDepthMask(GL_TRUE);
    Canvas::clear({0.1F, 0.1F, 0.1F});
    // OpenGL ES cannot copy the depth buffer, so soft particles and haze are left to the others.
    if (GetParam() == Driver::embedded) {
        rig.renderer.renderer().draw(list, camera, {.lighting = {.points = list.lights()}});
    } else {
        rig.renderer.draw(list, camera);
    }
    EXPECT_THAT(rig.renderer.renderer().take_problems(), IsEmpty());
    return rig.canvas.read();
}

void Twins::expect_same_picture(double tolerance) {
    const Image expected = picture_of(cpu);
    EXPECT_GT(difference_between(expected, picture_of(World())), 4 * tolerance);
    EXPECT_LE(difference_between(expected, picture_of(gpu)), tolerance);
}

// One driver at a time, so that each keeps its context and its shaders.
INSTANTIATE_TEST_SUITE_P(Desktop, Twins, testing::Values(Driver::desktop));
INSTANTIATE_TEST_SUITE_P(Embedded, Twins, testing::Values(Driver::embedded));
INSTANTIATE_TEST_SUITE_P(Inexact, Twins, testing::Values(Driver::inexact));
INSTANTIATE_TEST_SUITE_P(Desktop, OneDriver, testing::Values(Driver::desktop));

} // namespace mote::test
