// Hosts whose depth or Y axis runs another way than OpenGL's default.
#include "gl/pixels.hpp"
#include "support/meshes.hpp"

namespace mote::test {
namespace {

/// How a host maps distance to depth.
struct DepthSetup {
    bool is_orthographic;
    bool is_zero_to_one;
    bool is_reversed;
    /// For glDepthRange.
    Vec2 range;
};

std::vector<DepthSetup> depth_setups() {
    std::vector<DepthSetup> setups;
    for (const Vec2 range : {Vec2{0, 1}, Vec2{1, 0}, Vec2{0.25F, 0.75F}}) {
        for (int bits = 0; bits < 8; ++bits) {
            setups.push_back({(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, range});
        }
    }
    return setups;
}

std::ostream& operator<<(std::ostream& out, const DepthSetup& setup) {
    return out << "orthographic " << setup.is_orthographic << ", 0 to 1 " << setup.is_zero_to_one
               << ", reversed " << setup.is_reversed << ", range " << setup.range;
}

class Conventions : public Pixels {
protected:
    static constexpr float nearest = 1000;
    static constexpr float farthest = 9000;

    void use(const DepthSetup& setup) {
        depth = setup;
        const float low = setup.is_zero_to_one ? 0 : -1;
        const float at_near = setup.is_reversed ? 1 : low;
        const float at_far = setup.is_reversed ? low : 1;
        if (setup.is_orthographic) {
            const float slope = (at_near - at_far) / (farthest - nearest);
            camera.projection = orthographic(slope, at_near + slope * nearest);
        } else {
            const float offset = (at_near - at_far) / (1 / nearest - 1 / farthest);
            camera.projection = {100, 0, 0, 0,      0, 100, 0, 0, 0, 0, offset / nearest - at_near,
                                 -1,  0, 0, offset, 0};
        }
        glClipControl(GL_LOWER_LEFT,
                      setup.is_zero_to_one ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
        glDepthRangef(setup.range.x, setup.range.y);
        const bool is_far_zero = setup.is_reversed != (setup.range.x > setup.range.y);
        glClearDepthf(is_far_zero ? 0 : 1);
    }

    static Matrix orthographic(float depth_slope = -1e-4F, float depth_offset = 0) {
        return {0.02F, 0, 0, 0, 0, 0.02F, 0, 0, 0, 0, depth_slope, 0, 0, 0, depth_offset, 1};
    }

    /// The depths that a wall across the view would leave, at that distance from the camera.
    [[nodiscard]] GLuint wall_at(float distance) const {
        const Matrix& p = camera.projection;
        const float w = p[15] - p[11] * distance;
        std::vector<float> depths;
        for (std::size_t pixel = 0; pixel < side * side; ++pixel) {
            const std::size_t row = pixel / side;
            const float y = ((static_cast<float>(row) + 0.5F) / side * 2 - 1) * w / p[5];
            const float z = (p[6] * y + p[14] - p[10] * distance) / w;
            depths.push_back(
                mix(depth.range.x, depth.range.y, depth.is_zero_to_one ? z : z / 2 + 0.5F));
        }
        return depth_texture(depths);
    }

    static GLuint depth_texture(const std::vector<float>& depths) {
        GLuint texture = 0;
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, side, side, 0, GL_DEPTH_COMPONENT,
                     GL_FLOAT, depths.data());
        return texture;
    }

    static Description soft_red() {
        Description description =
            effect_of("soft_distance 8000;" + burst(1, "colour 1 0 0")).description();
        description.material = {.blend = {src_alpha, one_minus_src_alpha}, .frames = {}};
        return description;
    }

    /// With a texture that shows which way round it is, and its back faces culled.
    static Description marked(const std::string& body) {
        Description description =
            effect_of("particle_width 23; particle_height 31;" + body).description();
        description.material = {.blend = {one, zero},
                                .culling = Culling::clockwise,
                                .frames = {quadrants()},
                                .filtered = false,
                                .points = {.size = 300}};
        description.trail.material = description.material;
        description.mesh = cube(0.5F);
        return description;
    }

    /// One particle that moves right, and along Y by `way`.
    static std::string mover(int way) {
        const std::string y = way > 0 ? " " : " -";
        return burst(1, "position -9" + y + "3 0; velocity 11; direction 2" + y + "1 0");
    }

    static std::vector<std::string> camera_facing_looks() {
        const std::string turned =
            "affector Rotator { rotation_range_start 20; rotation_range_end 20 };";
        return {"",
                turned,
                "billboard_rotation_type vertex; billboard_origin top_left;" + turned,
                "billboard_origin bottom_center;",
                "accurate_facing true;",
                "point_rendering true; billboard_origin top_left;",
                "billboard_type oriented_self; billboard_origin bottom_left;",
                "stretch 1;"};
    }

    static std::vector<Description> one_of_each_look() {
        std::vector<Description> all;
        for (const std::string& look : camera_facing_looks()) {
            all.push_back(marked(look + mover(1)));
        }
        all.push_back(marked("billboard_type perpendicular_common;" + mover(1)));
        all.push_back(marked("renderer none; trail_time 1; trail_end_width 1;" + mover(1)));
        all.push_back(marked("renderer ribbon; emitter Point { direction 1 2 0; velocity 40 }"));
        all.emplace_back(marked("mesh_shading 1;" + mover(1))).renderer = Look::mesh;
        all.back().material.frames.clear();
        return all;
    }

    Image picture_of(const Description& description, const gl::DrawOptions& options = {}) {
        draw(description, {0, 0, 0}, options, 1);
        return picture;
    }

    static Image upside_down(Image image) {
        std::uint8_t* const rows = image.rgba.data();
        for (std::size_t top = 0; top < side / 2; ++top) {
            std::swap_ranges(rows + 4 * side * top, rows + 4 * side * (top + 1),
                             rows + 4 * side * (side - 1 - top));
        }
        return image;
    }

    /// Allows for a few pixels on edges, and fails if next to nothing is drawn.
    static testing::AssertionResult are_alike(const Image& drawn, const Image& expected) {
        int lit = 0;
        int different = 0;
        for (std::size_t at = 0; at < expected.rgba.size(); ++at) {
            lit += at % 4 != 3 && expected.rgba[at] != 0 ? 1 : 0;
            different += std::abs(drawn.rgba[at] - expected.rgba[at]) > 2 ? 1 : 0;
        }
        return testing::AssertionResult(lit > 100 && different * 20 < lit)
               << different << " values differ, of " << lit << " that are lit";
    }

    DepthSetup depth{};
};

TEST_P(Conventions, NearerParticlesWinWhicheverWayDepthRuns) {
    const std::string red_near = burst(1, "colour 1 0 0; position 0 0 90");
    const std::string green_far = burst(1, "colour 0 1 0");
    for (const DepthSetup& setup : depth_setups()) {
        use(setup);
        for (const Comparison function : {Comparison::less, Comparison::less_equal}) {
            for (const std::string& both : {red_near + green_far, green_far + red_near}) {
                draw(both, {.blend = {one, zero},
                            .depth_write = true,
                            .depth_function = function,
                            .frames = {}});
                EXPECT_THAT(at(0.5, 0.5), looks({1, 0, 0})) << setup;
            }
        }
        // Nothing lies behind the cleared depth.
        for (const Comparison function : {Comparison::greater, Comparison::greater_equal}) {
            draw(red_near, {.depth_function = function, .frames = {}});
            EXPECT_THAT(at(0.5, 0.5), looks({0, 0, 0})) << setup;
        }
    }
}

TEST_P(Conventions, AFlatProjectionIsReversedOnlyIfTheStateAgrees) {
    // As in the identity matrix, depth grows towards the camera. Many 2D hosts leave it so.
    camera.projection = orthographic(1e-4F);
    draw(burst(1), {.frames = {}});
    EXPECT_THAT(at(0.5, 0.5), looks({1, 1, 1}));

    World world;
    world.spawn(effect_of(burst(1)));
    world.update(0.1);
    Canvas::clear({0, 0, 0});
    const float far_depth = 0;
    glClearBufferfv(GL_DEPTH, 0, &far_depth);
    glDepthFunc(GL_GREATER);
    renderer.draw(world, camera);
    picture = canvas.read();
    EXPECT_THAT(at(0.5, 0.5), looks({1, 1, 1}));
}

TEST_P(Conventions, SoftParticlesFadeAlikeInEveryDepthRange) {
    for (const DepthSetup& setup : depth_setups()) {
        use(setup);
        draw(soft_red(), {0, 0, 1}, {.scene_depth = wall_at(7000)});
        EXPECT_THAT(at(0.5, 0.5), looks({0.25F, 0, 0.75F})) << setup;

        // Where the scene has drawn nothing, there is nothing to fade against.
        float cleared = 0;
        glGetFloatv(GL_DEPTH_CLEAR_VALUE, &cleared);
        draw(soft_red(), {0, 0, 1},
             {.scene_depth = depth_texture(std::vector(side * side, cleared))});
        EXPECT_THAT(at(0.5, 0.5), looks({1, 0, 0})) << setup;
    }
}

TEST_P(Conventions, SoftParticlesAllowForAnObliqueNearPlane) {
    for (const bool is_orthographic : {false, true}) {
        use({is_orthographic, false, false, {0, 1}});
        camera.projection[6] = is_orthographic ? 0.004F : 5;
        draw(soft_red(), {0, 0, 1}, {.scene_depth = wall_at(7000)});
        EXPECT_THAT(at(0.5, 0.1), looks({0.25F, 0, 0.75F}));
        EXPECT_THAT(at(0.5, 0.9), looks({0.25F, 0, 0.75F}));
    }
}

TEST_P(Conventions, APictureThatIsFlippedForATextureIsThePlainOneUpsideDown) {
    for (const Description& description : one_of_each_look()) {
        const Image plain = picture_of(description);
        for (const auto& [sign, origin] : {std::pair<float, GLenum>(-1, GL_LOWER_LEFT),
                                           {1, GL_UPPER_LEFT},
                                           {-1, GL_UPPER_LEFT}}) {
            camera.projection[5] *= sign;
            glClipControl(origin, GL_NEGATIVE_ONE_TO_ONE);
            const bool flips_twice = sign < 0 && origin == GL_UPPER_LEFT;
            EXPECT_TRUE(
                are_alike(picture_of(description), flips_twice ? plain : upside_down(plain)))
                << sign << ' ' << origin;
            camera.projection[5] *= sign;
            glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        }
    }
}

TEST_P(Conventions, BackFacesStayCulledUnderAFlip) {
    const Description from_behind =
        marked("billboard_type perpendicular_common; common_direction 0 0 -1;" + burst(1));
    for (const Matrix& plain : {camera.projection, orthographic()}) {
        for (const std::size_t axis : {0U, 5U}) {
            camera.projection = plain;
            camera.projection[axis] *= -1;
            draw(from_behind, {0, 0, 0});
            EXPECT_THAT(at(0.45, 0.45), looks({0, 0, 0}));
        }
    }
}

TEST_P(Conventions, AMirroredViewShowsFrontFaces) {
    const Camera plain = camera;
    for (Description description : one_of_each_look()) {
        description.material.frames.clear();
        description.trail.material.frames.clear();
        description.billboard.origin = BillboardOrigin::center;
        description.billboard.rotation_type = RotationType::texcoord;
        camera = plain;
        const Image expected = upside_down(picture_of(description));
        camera.view[5] = -1;
        EXPECT_TRUE(are_alike(picture_of(description), expected));
    }
}

TEST_P(Conventions, SpritesAreUprightInA2dWorldWhoseYRunsDown) {
    for (const std::string& look : camera_facing_looks()) {
        camera.projection = orthographic();
        const Image expected = picture_of(marked(look + mover(1)));
        const Description mirrored = marked(look + mover(-1));
        camera.projection[5] *= -1;
        EXPECT_TRUE(are_alike(picture_of(mirrored), expected)) << look;

        glClipControl(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        EXPECT_TRUE(are_alike(picture_of(mirrored), upside_down(expected))) << look;
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    }
}

TEST_P(Conventions, WhatIsFixedInA2dWorldFollowsItsAxes) {
    for (const Description& description : one_of_each_look()) {
        if (description.renderer != Look::billboard ||
            description.billboard.type == BillboardType::perpendicular_common) {
            camera.projection = orthographic();
            const Image expected = upside_down(picture_of(description));
            camera.projection[5] *= -1;
            EXPECT_TRUE(are_alike(picture_of(description), expected));
        }
    }
}

TEST_P(Conventions, TheHostCanSayWhichWayYRuns) {
    camera.projection = orthographic();
    const Image expected = upside_down(picture_of(marked(mover(1))));
    // Each of these draws into a texture, so that the first row is the top of the picture.
    EXPECT_TRUE(are_alike(picture_of(marked(mover(-1)), {.y_axis = gl::YAxis::down}), expected));
    camera.projection[5] *= -1;
    EXPECT_TRUE(are_alike(picture_of(marked(mover(1)), {.y_axis = gl::YAxis::up}), expected));
}

INSTANTIATE_TEST_SUITE_P(Apis, Conventions,
                         testing::Values(Canvas::Api::desktop, Canvas::Api::embedded));

} // namespace
} // namespace mote::test
