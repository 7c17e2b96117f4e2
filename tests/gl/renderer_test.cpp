// Pixels, on OpenGL and on OpenGL ES.
#include "gl/pixels.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"

#include <mote/image/codec.hpp>

namespace mote::test {
namespace {

class Renderer : public Pixels {};

TEST_P(Renderer, BlendsAsTheMaterialSays) {
    const Vec3 source{0.8F, 0.4F, 0.2F};
    const Vec3 back{0.1F, 0.5F, 0.6F};
    for (const auto& [blend, expected] :
         {std::pair(Blend{one, zero}, source),
          {{one, one}, source + back},
          {{dest_colour, zero}, source * back},
          {{src_colour, one_minus_src_colour}, source * source + back * (1.0F - source)},
          {{src_alpha, one_minus_src_alpha}, mix(back, source, 0.25F)}}) {
        draw(burst(1, "colour 0.8 0.4 0.2 0.25"), {.blend = blend, .frames = {}}, back);
        EXPECT_THAT(at(0.5, 0.5), looks(expected));
    }
}

TEST_P(Renderer, DrawsTrailsAndRibbonsFromEitherSide) {
    const Material solid{
        .blend = {src_alpha, one_minus_src_alpha}, .culling = Culling::clockwise, .frames = {}};
    Description trailed =
        effect_of("renderer none; particle_width 20; trail_time 1; trail_end_width 1;" +
                  burst(1, "position -50 0 0; velocity 100"))
            .description();
    trailed.trail.material = solid;
    draw(trailed, {0, 0, 0}, {}, 1);
    EXPECT_THAT(at(0.75, 0.5), looks({0.75F, 0.75F, 0.75F}));
    EXPECT_THAT(at(0.25, 0.5), looks({0.25F, 0.25F, 0.25F}));
    EXPECT_THAT(at(0.75, 0.35), looks({0, 0, 0}));

    Description ribbon = effect_of("renderer ribbon; particle_width 20; emitter Point { direction "
                                   "0 1 0; velocity 50; colour 0 1 0 }")
                             .description();
    ribbon.material = solid;
    draw(ribbon, {0, 0, 0}, {}, 1);
    EXPECT_THAT(at(0.5, 0.25), looks({0, 1, 0}));
    EXPECT_THAT(at(0.5, 0.75), looks({0, 0, 0}));
}

TEST_P(Renderer, DrawsMeshesWithTheShadeThatTheirVerticesHave) {
    Description description =
        effect_of(
            "particle_width 20; particle_height 40; mesh_orientation upright; mesh_shading 1;" +
            burst(1))
            .description();
    description.renderer = Look::mesh;
    description.mesh = cube(1);
    description.material = {.blend = {one, zero}, .culling = Culling::clockwise, .frames = {}};
    draw(description, {0, 0, 0});
    EXPECT_THAT(at(0.65, 0.15), looks({0.74F, 0.74F, 0.74F}));
    EXPECT_THAT(at(0.75, 0.5), looks({0, 0, 0}));
}

TEST_P(Renderer, BlendsCellsAndLoopsBackToTheFirst) {
    Description description = effect_of("texture_sheet_size 2 2;" + burst(1) +
                                        "affector TextureAnimator { texcoord_start 1; "
                                        "texcoord_count 2; duration 2; blend true }")
                                  .description();
    description.material = {.blend = {one, zero}, .frames = {quadrants()}, .filtered = false};
    draw(description, {0, 0, 0}, {}, 0.25);
    EXPECT_THAT(at(0.5, 0.5), looks({0, 0.75F, 0.25F}));
    draw(description, {0, 0, 0}, {}, 1.25);
    EXPECT_THAT(at(0.5, 0.5), looks({0, 0.25F, 0.75F}));
}

TEST_P(Renderer, AClearCellLendsNoColourToABlend) {
    Description description =
        effect_of("texture_sheet_size 1 2;" + burst(1) +
                  "affector TextureAnimator { texcoord_count 2; duration 2; blend true }")
            .description();
    const auto cells = std::make_shared<Image>(Image{2, 1, {0, 0, 255, 255, 255, 0, 0, 0}});
    description.material = {
        .blend = {src_alpha, one_minus_src_alpha}, .frames = {{.image = cells}}, .filtered = false};
    draw(description, {0, 0, 0}, {}, 0.5);
    EXPECT_THAT(at(0.5, 0.5), looks({0, 0, 0.5F}));
}

TEST_P(Renderer, FadesSoftParticlesByTheirDistanceFromTheScene) {
    // A wall 500 units behind the particle, in the depth range of `draw`'s camera.
    const std::vector<float> depths(side * side,
                                    (1 / 1000.0F - 1 / 5500.0F) / (1 / 1000.0F - 1 / 100'000.0F));
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, side, side, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, depths.data());
    for (const std::string blending : {"", "premultiplied_alpha true;"}) {
        Description description =
            effect_of(blending + "soft_distance 2000;" + burst(1, "colour 1 0 0")).description();
        description.material = {.blend = {src_alpha, one_minus_src_alpha}, .frames = {}};
        draw(description, {0, 0, 1}, {.scene_depth = texture});
        EXPECT_THAT(at(0.5, 0.5), looks({0.25F, 0, 0.75F}));
        draw(description, {0, 0, 1});
        EXPECT_THAT(at(0.5, 0.5), looks({1, 0, 0}));
        draw(description, {0, 0, 1}, {.pass = gl::Pass::opaque});
        EXPECT_THAT(at(0.5, 0.5), looks({0, 0, 1}));
    }
}

TEST_P(Renderer, ShowsTheTextureUprightTurnedOrByCell) {
    const Material opaque{.blend = {one, zero}, .frames = {quadrants()}, .filtered = false};
    draw(burst(1), opaque);
    EXPECT_THAT(at(0.1, 0.1), looks({1, 0, 0}));
    EXPECT_THAT(at(0.9, 0.1), looks({0, 1, 0}));
    const std::string turned =
        burst(1) + "affector Rotator { rotation_range_start 90; rotation_range_end 90 }";
    draw(turned, opaque);
    EXPECT_THAT(at(0.1, 0.1), looks({0, 1, 0}));
    draw("billboard_rotation_type vertex;" + turned, opaque);
    EXPECT_THAT(at(0.1, 0.1), looks({0, 0, 1}));
    draw("texture_sheet_size 2 2;" + burst(1) +
             "affector TextureAnimator { texcoord_start 2; texcoord_count 1 }",
         opaque);
    EXPECT_THAT(at(0.9, 0.1), looks({0, 0, 1}));
}

TEST_P(Renderer, AddressModesShowInTheCornersOfATurnedPicture) {
    // Turned by 45°, this pixel samples just above the top edge, on its left half.
    for (const auto& [mode, expected] : {std::pair(AddressMode::wrap, Vec3{0, 0, 1}),
                                         {AddressMode::clamp, {1, 0, 0}},
                                         {AddressMode::mirror, {1, 0, 0}},
                                         {AddressMode::border, {0, 0, 0}}}) {
        draw(burst(1) + "affector Rotator { rotation_range_start 45; rotation_range_end 45 }",
             {.blend = {one, zero}, .frames = {quadrants()}, .address_v = mode, .filtered = false},
             {1, 1, 1});
        EXPECT_THAT(at(0.02, 0.12), looks(expected));
    }
}

TEST_P(Renderer, ColourOpsAndAlphaRejection) {
    Material material{.blend = {one, zero}, .frames = {quadrants()}, .filtered = false};
    for (const auto& [op, on_red, on_clear] :
         {std::tuple(ColourOp::modulate, Vec3{0.2F, 0, 0}, Vec3{0.2F, 0.4F, 0.6F}),
          {ColourOp::add, {1, 0.4F, 0.6F}, {1, 1, 1}},
          {ColourOp::replace, {1, 0, 0}, {1, 1, 1}},
          {ColourOp::alpha_blend, {1, 0, 0}, {0.6F, 0.7F, 0.8F}}}) {
        material.colour_op = op;
        draw(burst(1, "colour 0.2 0.4 0.6"), material);
        EXPECT_THAT(at(0.1, 0.1), looks(on_red));
        EXPECT_THAT(at(0.9, 0.9), looks(on_clear));
    }
    material.alpha_reference = 128;
    for (const auto& [test, shown] :
         {std::pair(Comparison::greater, 0.0F), {Comparison::greater_equal, 1.0F}}) {
        material.alpha_test = test;
        draw(burst(1), material);
        EXPECT_THAT(at(0.9, 0.9), looks({shown, shown, shown}));
    }
}

TEST_P(Renderer, DepthAndCulling) {
    const std::string near_then_far =
        burst(1, "colour 1 0 0; position 0 0 9") + burst(1, "colour 0 1 0");
    draw(near_then_far, {.blend = {one, zero}, .depth_write = true, .frames = {}});
    EXPECT_THAT(at(0.5, 0.5), looks({1, 0, 0}));
    draw(near_then_far,
         {.blend = {one, zero}, .depth_check = false, .depth_write = true, .frames = {}});
    EXPECT_THAT(at(0.5, 0.5), looks({0, 1, 0}));

    const std::string both_ways = "billboard_type perpendicular_self;" +
                                  burst(1, "colour 1 0 0; velocity 1; direction 0 0 1") +
                                  burst(1, "colour 0 1 0; velocity 1; direction 0 0 -1");
    for (const auto& [culling, expected] : {std::pair(Culling::none, Vec3{1, 1, 0}),
                                            {Culling::clockwise, {1, 0, 0}},
                                            {Culling::anticlockwise, {0, 1, 0}}}) {
        draw(both_ways, {.culling = culling, .frames = {}});
        EXPECT_THAT(at(0.5, 0.5), looks(expected));
    }
}

TEST_P(Renderer, WithNoPictureASpriteIsSoftAndRoundInAnyBlend) {
    for (const Blend blend : {Blend{}, Blend{one, one}, Blend{src_alpha, one_minus_src_alpha}}) {
        draw("texture_sheet_size 4 4;" + burst(1), {.blend = blend});
        EXPECT_GT(at(0.5, 0.5).x, 0.98);
        EXPECT_NEAR(at(0.25, 0.5).x, 0.42, 0.06);
        EXPECT_EQ(at(0.1, 0.1).x, 0);
    }
}

TEST_P(Renderer, LeavesTheContextAsItFoundIt) {
    glActiveTexture(GL_TEXTURE3);
    glBlendFunc(GL_DST_COLOR, GL_SRC_COLOR);
    glDepthFunc(GL_GREATER);
    glFrontFace(GL_CW);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    const auto state = [] {
        std::vector<GLint> values;
        for (const GLenum name : std::array<GLenum, 14>{
                 GL_ACTIVE_TEXTURE, GL_BLEND, GL_BLEND_SRC_RGB, GL_BLEND_DST_ALPHA, GL_DEPTH_TEST,
                 GL_DEPTH_FUNC, GL_DEPTH_WRITEMASK, GL_FRONT_FACE, GL_CULL_FACE, GL_CURRENT_PROGRAM,
                 GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING, GL_UNPACK_ROW_LENGTH,
                 GL_UNPACK_ALIGNMENT}) {
            glGetIntegerv(name, &values.emplace_back());
        }
        return values;
    };
    const std::vector<GLint> before = state();
    draw(burst(1), {.culling = Culling::clockwise, .frames = {quadrants()}, .filtered = false});
    EXPECT_EQ(state(), before);
    EXPECT_THAT(at(0.1, 0.9), looks({0, 0, 1}));
}

TEST_P(Renderer, AMirroredLocalEffectIsTheMirrorImageAndKeepsItsFrontFaces) {
    for (const Look look : {Look::billboard, Look::mesh}) {
        Description description =
            effect_of("local_space true; particle_width 30; particle_height 30; mesh_shading 0;" +
                      burst(1, "position 10 5 0"))
                .description();
        description.renderer = look;
        description.mesh =
            Mesh({{0, 0, 0}, {1, 0, 1}, {0, 1, 0.5F}, {0, 0, 0}, {0, 1, 0}, {-1, 0, -2}});
        description.material = {
            .blend = {one, zero}, .culling = Culling::clockwise, .frames = {quadrants()}};
        description.mesh_orientation = MeshOrientation::upright;
        const auto picture_under = [&](float sign) {
            World world;
            world.spawn(*compile(description),
                        {.rotation = Quat::around({0, 1, 0}, 15 * sign), .scale = {sign, 1, 1}});
            world.update(0.1);
            Canvas::clear({0, 0, 0});
            renderer.draw(world, camera);
            return canvas.read().rgba;
        };
        const std::vector<std::uint8_t> plain = picture_under(1);
        const std::vector<std::uint8_t> image = picture_under(-1);
        std::size_t lit = 0;
        std::size_t unlike = 0;
        for (std::size_t at = 0; at < side * side; ++at) {
            const std::size_t opposite = at / side * side + side - 1 - at % side;
            lit += plain[4 * at] + plain[4 * at + 1] > 50 ? 1U : 0U;
            unlike += std::abs(plain[4 * at] - image[4 * opposite]) > 9 ? 1U : 0U;
        }
        EXPECT_GT(lit, 100U);
        EXPECT_LT(unlike, 8U);
    }
}

INSTANTIATE_TEST_SUITE_P(Apis, Renderer,
                         testing::Values(Canvas::Api::desktop, Canvas::Api::embedded));

/// Whether it draws anything, seen from one side or the other, within its first seconds.
bool plays_and_shows(const Effect& effect, const Canvas& canvas, gl::Renderer& renderer) {
    World world;
    const Instance instance = world.spawn(effect);
    bool has_shown = false;
    for (const double seconds : {0.05, 0.15, 0.3, 1.0, 3.5}) {
        run(world, seconds);
        EXPECT_TRUE(is_all_finite(world, instance));
        for (const float way : {1.0F, -1.0F}) {
            if (!has_shown && world.counts(instance).live != 0) {
                const ParticleState oldest = world.particles(instance).front();
                Canvas::clear({0.5F, 0.5F, 0.5F});
                const std::vector<std::uint8_t> blank = canvas.read().rgba;
                renderer.draw(
                    world,
                    Camera::look_at(oldest.position + Vec3{1, 1, 2} * (way * length(oldest.size)),
                                    oldest.position, {.nearest = 0.01F}));
                has_shown = canvas.read().rgba != blank;
            }
        }
    }
    return has_shown;
}

TEST(Corpus, EverySystemLoadsPlaysAndRenders) {
    if (corpus_scripts().empty()) {
        GTEST_SKIP() << "no corpus at " << corpus_folder() << "; set MOTE_CORPUS";
    }
    const Canvas canvas(side, side);
    gl::Renderer renderer = std::move(*gl::Renderer::create());
    Library library({.media = {corpus_folder()}, .decode_image = decode_image});
    std::size_t systems = 0;
    for (const std::string& script : corpus_scripts()) {
        library.clear();
        EXPECT_TRUE(library.load(script)) << script;
        EXPECT_THAT(diagnostics_of(library), testing::Not(testing::Contains(testing::AnyOf(
                                                 Says("not found"), Says("cannot load")))));
        for (const LibraryEntry& entry : library.systems()) {
            ++systems;
            const bool emits = std::ranges::any_of(
                entry.effect.description().emitters,
                [](const Emitter& emitter) { return emitter.emission_rate > 0; });
            // As written, these have alpha 0, or no speed to orient by.
            const bool is_invisible = entry.name == "Freeze" || entry.name == "tracks/Sparks";
            EXPECT_EQ(plays_and_shows(entry.effect, canvas, renderer), emits && !is_invisible)
                << script << ' ' << entry.name;
        }
    }
    EXPECT_EQ(systems, 258U);
}

} // namespace
} // namespace mote::test
