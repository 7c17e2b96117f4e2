// An effect as plain, editable data. The script reference gives each field's meaning and unit.
#pragma once

#include <mote/core/floats.hpp>
#include <mote/core/parameters.hpp>
#include <mote/runtime/material.hpp>

namespace mote {

struct Setting {
    std::string name;
    Value value;

    bool operator==(const Setting&) const = default;
};

/// An attribute whose value comes from an expression, as in `emission_rate = 200 * throttle`. It
/// overrides any constant value.
struct Binding {
    std::string name;
    std::string expression;

    bool operator==(const Binding&) const = default;
};

/// An emitter shape or an affector. It has the name of its type, and settings that apply in order.
struct Behaviour {
    std::string type = "Point";
    std::vector<Setting> settings;
    std::vector<Binding> bindings;

    Behaviour() = default;
    bool operator==(const Behaviour&) const = default;
    Behaviour(std::string type_name, std::vector<Setting> values)
        : type(std::move(type_name)), settings(std::move(values)) {}

    /// Converts a behaviour's own struct, as in `affectors.push_back(Scaler{.rate = 2})`.
    template <class T>
        requires requires { T::help; }
    Behaviour(T behaviour) : type(T::name) {
        if constexpr (requires(Parameters& list) { behaviour.declare(list); }) {
            Parameters list;
            behaviour.declare(list);
            for (const Parameter& parameter : list) {
                settings.push_back({parameter.name, parameter.value});
            }
        }
    }
};

enum class ColourPick : std::uint8_t { ramp, palette, ramp_in_order, palette_in_order };

struct Emitter {
    /// The shape's X axis lies along `up` × `direction`, its Y along `up`, and its Z along
    /// `direction`.
    Behaviour shape{};
    std::string name{};
    /// If this is the `name` of another emitter, copies of that are emitted instead of particles.
    std::string emit_emitter{};
    Vec3 position{0, 0, 0};
    Vec3 direction{0, 0, 1};
    /// If it is zero, it is worked out from `direction`.
    Vec3 up{0, 0, 0};
    /// If `w` is not 0, particles fly away from (x, y, z) and not along `direction`.
    Vec4 direction_position_reference{0, 0, 0, 0};
    float angle = 0;
    float emission_rate = 10;
    float rate_over_distance = 0;
    /// A factor for both rates above. Its keys are in seconds since the system started.
    Curve<float> rate_keys{};
    Interpolation rate_interpolation = Interpolation::linear;
    bool rate_loop = false;
    Range start_delay{};
    float inherit_velocity = 0;
    Range velocity{1};
    Range time_to_live{5};
    /// A particle lives at least this long, whatever `time_to_live` gives it. The script reader
    /// sets it to 0.017 s.
    float shortest_life = 0;
    /// How long it emits. 0 means for ever. Below 0, it emits `emission_rate` particles at once.
    Range duration{};
    /// How long it then waits before it starts again. 0 means that it never starts again.
    Range repeat_delay{};
    Rgba colour_start{1, 1, 1, 1};
    Rgba colour_end = colour_start;
    /// If there are keys, a colour that is picked from them multiplies the one above.
    Curve<Rgba> colour_keys{};
    ColourPick colour_pick = ColourPick::ramp;
    /// For 2D: particles start in the emitter's XY plane, and move within it.
    bool flat = false;
    /// These are for the attributes above. The shape has its own.
    std::vector<Binding> bindings{};

    /// Declares the attributes that every emitter has.
    void declare(Parameters& list);
    bool operator==(const Emitter&) const = default;
};

enum class BillboardType : std::uint8_t {
    point,
    oriented_common,
    oriented_self,
    perpendicular_common,
    perpendicular_self
};

enum class BillboardOrigin : std::uint8_t {
    top_left,
    top_center,
    top_right,
    center_left,
    center,
    center_right,
    bottom_left,
    bottom_center,
    bottom_right
};

enum class RotationType : std::uint8_t { texcoord, vertex };

/// How a particle becomes a quad.
struct Billboard {
    BillboardType type = BillboardType::point;
    BillboardOrigin origin = BillboardOrigin::center;
    RotationType rotation_type = RotationType::texcoord;
    Vec3 common_direction{0, 0, 1};
    Vec3 common_up_vector{0, 1, 0};
    bool point_rendering = false;
    bool accurate_facing = false;
    int sheet_rows = 1;
    int sheet_columns = 1;
    float stretch = 0;

    bool operator==(const Billboard&) const = default;
};

/// What a particle is drawn as.
enum class Look : std::uint8_t { billboard, mesh, ribbon, none };
enum class MeshOrientation : std::uint8_t { tumble, upright, along_velocity };
enum class DrawOrder : std::uint8_t { automatic, oldest_first, newest_first };

/// Where a system's particles are simulated. See docs/gpu.md.
enum class Simulation : std::uint8_t { cpu, gpu };

/// What a strip's U coordinate measures.
enum class StripUv : std::uint8_t { age, stretch, tile };
/// Which way a strip's width lies.
enum class StripFacing : std::uint8_t { camera, fixed, source };

/// How a trail or a ribbon is shaped. Its head is its newest end.
struct StripStyle {
    StripUv uv = StripUv::age;
    float tile_length = 100;
    StripFacing facing = StripFacing::camera;
    Vec3 axis{0, 1, 0};
    /// How many pieces of a smooth curve join each two points. 1 is a straight line.
    int segments = 1;
    /// These multiply the width and the colour. Their keys run from 0 at the head to 1 at the tail.
    Curve<float> width_keys{};
    Curve<Rgba> colour_keys{};

