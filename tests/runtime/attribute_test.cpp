// A script's attributes, and all else that offspring inherit.
#include "support/play.hpp"
#include "support/thread_jobs.hpp"

#include <mote/runtime/registry.hpp>

namespace mote::test {
namespace {

TEST(Attribute, IsReadByTheHostInTheOrderOfTheParticles) {
    Stage stage("attribute twice { default 0 }; attribute home { default 1 2 3 }; emitter Point { "
                "emission_rate 900; time_to_live_min 0.1; time_to_live_max 1 }\n"
                "affector Code { on_birth { twice = id * 2 } }");
    run(stage.world, 1);
    const Particles all = stage.particles();
    const std::vector<Floats> values = stage.world.attribute(stage.instance, "twice");
    ASSERT_EQ(values.size(), all.size());
    for (std::size_t index = 0; index < all.size(); ++index) {
        ASSERT_EQ(values[index], Floats(2 * static_cast<float>(all[index].id)));
    }
    EXPECT_EQ(stage.world.attribute(stage.instance, "home").at(0), Floats(1, 2, 3));
    EXPECT_TRUE(stage.world.attribute(stage.instance, "other").at(0).empty());
}

TEST(Attribute, IsSetInABurstBeforeOnBirthAndComesWithEvents) {
    Stage stage("attribute worth { default 1 }; attribute home { default 0 9 }; emitter Point { "
                "emission_rate 0; time_to_live 0.5; direction 0 -1 0; position 0 0.1 0 }\n"
                "affector Code { on_birth { worth *= 10 } }; affector Collider {}",
                {}, {.free_when_finished = true, .report_deaths = true, .report_collisions = true});
    World& world = stage.world;
    world.stop(stage.instance);
    const auto burst_with = [&](AttributeValue value) {
        return world.burst(stage.instance, 1, {.attributes = {&value, 1}});
    };
    EXPECT_TRUE(burst_with({"worth", 5.0F}) && burst_with({"home", {3, 4}}) &&
                world.burst(stage.instance, 1));
    EXPECT_FALSE(burst_with({"home", 3.0F}) || burst_with({"hone", {3, 4}}) ||
                 burst_with({"worth", NAN}));
    world.update(0.3);
    ASSERT_THAT(world.collisions(), SizeIs(3));
    EXPECT_EQ(world.attribute(world.collisions()[0], "worth"), Floats(50));
    world.update(0.3);
    ASSERT_THAT(world.deaths(), SizeIs(3));
    ASSERT_FALSE(world.contains(stage.instance));
    EXPECT_EQ(world.attribute(world.deaths()[0], "home"), Floats(0, 9));
    EXPECT_EQ(world.attribute(world.deaths()[1], "home"), Floats(3, 4));
    EXPECT_EQ(world.attribute(world.deaths()[2], "worth"), Floats(10));
    EXPECT_TRUE(world.attribute(world.deaths()[2], "other").empty());
}

struct SharedHeat : Part<float> {
    static constexpr std::string_view attribute = "heat";
};

struct Warm {
    static constexpr std::string_view name = "Warm";
    static constexpr std::string_view help = "For a test.";
    using Needs = Parts<SharedHeat, Position>;

    void update(auto& p, auto /*dt*/) const { get<Position>(p).x = get<SharedHeat>(p) += 1.0F; }
};

TEST(Attribute, IsSharedWithAUsersBehaviour) {
    Registry registry;
    registry.add_affector<Warm>();
    const Effect effect =
        effect_of("attribute heat { default 10 }\n" + burst(1) +
                      "affector Warm {}; affector Code { on_step { position.y = heat } }",
                  &registry);
    EXPECT_EQ(play(effect, 3, 1).at(0).position, (Vec3{13, 13, 0}));
    EXPECT_THAT(
        diagnostics_of(
            read("particle_system a { attribute heat { default 1 2 }\naffector Warm {} }",
                 {.registry = &registry})),
        ElementsAre(error_at(2, 10, "Warm needs the attribute 'heat' to have 1 number, not 2")));
}

/// The offspring of `parent`'s particles, which die within 0.1 s.
Particles offspring_of(const std::string& parent, const std::string& rule, const std::string& child,
                       const Transform& at = {}) {
    const Library library =
        read("particle_system a { quota 9999; " + parent + "\naffector SubEmitter { system b; " +
             rule + " } }\nparticle_system b { quota 9999; " + child + " }");
    EXPECT_THAT(diagnostics_of(library), IsEmpty());
    ThreadJobs jobs(3);
    World world({.jobs = &jobs});
    const Instance instance = world.spawn(library.effect("a"), at);
    run(world, 0.2);
    return world.particles(instance);
}

TEST(Offspring, InheritTheAttributesThatBothSystemsDeclare) {
    const std::string parent = "attribute other { default 5 }; attribute home { default 0 0 }; "
                               "attribute odd { default 4 }\n" +
                               burst(5000, "time_to_live 0.1") +
                               "affector Code { on_birth { home = vec2(id, 1); position.x = id } }";
    const std::string child = "attribute odd { default 7 7 }; attribute home { default -1 -1 }; "
                              "emitter Point { velocity 0 }\n"
                              "affector Code { on_birth { size = home; rotation = odd.x } }";
    const Particles all = offspring_of(parent, "", child);
    ASSERT_THAT(all, SizeIs(5000));
    for (const ParticleState& p : all) {
        ASSERT_EQ(std::tuple(p.size.x, p.size.y, p.rotation), std::tuple(p.position.x, 1, 7));
    }
    EXPECT_EQ(offspring_of(parent, "inherit_attributes false", child).at(0).size, (Vec2{-1, -1}));
}

TEST(Offspring, InheritSizeAndRotation) {
    const ParticleState p =
        offspring_of("particle_width 10; particle_height 10\n" + burst(1, "time_to_live 0.1") +
                         "affector Code { on_birth { size = vec2(20, 5); rotation = 40 } }",
                     "inherit_size true; inherit_rotation true",
                     "particle_width 4; particle_height 4; emitter Point {}; affector Rotator { "
                     "rotation_range_start 5; rotation_range_end 5 }")
            .at(0);
    EXPECT_EQ(std::tuple(p.size.x, p.size.y, p.rotation), std::tuple(8, 2, 45));
}

TEST(Offspring, InheritDirectionInEitherSpaceAndUnderAnyTransform) {
    const Transform at{{5, 0, 0}, Quat::around({0, 0, 1}, 90), {-1, 1, 1}};
    for (const std::string parent_space : {"", "local_space true;"}) {
        for (const std::string child_space : {"", "local_space true;"}) {
            for (const std::string direction : {"0 0 1", "-3 -4 0"}) {
                const Particles all = offspring_of(
                    parent_space + burst(1, "time_to_live 0.1; direction 3 4 0; velocity 9"),
                    "inherit_direction true",
                    child_space + "emitter Point { velocity 10; direction " + direction + " }", at);
                EXPECT_THAT(all.at(0).velocity, near({-8, -6, 0}))
                    << parent_space << child_space << direction;
            }
        }
    }
}

} // namespace
} // namespace mote::test
