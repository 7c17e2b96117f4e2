#include "runtime/events/event_log.hpp"

#include "core/digest.hpp"
#include "runtime/events/offspring.hpp"
#include "runtime/instance/spaces.hpp"

namespace mote::detail {

namespace {

using On = SubEmitter::On;

Impact without_impact(const float* particle, float time_left) {
    const auto velocity = read_columns<Vec3>(particle + column::velocity);
    return {0,         0,        time_left, read_columns<Vec3>(particle + column::position),
            {0, 0, 0}, velocity, velocity};
}

Impact impact_in_world(const SystemState& system, Impact impact) {
    const InstanceState& instance = system.instance;
    const Transform pose = instance.pose_before_end(impact.time_left);
    const ToWorld to_world = to_world_of(system, pose);
    impact.arriving = world_velocity(system, to_world, impact.arriving);
    impact.leaving = world_velocity(system, to_world, impact.leaving);
    if (system.description().local_space) {
        const Vec3 carried = clamp(instance.motion.travel_of(impact.position) /
                                       static_cast<float>(std::max(instance.timeline.dt, 1e-9)),
                                   -largest_magnitude, largest_magnitude);
        impact.arriving += carried;
        impact.leaving += carried;
        impact.position = to_world.point(impact.position);
        // An axis that is scaled to nothing counts as very thin, so the normal stays a direction.
        const Vec3 sizes = absolute(pose.scale) / maximum(even_scale_of(pose.scale), 1e-30F);
        impact.normal = normalise(orientation_of(pose)(impact.normal / clamp(sizes, 1e-6F, 1e6F)));
    }
    return impact;
}

/// Returns how many there was no room for.
template <class T>
std::uint64_t move_all(Buffer<T>& from, Buffer<T>& to) {
    const auto lost =
        std::ranges::count_if(from, [&](const T& item) { return !to.push_back(item); });
    from.clear();
    return static_cast<std::uint64_t>(lost);
}

} // namespace

int most_loops(const SystemState& system, const SystemEdge& closing) {
    if (closing.rule.loops != SystemEdge::bound_loops) {
        return closing.rule.loops;
    }
    int least = std::numeric_limits<int>::max();
    for (const SystemState& other : system.instance.systems) {
        for (const SystemEdge& edge : other.compiled().edges) {
            if (edge.is_in_cycle &&
                is_bound(other.description().affectors[edge.affector], "loops")) {
                least = std::min(other.rule_of(edge).loops, least);
            }
        }
    }
    return least;
}

Trigger trigger_of(const SystemState& system, const float* particle, std::uint32_t edge_index,
                   std::uint16_t hit_order) {
    const SystemEdge& edge = system.compiled().edges[edge_index];
    const auto loops =
        std::bit_cast<std::uint32_t>(columns_or(particle, system.layout().loops, 0.0F));
    const std::uint32_t key =
        stream_for(system, edge).key(std::bit_cast<std::uint32_t>(particle[column::id]));
    const std::uint32_t cause = cause_of(system, edge_index) | hit_order;
    const SubEmitter& rule = system.rule_of(edge);
    return {rule.count != 0 &&
                !(edge.closes_cycle && std::cmp_greater_equal(loops, most_loops(system, edge))) &&
                Random(key, ~cause).unit() < rule.chance,
            key, cause};
}

void EventLog::log_birth(SystemState& system, const float* particle, float time_left) {
    log(system, particle, On::birth, without_impact(particle, time_left));
}

void EventLog::log_death(SystemState& system, const float* particle) {
    log(system, particle, On::death,
        without_impact(particle, particle[column::age] - particle[column::lifespan]));
}

void EventLog::log_collision(SystemState& system, const float* particle, const Impact& impact) {
    log(system, particle, On::collision, impact);
}

void EventLog::log(SystemState& system, const float* particle, On kind, Impact local) {
    if ((system.watched & kind_bit(kind)) == 0) {
        return;
    }
    const InstanceState& instance = system.instance;
    const float pace = columns_or(particle, system.layout().pace, 1.0F);
    local.time_left = clamp(local.time_left, 0.0F, static_cast<float>(instance.timeline.dt));
    local.arriving *= pace;
    local.leaving *= pace;
    const Impact in_world = impact_in_world(system, local);
    if (reports_to_host && (instance.reported & kind_bit(kind)) != 0) {
        const Event event{.instance = instance.handle,
                          .system = system.compiled().index,
                          .id = std::bit_cast<std::uint32_t>(particle[column::id]),
                          .time = instance.timeline.time - local.time_left,
                          .position = in_world.position,
                          .normal = in_world.normal,
                          .velocity = in_world.arriving};
        lost += events.push_back({event, kind == On::death, local.order}) ? 0U : 1U;
        for (const AttributeColumn& attribute : system.compiled().attributes) {
            lost += event_values.push_back({{event, attribute.digest},
                                            read_attribute(particle, system.layout(), attribute)})
                        ? 0U
                        : 1U;
        }
    }
    trigger_sub_emitters(system, particle, kind, local, in_world);
}

void EventLog::trigger_sub_emitters(SystemState& system, const float* particle, On kind,
                                    const Impact& local, const Impact& in_world) {
    const CompiledSystem& compiled = system.compiled();
    const InstanceState& instance = system.instance;
    const auto id = std::bit_cast<std::uint32_t>(particle[column::id]);
    const auto loops =
        std::bit_cast<std::uint32_t>(columns_or(particle, compiled.layout.loops, 0.0F));
    for (std::uint32_t index = 0; index < compiled.edges.size(); ++index) {
        const auto& [written_rule, affector, target, is_in_cycle, closes_cycle] =
            compiled.edges[index];
        const Trigger trigger =
            written_rule.on == kind ? trigger_of(system, particle, index, local.order) : Trigger{};
        if (!trigger.fires) {
            continue;
        }
        const SubEmitter& rule = system.rule_of(compiled.edges[index]);
        Rgba colour = rule.inherit_colour ? read_colour(particle, compiled.layout, compiled.colour)
                                          : Rgba{1, 1, 1, 1};
        colour.a = 1;
        SystemState& receiver = instance.systems[target];
        const bool is_local =
            compiled.description.local_space && receiver.description().local_space;
        const Impact& origin = is_local ? local : in_world;
        SpawnRequest request{.count = static_cast<std::uint32_t>(rule.count),
                             .time_left = origin.time_left,
                             .has_position = true,
                             .position =
                                 clamp(origin.position, -largest_magnitude, largest_magnitude),
                             .normal = rule.align_to_normal ? origin.normal : Vec3{0, 0, 0},
                             .velocity = origin.leaving * rule.inherit_velocity,
                             .colour = colour,
                             .loops = is_in_cycle ? loops + (closes_cycle ? 1 : 0) : 0,
                             .ribbon_id = trigger.key + trigger.cause,
                             .is_from_sub_emitter = true,
                             .is_local = is_local};
        if (hands_down_values(rule, compiled, receiver.compiled())) {
            request.values = SpawnValues::add(spawn_values, receiver.layout(), {});
            if (request.values == 0) {
                ++lost;
                continue;
            }
            hand_down({system, particle, origin, is_local}, rule, receiver.compiled(),
                      {spawn_values, request.values});
        }
        const std::array sort_key{static_cast<std::uint32_t>(target), instance.handle.slot, id,
                                  trigger.cause};
        lost += queued_spawns.push_back({request, &receiver, sort_key}) ? 0U : 1U;
    }
}

void EventLog::take_spawns_from(EventLog& other) {
    if (&other == this) {
        return;
    }
    for (QueuedSpawn spawn : other.queued_spawns) {
        const SpawnValues values(other.spawn_values, spawn.request.values);
        spawn.request.values =
            values ? SpawnValues::add(spawn_values, spawn.target->layout(), values) : 0;
        lost += (spawn.request.values != 0 || !values) && queued_spawns.push_back(spawn) ? 0U : 1U;
    }
    other.queued_spawns.clear();
    other.spawn_values.clear();
}

std::uint64_t EventLists::take_from(EventLog& log) {
    return std::exchange(log.lost, 0) + move_all(log.events, gathered_) +
           move_all(log.event_values, values_);
}

std::uint64_t EventLists::publish() {
    const auto key_of = [](const Event& event) {
        return std::tuple(event.instance.slot, event.system, event.time, event.id);
    };
    std::ranges::sort(gathered_, {}, [&](const LoggedEvent& logged) {
        return std::pair(key_of(logged.event), logged.order);
    });
    std::uint64_t lost = 0;
    for (Buffer<Event>* list : {&deaths, &collisions}) {
        // Waiting for a GPU adds to the events of the last update.
        const bool has_earlier = !list->empty();
        for (const LoggedEvent& logged : gathered_) {
            lost += logged.is_death != (list == &deaths) || list->push_back(logged.event) ? 0U : 1U;
        }
        if (has_earlier) {
            std::ranges::sort(*list, {}, key_of);
        }
    }
    gathered_.clear();
    std::ranges::sort(values_, {}, &EventValue::key);
    return lost;
}

Floats EventLists::attribute(const Event& event, std::string_view name) const {
    const EventValue::Key key(event, digest_of(name));
    const auto* found = std::ranges::lower_bound(values_, key, {}, &EventValue::key);
    return found != values_.end() && found->key == key ? found->value : Floats();
}

} // namespace mote::detail
