// The test scene, muting, costs and handles.
#include "editing/bench_fixture.hpp"

#include "tool/view/handles.hpp"
#include "tool/view/muting.hpp"
#include "tool/view/system_costs.hpp"
#include "tool/view/timeline.hpp"

namespace mote::test {
namespace {

class Scene : public testing::Test {
protected:
    void play(const std::string& body, const tool::TestScene& scene, std::size_t steps) {
        timeline.replay(effect_of(body), scene, 1e3);
        timeline.go_to(steps);
    }
    [[nodiscard]] Particles particles() const {
        return timeline.world().particles(timeline.instances()[0]);
    }

    tool::Options options;
    tool::Timeline timeline{options};
};

TEST_F(Scene, TheFloorStopsWhatHasASceneCollider) {
    const std::string body =
        burst(1, "direction 0 -1 0; velocity 100") + "affector SceneCollider { bounce 0 }";
    play(body, {}, 60);
    EXPECT_LT(particles().at(0).position.y, -90);
    play(body, {.has_floor = true, .floor_height = -20}, 60);
    EXPECT_NEAR(particles().at(0).position.y, -20, 0.1);
}

TEST_F(Scene, TheSourceSwings) {
    const std::string body = "emitter Point { velocity 0; emission_rate 600 }";
    play(body, {.swing = tool::TestScene::Swing::to_and_fro, .swing_reach = 50}, 30);
    EXPECT_NEAR(particles().back().position.x, 50, 0.1);
    play(body, {.swing = tool::TestScene::Swing::circle, .swing_reach = 50}, 120);
    for (const ParticleState& particle : particles()) {
        ASSERT_NEAR(length(particle.position), 50, 0.1);
    }
}

TEST_F(Scene, ABurstIsReplayedUntilTheEffectStartsAgain) {
    const std::string body = "emitter Point { emission_rate 0 } emitter Point { name up; position "
                             "0 9 0; emission_rate 0; velocity 0 }";
    play(body, {}, 40);
    timeline.go_to(10);
    timeline.burst(7, "up");
    timeline.go_to(40);
    ASSERT_THAT(particles(), SizeIs(7));
    EXPECT_EQ(particles()[0].position.y, 9);
    timeline.go_to(5);
    EXPECT_THAT(particles(), IsEmpty());
    timeline.go_to(40);
    play(body, {}, 40);
    EXPECT_THAT(particles(), SizeIs(7));
    timeline.restart();
    timeline.go_to(40);
    EXPECT_THAT(particles(), IsEmpty());
}

TEST_F(Scene, AParameterGoesBackToItsDefault) {
    timeline.replay(effect_of("parameter p { default 60 } emitter Point { emission_rate = p }"), {},
                    1e3);
    timeline.input.parameters["p"] = 0.0F;
    timeline.advance();
    timeline.advance();
    timeline.unset_parameter("p");
    EXPECT_EQ(timeline.world().parameter(timeline.instances()[0], "p"), 60);
}

/// The live particles and the draw calls of each system.
std::string costs_with(const tool::Muting& muting) {
    const Effect effect = muting.applied_to(
        read("a { " + burst(1) + " member b {} member d {} }\nb { trail_time 1; " + burst(2) +
             " member c {} }\n" + "c { " + burst(3) + " }\nd { quota 4; " + burst(9) + " }")
            .effect("a"));
    World world;
    const std::array instances{world.spawn(effect), world.spawn(effect)};
    world.update(0.1);
    DrawList list;
    list.build(world, Camera::look_at({0, 0, 500}, {0, 0, 0}));
    std::string text;
    for (const tool::SystemCost& cost : tool::costs_of(effect, world, std::span(instances), list)) {
        text += cost.name + std::to_string(cost.live) + std::string(cost.draw_calls, '*') +
                (cost.refused != 0 ? "! " : " ");
    }
    return text;
}

TEST(Muting, HiddenSystemsPlayOnAndAreNotDrawn) {
    EXPECT_EQ(costs_with({}), "a2* b4** c6* d8*! ");
    EXPECT_EQ(costs_with({{"a"}, {}}), "a2 b4** c6* d8*! ");
    EXPECT_EQ(costs_with({{"b"}, {}}), "a2* b4 c6 d8*! ");
    EXPECT_EQ(costs_with({{"d"}, {"d", "c"}}), "a2 b4 c6* d8*! ");
    EXPECT_EQ(costs_with({{}, {"gone"}}), costs_with({}));
}

TEST(Costs, EverySystemOfTheGalleryCanBeTimedAlone) {
    for (const char* name : {"fireworks", "tornado", "rocket"}) {
        const Library library = load(MOTE_SOURCE_DIR "/effects/" + std::string(name) + ".particle",
                                     {.decode_mesh = decode_obj});
        for (const LibraryEntry& entry : library.systems()) {
            const Description& system = entry.effect.description();
            EXPECT_EQ(tool::time_alone(system, 100, {}, 0.01) > 0, !system.emitters.empty())
                << entry.name;
            EXPECT_EQ(tool::time_alone(system, 0, {}, 0.01), 0);
        }
    }
}

class Handles : public Editing {
protected:
    [[nodiscard]] std::vector<tool::Handle> handles(const BlockAddress& address) const {
        return handles_of(block(address), {{100, 0, 0}, 10});
    }
    [[nodiscard]] std::vector<std::string> attributes(const BlockAddress& address) const {
        std::vector<std::string> names;
        std::ranges::transform(handles(address), std::back_inserter(names),
                               &tool::Handle::attribute);
        return names;
    }
    void drag(const BlockAddress& address, std::size_t index, Vec3 shift) {
        const tool::Handle handle = handles(address).at(index);
        edit->set_value(address, handle.attribute, handle.value_after(shift));
    }
};

TEST_F(Handles, MoveAimAndResizeAnEmitter) {
    open("a { emitter Sphere { radius 20; position 1.2345 2 3; direction 0 1 0 } }");
    ASSERT_THAT(attributes(emitter(0)), ElementsAre("radius", "position", "direction"));
    EXPECT_EQ(handles(emitter(0))[1].place, (Vec3{101.2345F, 2, 3}));
    drag(emitter(0), 0, {-5, 77, 0});
    drag(emitter(0), 1, {0, 10.0312F, 0});
    drag(emitter(0), 2, {16, 0, 0});
    EXPECT_EQ(saved(),
              "a { emitter Sphere { radius 25; position 1.2345 12 3; direction 0.71 0.71 0 } }");
}

TEST_F(Handles, SuitAColliderItsSpaceAndItsShape) {
    open("a { affector Collider { shape box; size 2 4 6; rotation 0 0 90 } affector Collider { "
         "space instance }\n"
         "affector LinearForce { force_vector 0 -80 0 } affector Attractor { position = vec3(time) "
         "} }");
    ASSERT_THAT(attributes(affector(0)), ElementsAre("position", "rotation", "rotation", "rotation",
                                                     "size", "size", "size"));
    EXPECT_EQ(handles(affector(0))[0].place, (Vec3{0, 0, 0}));
    drag(affector(0), 4, {0, 3, 0});
    drag(affector(0), 3, handles(affector(0))[3].track * (12.5F * 0.1745F));
    EXPECT_THAT(attributes(affector(1)), ElementsAre("position", "normal"));
    EXPECT_EQ(handles(affector(1))[0].place, (Vec3{100, 0, 0}));
    drag(affector(2), 0, {0, -16, 0});
    EXPECT_THAT(attributes(affector(3)), ElementsAre("radius"));
    EXPECT_THAT(saved(), HasSubstr("size 8 4 6; rotation 0 0 100"));
    EXPECT_THAT(saved(), HasSubstr("force_vector 0 -160 0"));
}

} // namespace
} // namespace mote::test
