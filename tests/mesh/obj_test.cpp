// OBJ files as exporters really write them.
#include "core/text.hpp"
#include "support/play.hpp"

#include <mote/mesh/obj.hpp>

#include <numbers>

namespace mote::test {
namespace {

const std::string square = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nvt 0.25 0\n";

/// One face around the origin, whose even and odd corners lie at the two radii.
std::string star(int corners, double even_radius, double odd_radius) {
    std::string text;
    std::string face = "f";
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        const double radius = corner % 2 == 0 ? even_radius : odd_radius;
        text +=
            detail::concat("v ", radius * std::cos(angle), " ", radius * std::sin(angle), " 0\n");
        face += detail::concat(" ", corner + 1);
    }
    return text + face + "\n";
}

TEST(ObjFile, LoadsWhatItHas) {
    const Mesh plain = *decode_obj(square + "f 1 2 3");
    ASSERT_EQ(plain.corners().size(), 3U);
    for (const std::string rest :
         {"vn nan nan nan\nf 1//1 2//1 3//1", "vn -1.#IND00 -1.#IND00 -1.#IND00\nf 1//1 2//1 3//1",
          "vn inf 0 -nan(ind)\nf 1 2 3", "f 1//7 2//0 3//-1", "f 1// 2// 3//", "f 1/ 2/ 3/",
          "f 3 4\nf 1 2 3\nf 4\nf"}) {
        const Result<Mesh> mesh = decode_obj(square + rest);
        EXPECT_EQ(mesh.reason(), "");
        EXPECT_TRUE(std::ranges::equal(mesh->corners(), plain.corners())) << rest;
        EXPECT_TRUE(std::ranges::equal(mesh->uvs(), plain.uvs())) << rest;
    }
    EXPECT_THAT(decode_obj(square + "f 1/1/ 2/-1/ 3/1/")->uvs(),
                ElementsAre(Vec2{0.25F, 1}, Vec2{0.25F, 1}, Vec2{0.25F, 1}));
}

TEST(ObjFile, MayBeUtf16) {
    std::string text = "\xFF\xFE";
    for (const char byte : square + "f 1 2 3 4\n") {
        text += {byte, 0};
    }
    EXPECT_THAT(decode_obj(text)->running_areas(), ElementsAre(2, 4));
}

TEST(ObjFile, AFaceMayHaveAnyNumberOfCorners) {
    for (const auto& [corners, inner] :
         {std::pair(256, 1.0), {512, 0.5}, {2000, 0.5}, {5000, 1.0}}) {
        // The second face shows that the count of the first one's corners did not wrap.
        const Result<Mesh> mesh = decode_obj(star(corners, 1, inner) + "v 0 0 7\nf 1 2 -1");
        ASSERT_EQ(std::ssize(mesh->corners()), 3 * (corners - 1)) << mesh.reason();
        EXPECT_NEAR(mesh->running_areas()[static_cast<std::size_t>(corners) - 3],
                    corners * inner * std::sin(2 * std::numbers::pi / corners) / 2, 1e-4);
        EXPECT_EQ(mesh->corners().back(), (Vec3{0, 0, 7}));
    }
}

TEST(ObjFile, WhatCannotBeLoadedIsNamed) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {square + "f 1 2", "no faces ('f' lines) with three corners"},
             {square + "f 1 2 3\nf 1 9", "line 7: index 9 is out of range"},
             {square + "f 1 2 //3", "'//3' is not a corner"},
             {square + "f 1 2 3//x", "'3//x' is not a corner"},
             {square + "f 1 2 3/1/1/1", "'3/1/1/1' is not a corner"},
             {star(40'000, 1, 0.5), "line 40001: this concave face of 40000 corners"}}) {
        EXPECT_THAT(decode_obj(text).reason(), HasSubstr(cause));
    }
}

} // namespace
} // namespace mote::test
