#include "tool/view/templates.hpp"

#include "core/text.hpp"
#include "script/splicer.hpp"

#include <algorithm>
#include <array>

namespace mote::tool {

namespace {

constexpr std::string_view simple_script = R"(particle_system @
{
    quota           500
    particle_width  14
    particle_height 14

    emitter Point
    {
        direction     0 1 0
        angle         25
        emission_rate 40
        velocity      100
        time_to_live  2
    }

    affector AlphaCurve { key 0 1; key 1 0 }
}
)";

constexpr std::string_view fire_script =
    R"(// This system is the flames. Its members are the smoke and the embers.
particle_system @
{
    quota           300
    particle_width  46
    particle_height 62

    emitter Sphere
    {
        position         0 18 0
        radius           22
        outward          false
        direction        0 1 0
        emission_rate    130
        velocity_min     20
        velocity_max     50
        time_to_live_min 0.6
        time_to_live_max 1.1
    }

    affector LinearForce { force_vector 0 150 0 }
    affector Attractor { position 0 150 0; strength 70; radius 40 }
    affector CurlNoise { strength 160; size 70; speed 1 }
    affector SizeCurve { key 0 0.7; key 0.25 1; key 1 0.15 }
    affector ColourCurve { key 0 1 0.6 0.2; key 0.4 1 0.3 0.05; key 1 0.7 0.08 0.02 }
    affector AlphaCurve { key 0 0; key 0.15 0.55; key 1 0 }

    member @/Smoke {}
    member @/Embers {}
}

particle_system @/Smoke
{
    quota               60
    particle_width      60
    particle_height     60
    premultiplied_alpha true

    emitter Point
    {
        position      0 120 0
        direction     0 1 0
        angle         15
        emission_rate 14
        velocity      55
        time_to_live  2.5
        colour        0.3 0.28 0.27
    }

    affector CurlNoise { strength 30; size 120 }
    affector SizeCurve { key 0 0.6; key 1 2.2 }
    affector AlphaCurve { key 0 0; key 0.3 0.3; key 1 0 }
}

particle_system @/Embers
{
    quota           80
    particle_width  3
    particle_height 3
    stretch         0.04

    emitter Sphere
    {
        position         0 25 0
        radius           20
        emission_rate    25
        velocity         40
        time_to_live_min 1
        time_to_live_max 2.2
    }

    affector Wind { velocity 0 110 0; rate 2 }
    affector CurlNoise { strength 220; size 80 }
    affector ColourCurve { key 0 5 2 0.6; key 0.7 3 0.6 0.1; key 1 0 0 0 }
}
)";

constexpr std::string_view smoke_script = R"(particle_system @
{
    quota               200
    particle_width      50
    particle_height     50
    premultiplied_alpha true
    soft_distance       20

    emitter Sphere
    {
        position      0 10 0
        radius        12
        outward       false
        direction     0 1 0
        angle         14
        emission_rate 36
        velocity_min  60
        velocity_max  90
        time_to_live  4
    }

    affector Wind { velocity 35 55 0; rate 0.6; gust 0.5 }
    affector CurlNoise { strength 55; size 110 }
    affector SizeCurve { key 0 0.5; key 1 2.8; scale_range 0.7 1.3 }
    affector ColourCurve { key 0 0.75 0.73 0.7; key 0.3 0.45 0.46 0.5; key 1 0.3 0.33 0.4 }
    affector AlphaCurve { key 0 0; key 0.05 0.5; key 1 0 }
}
)";

constexpr std::string_view sparks_script = R"(particle_system @
{
    quota           600
    particle_width  3.5
    particle_height 3.5
    stretch         0.045

    emitter Point
    {
        position         0 30 0
        direction        0 1 0
        angle            28
        emission_rate    220
        velocity_min     150
        velocity_max     380
        time_to_live_min 1.2
        time_to_live_max 2.4
    }

    affector LinearForce { force_vector 0 -450 0 }
    affector Drag { rate 0.4 }
    // They bounce off the game's obstacles, and off the viewer's floor.
    affector SceneCollider { bounce 0.45; friction 0.2 }
    affector ColourCurve { key 0 4 3 1.5; key 0.4 3 1.1 0.2; key 1 0.4 0.03 0 }
}
)";

constexpr std::string_view explosion_script =
    R"(// This system is the fireball. A negative duration makes one burst.
