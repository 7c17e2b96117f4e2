// An effect as plain, editable data. The script reference gives each field's meaning and unit.
#pragma once

#include <mote/core/parameters.hpp>
#include <mote/runtime/material.hpp>

namespace mote {

struct Setting {
    std::string name;
    Value value;
};

/// An emitter shape or an affector: the name of its type, and values to apply in order.
struct Behaviour {
    std::string type = "Point";
    std::vector<Setting> settings;

    Behaviour() = default;
    Behaviour(std::string type_name, std::vector<Setting> values)
        : type(std::move(type_name)), settings(std::move(values)) {}

    /// From the behaviour's own struct: `affectors.push_back(Scaler{.rate = 2})`.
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

struct Emitter {
    /// The shape's X, Y and Z are laid along up × direction, `up` and `direction`.
    Behaviour shape{};
    std::string name{};
    /// The `name` of the emitter that this one emits copies of, in place of plain particles.
    std::string emit_emitter{};
    Vec3 position{0, 0, 0};
    Vec3 direction{0, 0, 1};
    /// Zero derives it from `direction`.
    Vec3 up{0, 0, 0};
    /// If `w` is not 0, particles fly away from (x, y, z) and not along `direction`.
    Vec4 direction_position_reference{0, 0, 0, 0};
    float angle = 0;
    float emission_rate = 10;
    Range velocity{1};
    Range time_to_live{5};
    /// A shorter life that is drawn is raised to this. The script reader sets 0.017 s.
    float shortest_life = 0;
    /// 0 is for ever. Below 0 it is a burst of `emission_rate` particles.
    Range duration{};
    /// 0 is never.
    Range repeat_delay{};
    Rgba colour_start{1, 1, 1, 1};
    Rgba colour_end = colour_start;

    /// The attributes that every emitter has.
    void declare(Parameters& list);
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

    bool operator==(const Billboard&) const = default;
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
    Billboard billboard{};
    Material material{};
    std::vector<Emitter> emitters{};
    std::vector<Behaviour> affectors{};

    /// The attributes of a `particle_system` block.
    void declare(Parameters& list);
};

} // namespace mote
