#include "runtime/compile/emitter_plan.hpp"

#include "runtime/description/for_ever.hpp"

namespace mote::detail {

namespace {

Launch launch_of(const Emitter& emitter, const EmitterRole& role, const Traits& shape,
                 bool shape_aims) {
    PreparedCone cone = Cone{emitter.direction, emitter.angle}.prepare();
    const Vec3 up = emitter.up == Vec3{0, 0, 0} ? cone.up : normalise(emitter.up);
    cone.up = absolute(emitter.angle) >= 180 ? cone.up : up;
    const Vec4 reference = emitter.direction_position_reference;
    return {
        .axes = shape.keeps_its_axes || emitter.flat ? Basis{}
                                                     : Basis{cross(up, cone.axis), up, cone.axis},
        .origin = role.is_prototype ? Vec3{0, 0, 0} : emitter.position,
        .reference = {reference.x, reference.y, reference.z},
        .cone = cone,
        .speed = {emitter.velocity.min, emitter.velocity.max},
        .aim = shape_aims         ? Launch::Aim::as_shape_says
               : reference.w != 0 ? Launch::Aim::from_reference
                                  : Launch::Aim::along_direction,
        .flat_spread = emitter.flat ? std::optional(minimum(absolute(emitter.angle), 180.0F) / 360)
                                    : std::nullopt,
        .folds = emitter.flat && shape.is_half};
}

} // namespace

EmitterPlan::EmitterPlan(const Emitter& emitter, bool code_sets_life)
    : settings(&emitter), schedule(emitter) {
    const auto [first, second] = emitter.time_to_live;
    lives = {std::max(std::min(first, second), emitter.shortest_life),
             code_sets_life ? for_ever : std::max({first, second, emitter.shortest_life})};
}

EmitterStages::EmitterStages(const Emitter& emitter, const EmitterRole& role, const Traits& shape,
                             bool shape_aims)
    : life{{emitter.time_to_live.min, emitter.time_to_live.max}, emitter.shortest_life},
      colour{emitter.colour_start, emitter.colour_end},
      launch(launch_of(emitter, role, shape, shape_aims)) {}

bool is_timing(std::string_view attribute) {
    constexpr std::array<std::string_view, 6> starts{
        "emission_rate", "rate_", "duration", "repeat_delay", "start_delay", "inherit_velocity"};
    return std::ranges::any_of(
        starts, [&](std::string_view start) { return attribute.starts_with(start); });
}

PickColour colour_picker_of(const Emitter& emitter) {
    using enum ColourPick;
    const ColourPick pick = emitter.colour_pick;
    PickColour picker{emitter.colour_keys, {}, {}};
    if (pick == palette || pick == palette_in_order) {
        std::ranges::transform(emitter.colour_keys.keys(), std::back_inserter(picker.palette),
                               &Key<Rgba>::value);
    }
    if (pick == ramp_in_order || pick == palette_in_order) {
        picker.order = {EmissionOrder::Kind::forward, static_cast<int>(picker.palette.size())};
    }
    return picker;
}

} // namespace mote::detail
