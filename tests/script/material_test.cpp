#include "support/play.hpp"

#include "core/text.hpp"

namespace mote::test {
namespace {

using enum BlendFactor;

/// A picture's "file" is its red values.
Result<Image> decode_reds(std::string_view bytes, std::size_t /*most_pixels*/) {
    if (bytes.empty()) {
        return Failure{"it is empty"};
    }
    Image image{bytes.size(), 1};
    for (const char red : bytes) {
        image.rgba.insert(image.rgba.end(), {static_cast<std::uint8_t>(red), 0, 0, 255});
    }
    return image;
}

struct Loaded {
    Material material;
    std::vector<Diagnostic> diagnostics;
};

Loaded load_material(const std::string& script, MemoryFiles files = {}) {
    files.contents.insert({{"art/m.material", script},
                           {"art/pictures/Flare.PNG", "a"},
                           {"art/b_0.png", "b"},
                           {"art/b_1.png", "c"},
                           {"art/bad.png", ""}});
    const Library library = read("particle_system a { material m }",
                                 {.media = {"art"}, .decode_image = decode_reds, .files = &files});
    EXPECT_TRUE(library.effect("a")) << "nothing in a material stops a system";
    return {library.effect("a").description().material, diagnostics_of(library)};
}

Material pass(const std::string& attributes) {
    const Loaded loaded = load_material("material m { technique { pass {" + attributes + "} } }");
    EXPECT_THAT(loaded.diagnostics, IsEmpty());
    return loaded.material;
}

TEST(Material, GetsAPremultipliedPictureAsStoredOnlyIfItBlendsItSo) {
    const auto decode = [](std::string_view, std::size_t) {
        return Image{1, 1, {255, 0, 0, 85}, std::make_shared<Image>(Image{1, 1, {85, 0, 0, 85}})};
    };
    const auto red_of = [&](const std::string& blend, const std::string& words) {
        MemoryFiles files{{"fx/a.dds", "any"},
                          {"fx/m.material", "material m { technique { pass { scene_blend " + blend +
                                                "; texture_unit { texture a.dds } } } }"}};
        const Library library =
            read("a { material m;" + words + " }", {.decode_image = decode, .files = &files});
        return library.effect("a").description().material.frames.at(0).image->rgba[0];
    };
    EXPECT_EQ(red_of("alpha_blend", ""), 255);
    EXPECT_EQ(red_of("alpha_blend", "premultiplied_alpha true"), 85);
    EXPECT_EQ(red_of("one one_minus_src_alpha", ""), 85);
}

TEST(Material, HasOgresDefaults) {
    const Material material = pass("");
    EXPECT_EQ(material.name, "m");
    EXPECT_EQ(material.blend, (Blend{one, zero}));
    EXPECT_TRUE(material.depth_check && material.depth_write);
    EXPECT_EQ(material.culling, Culling::clockwise);
    EXPECT_EQ(material.address_u, AddressMode::wrap);
    EXPECT_THAT(material.frames, IsEmpty());
}

TEST(Material, ReadsEveryFormOfBlend) {
    EXPECT_EQ(pass("scene_blend add").blend, (Blend{one, one}));
    EXPECT_EQ(pass("scene_blend modulate").blend, (Blend{dest_colour, zero}));
    EXPECT_EQ(pass("scene_blend colour_blend").blend, (Blend{src_colour, one_minus_src_colour}));
    EXPECT_EQ(pass("scene_blend alpha_blend").blend, (Blend{src_alpha, one_minus_src_alpha}));
    EXPECT_EQ(pass("scene_blend one_minus_dest_alpha dest_alpha").blend,
              (Blend{one_minus_dest_alpha, dest_alpha}));
    EXPECT_EQ(pass("separate_scene_blend add modulate").blend, (Blend{one, one}));
    EXPECT_EQ(pass("separate_scene_blend one_minus_dest_colour one zero one").blend,
              (Blend{one_minus_dest_colour, one}));
}

TEST(Material, ReadsStateAndTheTextureUnit) {
    const Material m =
        pass("lighting on; diffuse vertexcolour; depth_check off; depth_write off; depth_func "
             "greater; cull_hardware none;"
             "alpha_rejection greater_equal 128; point_size 3; point_size_attenuation on 1 2 3; "
             "fragment_program_ref x { param_named a float 1 }"
             "texture_unit { texture flare.png 2d 0; tex_address_mode mirror border; filtering "
             "none; colour_op replace }");
    EXPECT_FALSE(m.depth_check || m.depth_write || m.filtered);
    EXPECT_EQ(std::tuple(m.depth_function, m.culling, m.alpha_test, m.alpha_reference),
              std::tuple(Comparison::greater, Culling::none, Comparison::greater_equal, 128));
    EXPECT_EQ(std::tuple(m.address_u, m.address_v, m.colour_op),
              std::tuple(AddressMode::mirror, AddressMode::border, ColourOp::replace));
    EXPECT_EQ(std::tuple(m.points.size, m.points.attenuates, m.points.quadratic),
              std::tuple(3, true, 3));
    EXPECT_EQ(m.frames.at(0).path, "art/pictures/Flare.PNG") << "whatever its letter case";
    EXPECT_EQ(m.frames.at(0).image->rgba[0], 'a');
}

TEST(Material, AnimatesByCountOrByList) {
    for (const char* frames : {"b.png 2 1.5", "b_0.png b_1.png 1.5"}) {
        const Material material = pass(std::string("texture_unit { anim_texture ") + frames + " }");
        ASSERT_THAT(material.frames, SizeIs(2));
        EXPECT_EQ(material.frames[1].image->rgba[0], 'c');
        EXPECT_EQ(material.animation_duration, 1.5F);
    }
}

TEST(Material, InheritsWithAliasesVariablesAndNamedPasses) {
    const std::string base =
        "abstract material base { technique { pass main { scene_blend $blend; texture_unit Diffuse "
        "{ texture bad.png; tex_address_mode clamp } } } }\n";
    const std::string derived =
        "material m : base { set $blend add; set_texture_alias Diffuse b_0.png; technique { pass { "
        "depth_write off; texture_unit { filtering none } } } }";
    for (const Loaded& loaded : {load_material(base + derived),
                                 load_material("import base from \"base.material\"\n" + derived,
                                               {{"art/base.material", base}}),
                                 load_material(derived, {{"art/base.material", base}})}) {
        EXPECT_THAT(loaded.diagnostics, IsEmpty());
        EXPECT_EQ(loaded.material.blend, (Blend{one, one}));
        EXPECT_FALSE(loaded.material.depth_write || loaded.material.filtered);
        EXPECT_EQ(loaded.material.address_v, AddressMode::clamp);
        EXPECT_EQ(loaded.material.frames.at(0).name, "b_0.png");
    }
    EXPECT_EQ(load_material("material m { set_texture_alias A b_1.png; technique { pass { "
                            "texture_unit { texture_alias A } } } }")
                  .material.frames.at(0)
                  .name,
              "b_1.png");
}

TEST(Material, OnlyThoseInUseAreResolved) {
    const Loaded loaded = load_material(
        "material other : nobody { technique { pass { texture_unit { texture gone.png }\n"
        "material m { technique { scheme Glow; pass {} } technique { pass { scene_blend add } } "
        "}\n\"oops",
        {{"art/junk.material", std::string("ab\0cd", 5)}, {"art/._m.material", "material m {}"}});
    EXPECT_THAT(loaded.diagnostics, IsEmpty());
    EXPECT_EQ(loaded.material.blend, (Blend{one, one}));
}

TEST(Material, KeepsFurtherUnitsInTheScriptsOrder) {
    const Material material = pass("texture_unit { texture b_0.png; scroll 1 2 }\n"
                                   "texture_unit { texture b_1.png; use_as dissolve; dissolve_key "
                                   "1 0.5; dissolve_key 0 0.25 }\n"
                                   "texture_unit { texture b_0.png; use_as flow; strength 0.5; "
                                   "flipbook on; tex_address_mode clamp }");
    EXPECT_EQ(material.transform.scroll, (Vec2{1, 2}));
    ASSERT_THAT(material.units, SizeIs(2));
    EXPECT_EQ(material.units[0].threshold, (Curve<float>{{0, 0.25F}, {1, 0.5F}}));
    EXPECT_FALSE(material.units[0].is_flipbook);
    EXPECT_EQ(material.units[1].strength, (Vec2{0.5F, 0.5F}));
    EXPECT_TRUE(material.units[1].is_flipbook);
    EXPECT_EQ(material.units[1].address_v, AddressMode::clamp);
}

TEST(Material, SaysWhyAUnitOrAWordIsNotDrawn) {
    const std::string main = "texture_unit { texture b_0.png }\n";
    std::string nine;
    for (int count = 0; count < 9; ++count) {
        nine += main;
    }
    for (const auto& [words, cause, units] :
         std::initializer_list<std::tuple<std::string, const char*, std::size_t>>{
             {"fragment_program_ref f {}\n" + main + main, "own shader programs", 0},
             {main + "texture_unit {}", "it has no 'texture'", 0},
             {main + "texture_unit { texture b_1.png; use_as disolve }", "did you mean 'dissolve'?",
              0},
             {main +
                  "texture_unit { texture b_1.png; colour_op_ex subtract src_texture src_current }",
              "cannot tell how", 0},
             {main + "texture_unit { anim_texture b.png 2 1 }", "only the main texture is animated",
              1},
             {"texture_unit { texture b_0.png; softness 0.1 }", "it needs 'use_as dissolve'", 0},
             {"texture_unit { texture b_0.png; use_as six_way_negative }", "needs both", 1},
             {"texture_unit { texture b_0.png; use_as flow }\ntexture_unit { texture b_0.png; "
              "use_as flow }",
              "an earlier one", 1},
             {"texture_unit { texture b_0.png; wave_xform rotate sine 1 2 }", "needs 6 values", 0},
             {nine, "only the first 8", 7}}) {
        const Loaded loaded = load_material("material m { technique { pass {\n" + words + " } } }");
        EXPECT_THAT(loaded.diagnostics, testing::Contains(Says(cause))) << words;
        EXPECT_EQ(std::ranges::count_if(
                      loaded.material.units,
                      [](const TextureUnit& unit) { return unit.texture.image != nullptr; }),
                  units)
            << words;
    }
}

TEST(Material, ShadeSaysWhatItCannotDo) {
    std::string names;
    std::string sum = "0";
    for (int count = 0; count < 7; ++count) {
        names += "attribute a" + std::to_string(count) + " {}; ";
        sum += " + a" + std::to_string(count);
    }
    for (const auto& [code, cause] : std::initializer_list<std::pair<std::string, const char*>>{
             {"colour.r = position.x", "copy it to an 'attribute'"},
             {"a0 = 1", "can only be read in 'shade'"},
             {"kill", "to hide a pixel"},
             {"colour = sample(age, uv)", "constant whole number"},
             {"colour = sample(1, uv)", "has no texture 1"},
             {"colour.rgb = to_world(vec3(0))", "cannot be used in 'shade'"},
             {"colour.r = " + sum, "past the limit of 6"}}) {
        const Library library = read(
            detail::concat("particle_system a { ", names, burst(1), "\nSHADE\n{ ", code, " } }"));
        EXPECT_THAT(diagnostics_of(library), ElementsAre(Says(cause))) << code;
        EXPECT_TRUE(library.effect("a"));
    }
    EXPECT_THAT(diagnostics_of(read("particle_system a { affector Code { on_step { colour = "
                                    "sample(0, vec2(0))\n size = uv } } }")),
                ElementsAre(Says("only be used in 'shade'"), Says("only be read in 'shade'")));
    EXPECT_THAT(compile(Description{.shading = {.code = "colour = 1"}}).reason(),
                HasSubstr("cannot assign a float"));
}

TEST(Material, WhatIsMissingOrWrongIsAWarningAtItsOwnPlace) {
    const Loaded missing = load_material("material n {}");
    EXPECT_THAT(missing.diagnostics, ElementsAre(warning_at(1, 30, "material 'm' is not found")));
    EXPECT_EQ(missing.material.blend, Material{}.blend);
    EXPECT_EQ(missing.material.name, "m");

    const Loaded wrong = load_material(
        "material m { technique { pass {\nscene_blend alpha_bland\ndepth_rite off\ntexture_unit "
        "{\nanim_texture gone.png bad.png 1\nenv_map planar\n} }\npass {} } }");
    EXPECT_THAT(wrong.diagnostics, ElementsAre(warning_at(2, 13, "did you mean 'alpha_blend'?"),
                                               warning_at(3, 1, "did you mean 'depth_write'?"),
                                               warning_at(5, 14, "cannot load 'gone.png'"),
                                               warning_at(5, 23, "it is empty"),
                                               warning_at(6, 1, "without its 'env_map'"),
                                               warning_at(8, 1, "only the first pass")));
    EXPECT_EQ(wrong.diagnostics[0].file, "art/m.material");
    EXPECT_EQ(wrong.material.frames.at(0).image, nullptr);
}

TEST(Material, OfSeveralTheNearestToTheScriptIsTaken) {
    MemoryFiles files{{"games/a/m.material",
                       "material m { technique { pass { texture_unit { texture t.png } } } }"},
                      {"games/a/t.png", "a"},
                      {"games/b/art/deep/t.png", "b"},
                      {"games/b/art/m.material",
                       "material m { technique { pass { texture_unit { texture t.png } } } }"},
                      {"games/b/fx/x.particle", "particle_system a { material m }"}};
    const Library library = load("games/b/fx/x.particle", {.media = {"games"}, .files = &files});
    EXPECT_EQ(library.effect("a").description().material.frames.at(0).path,
              "games/b/art/deep/t.png");
}

TEST(ColourImage, GetsItsPixelsFromTheHostsDecoder) {
    MemoryFiles files{{"fx/ramp.png", std::string("\xFF\x00", 2)}};
    const std::string script = "particle_system a {" + burst(1, "time_to_live 4; colour 0 1 0") +
                               "affector ColourImage { image ramp.png } }";
    EXPECT_THAT(play(read(script, {.decode_image = decode_reds, .files = &files}).effect("a"), 1, 8)
                    .at(0)
                    .colour,
                near_colour({0.75F, 0, 0, 1}));
    for (const Library& without :
         {read(script, {.files = &files}), read(script, {.decode_image = decode_reds})}) {
        EXPECT_THAT(diagnostics_of(without),
                    ElementsAre(warning_at(2, 30, "cannot load 'ramp.png'")));
        EXPECT_EQ(play(without.effect("a"), 1).at(0).colour, (Rgba{0, 1, 0, 1}));
    }
}

// The expected pixels are those that make Mote's picture equal to OGRE 1.12's.
TEST(Material, TextureOptionsKeepTheChannelsThatOgreKeeps) {
    using Pixel = std::vector<std::uint8_t>;
    const Pixel grey{100, 100, 100, 255};
    const Pixel solid{100, 150, 200, 255};
    const Pixel veiled{100, 150, 200, 60};
    for (const auto& [file, options, expected] : std::vector<std::tuple<Pixel, std::string, Pixel>>{
             {grey, "2d unlimited gamma", grey},
             {grey, "alpha", {0, 0, 0, 100}},
             {grey, "PF_A8", {0, 0, 0, 100}},
             {grey, "2d 0 alpha PF_A8", {0, 0, 0, 100}},
             {solid, "alpha", solid},
             {solid, "PF_A8", {0, 0, 0, 255}},
             {veiled, "alpha", veiled},
             {veiled, "PF_A8", {0, 0, 0, 60}},
             {veiled, "PF_BYTE_LA", {100, 100, 100, 60}},
             {veiled, "PF_L8", grey},
             {veiled, "PF_R8G8B8", solid}}) {
        MemoryFiles files{{"fx/t", std::string(file.begin(), file.end())}};
        const auto decode = [](std::string_view bytes, std::size_t) {
            return Image{1, 1, {bytes.begin(), bytes.end()}};
        };
        const Library library =
            read("a { material m; trail_material plain }\n"
                 "material plain { technique { pass { texture_unit { texture t } } } }\n"
                 "material m { technique { pass { texture_unit { texture t " +
                     options + " } } } }",
                 {.decode_image = decode, .files = &files});
        const Description& system = library.effect("a").description();
        EXPECT_EQ(system.material.frames.at(0).image->rgba, expected) << options;
        EXPECT_EQ(system.trail.material.frames.at(0).image->rgba, file) << options;
    }
}

} // namespace
} // namespace mote::test