    bool operator==(const StripStyle&) const = default;
};

/// A strip that is drawn along each particle's recent path.
struct Trail {
    /// How many seconds back it reaches. 0 means no trail.
    float time = 0;
    int points = 12;
    float width = 1;
    /// At the far end, these multiply the width and the colour.
    float end_width = 0;
    Rgba end_colour{1, 1, 1, 0};
    Material material{};
    StripStyle style{};
    /// Whether it stays after its particle dies, until its tail has caught up.
    bool outlives = false;

    bool operator==(const Trail&) const = default;
};

/// What is done to a system's pixels after its material.
struct Shading {
    /// Whether the host's lights light it.
    bool lit = false;
    float roundness = 1;
    float translucency = 0;
    Rgba rim_colour{0, 0, 0, 0};
    float rim_power = 3;
    /// It is invisible up to the lesser distance from the camera, and whole from the greater on.
    Vec2 camera_fade{0, 0};
    /// The statements of the `shade` block.
    std::string code{};

    bool operator==(const Shading&) const = default;
};

/// Makes particles into point lights, which `DrawList::lights` lists.
struct ParticleLights {
    /// 0 means that they give no light.
    float range = 0;
    float intensity = 1;
    /// The most for one instance. The brightest are chosen.
    int count = 1;

    bool operator==(const ParticleLights&) const = default;
};

/// A number or a vector that the host sets for each instance. Code can read it, and each curve
/// turns its first number into a factor.
struct NamedParameter {
    std::string name{};
    float initial = 0;
    /// The `name` of the emitters that it applies to. If this is empty, it applies to all.
    std::string emitter{};
    Curve<float> rate{};
    Curve<float> speed{};
    Curve<float> size{};
    Curve<float> life{};
    Curve<Rgba> colour{};
    Curve<Rgba> tint{};
    /// If this has numbers, they are the default instead of `initial`, and give the parameter its
    /// size.
    Floats initial_vector{};

    [[nodiscard]] Floats initial_value() const {
        return initial_vector.empty() ? Floats(initial) : initial_vector;
    }

    /// Declares the attributes of a `parameter` block.
    void declare(Parameters& list);
    bool operator==(const NamedParameter&) const = default;
};

/// A number or a vector that each particle has for itself.
struct NamedAttribute {
    std::string name{};
    /// Its value at birth, which also gives its size.
    Floats initial{0};

    /// Declares the attributes of an `attribute` block.
    void declare(Parameters& list);
    bool operator==(const NamedAttribute&) const = default;
};

/// A curve that code calls by its name. With `float` it is a `curve`, and with `Rgba` a `ramp`.
template <class T>
struct NamedCurve {
    std::string name{};
    Curve<T> keys{};
    Interpolation interpolation = Interpolation::linear;

    /// Declares the attributes of its block.
    void declare(Parameters& list);
    bool operator==(const NamedCurve&) const = default;
};

/// Another system, which plays as part of this one.
struct Member {
    std::string system{};
    float delay = 0;

    /// Declares the attributes of a `member` block.
    void declare(Parameters& list);
    bool operator==(const Member&) const = default;
};

struct Description {
    std::string name{};
    int quota = 10;
    int emit_emitter_quota = 3;
    Vec2 particle_size{100, 100};
    bool cull_each = false;
    bool sorted = false;
    bool local_space = false;
    float iteration_interval = 0;
    float nonvisible_update_timeout = 0;
    Look renderer = Look::billboard;
    Billboard billboard{};
    Mesh mesh{};
    MeshOrientation mesh_orientation = MeshOrientation::tumble;
    float mesh_shading = 0.7F;
    Trail trail{};
    DrawOrder draw_order = DrawOrder::automatic;
    float soft_distance = 0;
    bool premultiplied_alpha = false;
    Material material{};
    std::vector<Emitter> emitters{};
    std::vector<Behaviour> affectors{};
    std::vector<NamedParameter> parameters{};
    std::vector<Member> members{};
    /// The other systems that `members` and sub-emitters name, directly or through each other.
    /// The `systems` inside these are ignored.
    std::vector<Description> systems{};
    std::vector<NamedAttribute> attributes{};
    std::vector<NamedCurve<float>> curves{};
    std::vector<NamedCurve<Rgba>> ramps{};
    StripStyle ribbon{};
    Shading shading{};
    ParticleLights lights{};
    bool draw_between_steps = true;
    Simulation simulation = Simulation::cpu;

    /// Declares the attributes of a `particle_system` block.
    void declare(Parameters& list);
    bool operator==(const Description&) const = default;
};

} // namespace mote
