// The values that pass between a game and its effects: bursts, parameters, meshes and attributes.
#include "c/instances.hpp"

#include "runtime/common/geometry.hpp"

namespace mote::c {

namespace {

mote_status hand_over(const Floats& floats, mote_floats* value) {
    if (!floats.empty()) {
        *value = floats_for_c(floats);
    }
    return ok_if(!floats.empty(), MOTE_NOT_FOUND);
}

bool are_usable(const float* numbers, std::size_t count) {
    return count >= 1 && count <= 4 &&
           std::all_of(numbers, numbers + count, detail::is_sane<float>);
}

} // namespace

} // namespace mote::c

using namespace mote;
using namespace mote::c;

mote_status mote_burst(mote_world* world, mote_instance instance, uint32_t count,
                       const mote_burst_options* options) {
    return with_instance(world, instance, world, [&](World& own, Instance one) {
        const auto given = options_from(options);
        if (!given) {
            return MOTE_BAD_ARGUMENT;
        }
        const std::span values(given->attributes,
                               given->attributes != nullptr ? given->attribute_count : 0);
        if (values.size() != given->attribute_count ||
            std::ranges::count(values, nullptr, &mote_attribute_value::name) != 0) {
            return MOTE_NULL_POINTER;
        }
        world->attributes.clear();
        for (const auto& [name, value] : values) {
            if (!are_usable(value.values, value.count)) {
                return MOTE_BAD_ARGUMENT;
            }
            world->attributes.push_back({name, Floats::from(value.values, value.count)});
        }
        const BurstOptions chosen{given->emitter != nullptr ? given->emitter : "",
                                  given->position != nullptr
                                      ? std::optional(from_floats<Vec3>(given->position))
                                      : std::nullopt,
                                  from_floats<Vec3>(given->normal),
                                  from_floats<Vec3>(given->velocity), world->attributes};
        const bool is_sound = count <= 1'000'000'000 && detail::is_sane(chosen.normal) &&
                              detail::is_sane(chosen.velocity) &&
                              detail::is_sane(chosen.position.value_or(chosen.normal));
        return status_of(
            own, [&] { return own.burst(one, count, chosen); },
            is_sound ? MOTE_NOT_FOUND : MOTE_BAD_ARGUMENT);
    });
}

mote_status mote_set_parameter(mote_world* world, mote_instance instance, const char* name,
                               float value) {
    return with_instance(world, instance, name, [&](World& own, Instance one) {
        return own.parameter(one, name) ? ok_if(own.set_parameter(one, name, value))
                                        : MOTE_NOT_FOUND;
    });
}

mote_status mote_get_parameter(const mote_world* world, mote_instance instance, const char* name,
                               float* value) {
    return with_instance(world, instance, value != nullptr ? name : nullptr,
                         [&](const World& own, Instance one) {
                             const std::optional<float> held = own.parameter(one, name);
                             if (held) {
                                 *value = *held;
                             }
                             return ok_if(held.has_value(), MOTE_NOT_FOUND);
                         });
}

mote_status mote_set_parameter_vector(mote_world* world, mote_instance instance, const char* name,
                                      const float* values, size_t count) {
    return with_instance(
        world, instance, values != nullptr ? name : nullptr, [&](World& own, Instance one) {
            return own.parameter(one, name)
                       ? ok_if(are_usable(values, count) &&
                               own.set_parameter(one, name, Floats::from(values, count)))
                       : MOTE_NOT_FOUND;
        });
}

mote_status mote_get_parameter_vector(const mote_world* world, mote_instance instance,
                                      const char* name, mote_floats* value) {
    return with_instance(world, instance, value != nullptr ? name : nullptr,
                         [&](const World& own, Instance one) {
                             return hand_over(own.parameter_vector(one, name), value);
                         });
}

mote_status mote_set_mesh(mote_world* world, mote_instance instance, const char* name,
                          const float* vertices, size_t vertex_count, const uint32_t* indices,
                          size_t index_count) {
    const bool has_arrays = unless_empty(vertices, vertex_count) != nullptr &&
                            unless_empty(indices, index_count) != nullptr;
    return with_instance(
        world, instance, has_arrays ? name : nullptr, [&](World& own, Instance one) {
            const std::span corners(reinterpret_cast<const Vec3*>(vertices), vertex_count);
            const std::span order(indices, index_count);
            const mote_status status = status_of(
                own, [&] { return own.set_mesh(one, name, corners, order); }, MOTE_NOT_FOUND);
            return status == MOTE_NOT_FOUND && !detail::are_triangles(corners, order)
                       ? MOTE_BAD_ARGUMENT
                       : status;
        });
}

mote_status mote_get_particles(const mote_world* world, mote_instance instance,
                               mote_particle* particles, size_t room, size_t* count) {
    return with_instance(
        world, instance, unless_empty(particles, room) != nullptr ? count : nullptr,
        [&](const World& own, Instance one) {
            const std::vector<ParticleState> all = own.particles(one);
            std::ranges::transform(std::span(all).first(std::min(room, all.size())), particles,
                                   [](const ParticleState& particle) {
                                       return std::bit_cast<mote_particle>(particle);
                                   });
            *count = all.size();
            return MOTE_OK;
        });
}

mote_status mote_get_attribute(const mote_world* world, mote_instance instance, const char* name,
                               mote_floats* values, size_t room, size_t* count) {
    const bool has_outputs = unless_empty(values, room) != nullptr && count != nullptr;
    return with_instance(
        world, instance, has_outputs ? name : nullptr, [&](const World& own, Instance one) {
            const std::vector<Floats> all = own.attribute(one, name);
            std::ranges::transform(std::span(all).first(std::min(room, all.size())), values,
                                   floats_for_c);
            *count = all.size();
            return MOTE_OK;
        });
}

mote_status mote_event_attribute(const mote_world* world, const mote_event* event, const char* name,
                                 mote_floats* value) {
    return guarded({world, event, name, value}, [&] {
        return hand_over(
            world->world.attribute(
                Event{instance_from(event->instance), event->system, event->id, event->time}, name),
            value);
    });
}