particle_system @
{
    quota           200
    particle_width  80
    particle_height 80

    emitter Sphere
    {
        position         0 60 0
        radius           15
        duration         -1
        emission_rate    70
        velocity_min     60
        velocity_max     420
        time_to_live_min 0.5
        time_to_live_max 1
    }

    affector Drag { rate 5 }
    affector LinearForce { force_vector 0 120 0 }
    affector SizeCurve { key 0 0.4; key 0.2 1; key 1 1.4 }
    affector ColourCurve { key 0 1.5 1.1 0.6; key 0.25 1 0.4 0.08; key 1 0.3 0.03 0 }
    affector AlphaCurve { key 0 0.8; key 1 0 }

    member @/Sparks {}
}

particle_system @/Sparks
{
    quota           300
    particle_width  3.5
    particle_height 3.5
    stretch         0.06

    emitter Sphere
    {
        position         0 60 0
        radius           10
        duration         -1
        emission_rate    120
        velocity_min     200
        velocity_max     650
        time_to_live_min 0.6
        time_to_live_max 1.5
    }

    affector Drag { rate 2.5 }
    affector LinearForce { force_vector 0 -220 0 }
    affector SceneCollider { bounce 0.4 }
    affector ColourCurve { key 0 4 3 1.5; key 0.5 3 1 0.2; key 1 0 0 0 }
}
)";

constexpr std::string_view homing_script = R"(particle_system @
{
    quota           300
    particle_width  7
    particle_height 7
    trail_time      0.3
    trail_width     0.7

    // The game sets this. In the viewer, drag its handle.
    parameter target { default 160 170 0 }

    emitter Point
    {
        direction     -0.4 1 0
        angle         55
        emission_rate 45
        velocity      230
        time_to_live  3
    }

    affector Code
    {
        on_step
        {
            vec3 to = target - position
            float pull = saturate(age * 5 * dt)
            velocity = mix(velocity, normalize(to) * 300, pull)
            if (length(to) < 15) { kill }
        }
    }
    affector ColourCurve { key 0 0.2 0.7 2; key 0.4 1.6 0.4 2 }
}
)";

constexpr std::string_view trail_script =
    R"(// It emits as its source moves, so swing the source or drag it.
particle_system @
{
    quota           900
    particle_width  12
    particle_height 12

    emitter Sphere
    {
        position           0 60 0
        radius             4
        emission_rate      40
        rate_over_distance 1
        inherit_velocity   0.1
        velocity_min       4
        velocity_max       28
        time_to_live_min   0.6
        time_to_live_max   1.4
    }

    affector CurlNoise { strength 60; size 60 }
    affector SizeCurve { key 0 1.3; key 1 0.2; scale_range 0.4 1.2 }
    affector ColourCurve { key 0 1 1.6 1.2; key 0.3 0.1 1 0.7; key 1 0.05 0.15 0.9 }
}
)";

constexpr std::string_view snow_script = R"(particle_system @
{
    quota           1200
    particle_width  6
    particle_height 6

    emitter Box
    {
        position      0 260 0
        direction     0 -1 0
        width         360
        height        360
        depth         10
        emission_rate 160
        velocity      55
        time_to_live  6
        colour        0.85 0.92 1
    }

    affector Wind { velocity 10 -60 0; rate 1; gust 0.5 }
    affector CurlNoise { strength 35; size 100 }
    affector SceneCollider { bounce 0; friction 10; particle_radius 2 }
    affector SizeCurve { key 0 1; scale_range 0.5 1.3 }
    affector AlphaCurve { key 0 0; key 0.1 1; key 0.85 1; key 1 0 }
}
)";

constexpr std::string_view burst_script = R"(particle_system @
{
    quota           2000
    particle_width  5
    particle_height 5

    emitter Point
    {
        angle        180
        velocity     60
        time_to_live 0.5
    }

    affector AlphaCurve { key 0 1; key 1 0 }
}
)";

constexpr std::array all_templates{
    EffectTemplate{"Simple", "One emitter, to build on.", simple_script},
    EffectTemplate{"Fire", "Flames, with smoke and embers as members.", fire_script},
    EffectTemplate{"Smoke", "A soft plume in a gusty wind.", smoke_script, 4},
    EffectTemplate{"Sparks", "Streaks that bounce off the floor.", sparks_script, 2.5F, true},
    EffectTemplate{"Explosion", "One burst of fire and sparks.", explosion_script, 0.25F},
    EffectTemplate{"Homing", "Code steers trails to a target.", homing_script},
    EffectTemplate{"Trail", "Dust behind a moving source.", trail_script, 2.5F, false, true},
    EffectTemplate{"Snow", "Flakes that drift and settle.", snow_script, 5, true}};

struct Starter {
    std::string_view type;
    /// With semicolons between them.
    std::string_view statements;
    std::string_view required_attribute{};
};

