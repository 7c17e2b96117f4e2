// OBJ and FGA files, sound and damaged.
#include "support/play.hpp"

#include "script/fga.hpp"

#include <mote/mesh/obj.hpp>

namespace mote::test {
namespace {

using detail::script::read_fga;

const std::string square = "# a square\nmtllib x.mtl\no top\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0 "
                           "1\nvt 0 0\nvt 1 0.25\nvn 0 0 1\nf 1/1/1 2/2 \\\n 3//1 -1 # done\n";
const std::string field = "2, 1, 1,\n-1,-1,-1,\n1,1,1,\n0,5,0,\n0,+7e0,0,\n";

TEST(Obj, ReadsFacesOfAnySizeWithAnyLineEnds) {
    std::string windows = "\xEF\xBB\xBF";
    for (const char byte : square) {
        windows += byte == '\n' ? "\r\n" : std::string(1, byte);
    }
    for (const std::string& text : {square, windows}) {
        const Result<Mesh> mesh = decode_obj(text);
        ASSERT_EQ(mesh.reason(), "");
        EXPECT_THAT(mesh->running_areas(), ElementsAre(2, 4));
        EXPECT_EQ(mesh->uvs()[1], (Vec2{1, 0.75F}));
    }
}

TEST(Obj, DamageIsAnErrorThatNamesTheLineAndTheCause) {
    const std::string three = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {three + "f 1 2 4", "line 4: index 4 is out of range"},
             {three + "f 1 2 -4", "index -4"},
             {three + "f 0 1 2", "index 0"},
             {three + "f 1/1 2/1 3/1", "0 texture coordinates"},
             {three + "f 1 2 x", "'x' is not a corner"},
             {"v 0 zero 0", "line 1: 'zero' is not a number"},
             {"v 0 nan 0", "'nan'"},
             {"v 1,5 0 0", "'1,5'"},
             {"v 0 1", "needs 3 numbers"},
             {three, "no faces"},
             {"", "no faces"},
             {std::string("v 1 2 3\0", 8), "zero byte"}}) {
        EXPECT_THAT(decode_obj(text).reason(), HasSubstr(cause)) << text;
    }
    for (std::size_t size = 0; size < square.find("//1"); ++size) {
        const Result<Mesh> cut = decode_obj(square.substr(0, size));
        EXPECT_TRUE(!cut || cut->corners().size() == 3);
    }
}

Vec3 vector_at(const Grid<Vec3>& grid, Vec3 point) {
    return detail::GridReader<Vec3>(grid, grid.min(), grid.max()).at(point);
}

TEST(Fga, VectorsLieAtTheCentresOfItsCellsAndReachItsFaces) {
    const Grid<Vec3> grid = read_fga(field)->grid;
    EXPECT_EQ(std::pair(grid.min(), grid.max()), std::pair(Vec3{-1, -1, -1}, Vec3{1, 1, 1}));
    for (const auto& [x, y] :
         {std::pair(-1.0F, 5.0F), {-0.5F, 5}, {0, 6}, {0.25F, 6.5F}, {0.5F, 7}, {1, 7}}) {
        EXPECT_THAT(vector_at(grid, {x, 0.9F, 0}), near({0, y, 0})) << x;
    }
}

TEST(Fga, EveryAxisIsPlacedAlikeHoweverManyCellsItHas) {
    for (const Vec3 counts : {Vec3{2, 3, 4}, {3, 65, 2}, {1, 2, 100}}) {
        // Cells of size 1, each of which holds its own centre.
        std::string text = to_string(Value(counts)) + " 0 0 0 " + to_string(Value(counts));
        std::vector<Vec3> centres;
        for (int cell = 0; cell < to_int(counts.x * counts.y * counts.z); ++cell) {
            const int row = cell / to_int(counts.x);
            centres.push_back(Vec3{to_float(cell % to_int(counts.x)),
                                   to_float(row % to_int(counts.y)),
                                   to_float(row / to_int(counts.y))} +
                              0.5F);
            text += "," + to_string(Value(centres.back()));
        }
        const Grid<Vec3> grid = read_fga(text)->grid;
        for (const Vec3 centre : centres) {
            ASSERT_THAT(vector_at(grid, centre), near(centre)) << counts;
        }
    }
}

TEST(Fga, SurplusValuesAreIgnoredWithAWarning) {
    for (const std::string surplus : {"1", "9,9,9,\n", "end"}) {
        MemoryFiles files{{"fx/up.fga", field + surplus}};
        const Library library =
            read("a { affector VectorField { grid up.fga } }", {.files = &files});
        EXPECT_THAT(diagnostics_of(library),
                    ElementsAre(warning_at(1, 33, "line 6: 2 × 1 × 1 points need 6 numbers")));
        EXPECT_TRUE(library.effect("a"));
        EXPECT_TRUE(std::ranges::equal(read_fga(field + surplus)->grid.values(),
                                       read_fga(field)->grid.values()));
    }
    EXPECT_EQ(read_fga(field + ",,\n\n")->warning, "");
}

