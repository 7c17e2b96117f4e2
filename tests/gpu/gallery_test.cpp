// Each effect of the gallery, seen as docs/gallery.md sees it.
#include "gpu/twins.hpp"

#include <mote/image/codec.hpp>
#include <mote/mesh/obj.hpp>

#include <fstream>
#include <sstream>

namespace mote::test {
namespace {

struct Exhibit {
    std::string name;
    double time = 0;
    Vec3 eye{};
    Vec3 target{};
    Vec3 velocity{};
};

std::vector<Exhibit> exhibits() {
    std::vector<Exhibit> all;
    std::ifstream page(MOTE_SOURCE_DIR "/docs/gallery.md");
    for (std::string line; std::getline(page, line);) {
        if (!line.starts_with("mote render")) {
            continue;
        }
        std::ranges::replace(line, ',', ' ');
        const auto after = [&](const std::string& flag) {
            const std::size_t at = line.find(flag + " ");
            return std::istringstream(at != std::string::npos ? line.substr(at + flag.size()) : "");
        };
        Exhibit& exhibit = all.emplace_back();
        after("--out") >> exhibit.name;
        exhibit.name.erase(exhibit.name.find('.'));
        after("--time") >> exhibit.time;
        for (const auto& [flag, vector] :
             {std::pair("--eye", &exhibit.eye), std::pair("--target", &exhibit.target),
              std::pair("--move", &exhibit.velocity)}) {
            after(flag) >> vector->x >> vector->y >> vector->z;
        }
    }
    return all;
}

class Gallery : public Twins {
protected:
    /// Compares the two at three moments, and returns how far apart their worst number was.
    float compare(const Exhibit& exhibit, float tolerance, double strays) {
        SCOPED_TRACE(exhibit.name);
        Library library({.media = {MOTE_SOURCE_DIR "/effects"},
                         .decode_image = decode_image,
                         .decode_mesh = decode_obj});
        library.load(MOTE_SOURCE_DIR "/effects/" + exhibit.name + ".particle");
        start(library.systems().front().effect);
        // Only the million particles have it.
        both([&](World& world) { world.set_parameter(instance, "density", 0.01F); });
        camera =
            Camera::look_at(exhibit.eye, exhibit.target, {.field_of_view = 30, .aspect = 4.0F / 3});
        const auto move = [&](World& world, double now) {
            world.move(instance, {exhibit.velocity * static_cast<float>(now)});
        };
        double most_shown = 0;
        float worst = 0;
        for (const double share : {0.1, 0.2, 0.25}) {
            play(exhibit.time * share, move, 25);
            const Difference difference =
                difference_between(cpu.particles(instance), gpu.particles(instance), tolerance);
            EXPECT_EQ(gpu.counts(instance), cpu.counts(instance));
            EXPECT_TRUE(difference.has_same_particles);
            EXPECT_LE(difference.strays, strays) << "the worst is off by " << difference.worst;
            worst = std::max(difference.worst, worst);

            const Image expected = picture_of(cpu);
            EXPECT_LE(difference_between(expected, picture_of(gpu)), 0.05);
            most_shown = std::max(difference_between(expected, picture_of(World())), most_shown);
        }
        EXPECT_GT(most_shown, 1);
        if (exhibit.name == "explosion") {
            // It has emitted emitters. Each cause is reported only once.
            EXPECT_THAT(take_problems(),
                        testing::Each(HasSubstr("'Explosion/Streamers' plays on the CPU")));
        } else {
            expect_all_on_gpu();
        }
        return worst;
    }
};

TEST_P(Gallery, PlaysAndLooksAsOnTheCpu) {
    ASSERT_GE(exhibits().size(), 21U);
    std::size_t disturbed = 0;
    for (const Exhibit& exhibit : exhibits()) {
        // Compiling takes nearly all the time, so OpenGL's exact and inexact runs share shaders.
        rig.device->error = 0;
        const float exact = compare(exhibit, 1e-3F, 0.005);
        rig.device->error = 3;
        if (GetParam() == Driver::inexact) {
            disturbed += compare(exhibit, 1e-3F, 0.005) > exact ? 1U : 0U;
        }
    }
    EXPECT_EQ(disturbed > 10, GetParam() == Driver::inexact);
}

INSTANTIATE_TEST_SUITE_P(Desktop, Gallery, testing::Values(Driver::inexact));
INSTANTIATE_TEST_SUITE_P(Embedded, Gallery, testing::Values(Driver::embedded));

} // namespace
} // namespace mote::test