/// The types whose defaults do nothing, or cannot be played.
constexpr std::array starters{
    Starter{"MeshSurface", "", "mesh"},
    Starter{"Spline", "point0 -80 0 0;point1 0 50 0;point2 80 0 0"},
    Starter{"AlphaCurve", "key 0 0;key 0.2 1;key 1 0"},
    Starter{"Attractor", "position 0 100 0"},
    Starter{"Code", "on_step { colour.a = 1 - progress }"},
    Starter{"Collider", "shape sphere;position 0 120 0;radius 40"},
    Starter{"ColourCurve", "key 0 1 0.9 0.5;key 1 1 0.2 0.1"},
    Starter{"ColourFader", "alpha -0.5"},
    Starter{"ColourFader2", "alpha2 -1"},
    Starter{"ColourImage", "", "image"},
    Starter{"ColourInterpolator", "time0 0;colour0 1 1 1 1;time1 1;colour1 1 1 1 0"},
    Starter{"DirectionRandomiser", "randomness 100"},
    Starter{"Rotator",
            "rotation_range_end 360;rotation_speed_range_start -45;rotation_speed_range_end 45"},
    Starter{"Scaler", "rate 10"},
    Starter{"SizeCurve", "key 0 0.5;key 1 2"},
    Starter{"SpeedCurve", "key 0 1;key 1 0.2"},
    Starter{"SpinCurve", "key 0 180;key 1 0"},
    Starter{"SubEmitter", "count 8", "system"},
    Starter{"VectorField", "", "grid"}};

Starter starter_for(std::string_view type) {
    const auto found = std::ranges::find(starters, type, &Starter::type);
    return found != starters.end() ? *found : Starter{type, ""};
}

void add_statements(NewBlock& block, std::string_view statements) {
    for (const std::string_view statement : detail::words_in(statements, ";")) {
        block.statements.emplace_back(statement);
    }
}

} // namespace

std::span<const EffectTemplate> effect_templates() {
    return all_templates;
}

const EffectTemplate& sub_emitter_template() {
    static constexpr EffectTemplate burst{"Burst", "", burst_script};
    return burst;
}

std::string script_of(const EffectTemplate& model, const std::string& name) {
    std::string script;
    for (const char byte : model.script) {
        script += byte == '@' ? name : std::string(1, byte);
    }
    return script;
}

std::string system_name_for(std::string_view text) {
    std::string name;
    for (const char byte : detail::script::plain_text(text)) {
        const bool needs_quotes = detail::script::as_word(name + byte) != name + byte;
        name += needs_quotes || static_cast<unsigned char>(byte) < ' ' ? '_' : byte;
    }
    return name.empty() ? "Effect" : name;
}

std::string_view required_attribute(std::string_view type) {
    return starter_for(type).required_attribute;
}

NewBlock new_behaviour(std::string kind, std::string_view type, std::string_view argument) {
    NewBlock block{std::move(kind), std::string(type), {}};
    if (!required_attribute(type).empty()) {
        block.statements.push_back(
            detail::concat(required_attribute(type), " ", detail::script::as_word(argument)));
    }
    add_statements(block, starter_for(type).statements);
    if (block.kind == "emitter") {
        add_statements(block,
                       "direction 0 1 0;angle 20;emission_rate 20;velocity 80;time_to_live 2");
    }
    return block;
}

NewBlock new_named_block(std::string kind, std::string name, std::size_t numbers) {
    constexpr std::array defaults{"default 1", "default 0 0", "default 0 100 0", "default 1 1 1 1"};
    NewBlock block{std::move(kind), std::move(name), {}};
    add_statements(block, block.kind == "curve"  ? "key 0 0;key 1 1"
                          : block.kind == "ramp" ? "key 0 1 1 1;key 1 1 0.3 0"
                                                 : defaults.at(numbers - 1));
    return block;
}

std::string_view help_for_kind(std::string_view kind) {
    return kind == "member" ? "Another system, which plays as part of this one."
           : kind == "parameter"
               ? "A value that the game sets, and that expressions and code can read."
           : kind == "attribute" ? "A value that each particle has for itself, for code to use."
           : kind == "curve" ? "A function from a number to a number, which code calls by its name."
           : kind == "ramp"  ? "A function from a number to a colour, which code calls by its name."
                             : "";
}

std::string sprite_material(const std::string& name) {
    return detail::concat("material ", detail::script::as_word(name), R"(
{
    technique
    {
        pass
        {
            lighting      off
            scene_blend   src_alpha one
            depth_write   off
            cull_hardware none
            texture_unit
            {
                tex_address_mode clamp
            }
        }
    }
}
)");
}

} // namespace mote::tool