TEST(Fga, MayBeUtf16) {
    std::string bytes = "\xFF\xFE";
    for (const char byte : field) {
        bytes += {byte, '\0'};
    }
    EXPECT_THAT(vector_at(read_fga(bytes)->grid, {0, 0, 0}), near({0, 6, 0}));
}

TEST(Fga, DamageIsAnErrorThatNamesTheCause) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"2,1,1,0,0,0,1,1,1,0", "need 6 numbers after the corners, but there are 1"},
             {"1e9,1e9,1e9,0,0,0,1,1,1", "but there are 0"},
             {"1.5,1,1,0,0,0,1,1,1", "whole number"},
             {"-1,1,1,0,0,0,1,1,1", "from 1 up"},
             {"1,1,1,0,0,0,1,0,1,0,0,0", "second corner"},
             {"1,1,1,\n0,inf", "line 2: 'inf'"},
             {"1,,1", "missing before a comma"}}) {
        EXPECT_THAT(read_fga(text).reason(), HasSubstr(cause)) << text;
    }
    for (std::size_t size = 0; size + 3 < field.size(); ++size) {
        EXPECT_FALSE(read_fga(field.substr(0, size))) << size;
    }
}

TEST(Assets, AScriptNamesThemAndAFailureIsAnErrorAtTheName) {
    MemoryFiles files{{"fx/models/Square.obj", square},
                      {"fx/up.fga", field},
                      {"fx/bad.obj", "f 1 2 3"},
                      {"fx/hill.png", ""}};
    const LoadOptions options{
        .decode_image = [](std::string_view, std::size_t) { return Image{1, 1, {51, 0, 0, 0}}; },
        .decode_mesh = decode_obj,
        .files = &files};
    const Library library =
        read("a { emitter MeshSurface { mesh square.obj; scale 0.1; velocity 0 } affector "
             "VectorField { grid up.fga; rate 1e6 } }\n"
             "b { emitter Point {} affector Collider { shape height_field; grid hill.png } }\n"
             "c { renderer mesh; mesh bad.obj }\nd { affector VectorField { grid lost.fga } }",
             options);
    EXPECT_THAT(diagnostics_of(library),
                ElementsAre(error_at(3, 25, "cannot load 'bad.obj': line 1"),
                            error_at(4, 33, "cannot load 'lost.fga'")));
    EXPECT_NEAR(play(library.effect("a"), 0.15).at(0).velocity.y, 6.2, 0.2);
    EXPECT_NEAR(play(library.effect("b"), 0.15).at(0).position.y, 20, 1e-3);
    EXPECT_THAT(diagnostics_of(read("a { mesh square.obj }", {.files = &files})),
                ElementsAre(Says("no decode_mesh")));
}

TEST(Assets, AMeshFromTheHostsDecoderIsChecked) {
    MemoryFiles files{{"fx/huge.obj", ""}};
    const auto decode = [](std::string_view) {
        return Mesh({{0, 0, 0}, {1e20F, 0, 0}, {0, 1, 0}});
    };
    EXPECT_THAT(diagnostics_of(read("a { renderer mesh; mesh huge.obj }",
                                    {.decode_mesh = decode, .files = &files})),
                ElementsAre(Says("'mesh' must be at most")));
}

TEST(Obj, ConcaveFacesOfAnyScaleKeepTheirArea) {
    using Outline = std::vector<Vec2>;
    for (auto [outline, area] :
         {std::pair(Outline{{0, 0}, {4, 1}, {0, 2}, {3, 1}}, 1.0F),
          {Outline{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}}, 3.0F}}) {
        for (const float scale : {1.0F, 1e-4F, -1e4F}) {
            for (std::size_t turn = 0; turn < outline.size(); ++turn) {
                std::ranges::rotate(outline, outline.begin() + 1);
                std::string text;
                std::string face = "f";
                for (std::size_t index = 0; index < outline.size(); ++index) {
                    text += "v " +
                            to_string(Value(Vec3{outline[index].x * scale, 0,
                                                 outline[index].y * std::abs(scale)})) +
                            "\n";
                    face += " " + std::to_string(index + 1);
                }
                EXPECT_NEAR(decode_obj(text + face)->running_areas().back() / (scale * scale), area,
                            1e-4)
                    << text;
            }
        }
    }
}

} // namespace
} // namespace mote::test
