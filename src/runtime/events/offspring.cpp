#include "runtime/events/offspring.hpp"

#include "runtime/instance/spaces.hpp"

#include <mote/behaviours/detail/quaternion.hpp>

namespace mote::detail {

namespace {

/// After a collision that stops it, that is the way that it came.
Vec3 heading_at_event(const Parent& parent) {
    const Vec3 leaving = normalise(parent.event.leaving);
    return leaving != Vec3{0, 0, 0} ? leaving : normalise(parent.event.arriving);
}

Vec4 mesh_rotation_of(const Parent& parent) {
    const SystemState& system = parent.system;
    if (system.layout().mesh_rotation == 0) {
        return {0, 0, 0, 0};
    }
    const auto own = read_columns<Vec4>(parent.particle + system.layout().mesh_rotation);
    return system.description().local_space && !parent.is_local
               ? composed(
                     numbers_of(system.instance.pose_before_end(parent.event.time_left).rotation),
                     own)
               : own;
}

} // namespace

void hand_down(const Parent& parent, const SubEmitter& rule, const CompiledSystem& target,
               SpawnValues values) {
    const CompiledSystem& from = parent.system.compiled();
    Inheritance inheritance;
    if (rule.inherit_size) {
        const Vec2 usual = from.description.particle_size;
        inheritance.size_factor =
            size_factor_of(columns_or(parent.particle, from.layout.size, usual), usual);
    }
    if (rule.inherit_direction) {
        inheritance.heading = heading_at_event(parent);
    }
    if (rule.inherit_rotation) {
        inheritance.rotation = columns_or(parent.particle, from.layout.rotation, 0.0F);
        inheritance.mesh_rotation = mesh_rotation_of(parent);
    }
    values.set(inheritance);
    for (const AttributeColumn& wanted : rule.inherit_attributes
                                             ? std::span(target.attributes)
                                             : std::span<const AttributeColumn>()) {
        if (const AttributeColumn* given = from.find_attribute(wanted.digest);
            given != nullptr && given->size == wanted.size) {
            std::ranges::copy(read_attribute(parent.particle, from.layout, *given),
                              &values.attribute_number(wanted.first));
        }
    }
}

} // namespace mote::detail
