#include "gpu/simulation/events.hpp"

#include "gpu/simulation/traced_pose.hpp"
#include "runtime/events/event_log.hpp"
#include "runtime/events/offspring.hpp"

#include <mote/behaviours/detail/quaternion.hpp>

namespace mote::detail::gpu {

namespace {

using On = SubEmitter::On;

Vector held(const Vector& vector) {
    return clamp(vector, -largest_magnitude, largest_magnitude);
}

TracedImpact in_world(const SystemState& system, const TracedPose& pose, TracedImpact impact) {
    const Motion& motion = system.instance.motion;
    if (!system.description().local_space) {
        impact.arriving *= motion.scale;
        impact.leaving *= motion.scale;
        return impact;
    }
    const Axes to_world = basis_of(pose.rotation).scaled(pose.scale * motion.scale);
    const auto offset_at = [&](const Transform& at) {
        return basis_of(at.rotation)(impact.position * at.scale * motion.scale);
    };
    const Transform& before = motion.is_moving ? motion.previous_pose : motion.pose;
    const Vector travel =
        motion.pose.position - before.position + (offset_at(motion.pose) - offset_at(before));
    const Vector carried =
        held(travel / static_cast<float>(std::max(system.instance.timeline.dt, 1e-9)));
    const Vector sizes = absolute(pose.scale) / maximum(even_scale_of(pose.scale), 1e-30F);
    return {impact.order,
            impact.time_left,
            to_world(impact.position) + pose.position,
            normalise(pose.orientation()(impact.normal / clamp(sizes, 1e-6F, 1e6F))),
            to_world(impact.arriving) + carried,
            to_world(impact.leaving) + carried};
}

/// Calls `write(index)` if the list that a buffer's first word counts has room.
void append(const DeviceBuffer& list, std::size_t most, const auto& write) {
    const Bits index = list.add(Bits{}, literal(1));
    when(index < constant(most), [&] { write(index); });
}

void tell_host(const Job& job, const TracedParticle& particle, const TracedImpact& event) {
    const EventTargets& targets = job.events;
    append(targets.report, targets.most_events, [&](Bits index) {
        const Bits first =
            constant(targets.first_event_word) + index * constant(targets.event_words);
        targets.report.store(first,
                             EventRecord<Real>{job.compiled().index, particle.bits(column::id),
                                               constant(targets.step), event.order, event.time_left,
                                               event.position, event.normal, event.arriving});
        for (std::size_t number = 0; number < job.layout().attribute_numbers; ++number) {
            targets.report.store(first + literal(words_in<EventRecord<float>> + number),
                                 particle.number(job.layout().attributes + number * block_lanes));
        }
    });
}

/// Makes the record that the CPU would make of a sub-emitter's request.
class Offspring {
public:
    Offspring(const Job& job, const TracedParticle& parent, const SystemEdge& edge,
              const TracedPose& pose)
        : job_(job), parent_(parent), edge_(edge), rule_(job.system.rule_of(edge)), pose_(pose),
          receiver_(job.system.instance.systems[edge.target]),
          is_local_(receiver_.description().local_space),
          converts_(is_local_ && !job.system.description().local_space) {}

    /// Whether the event is to be given in the instance's own space.
    [[nodiscard]] bool stays_local() const { return is_local_ && !converts_; }

    [[nodiscard]] BirthRecord<Real> record_for(const TracedImpact& event) const {
        const SpawnRequest request{.is_from_sub_emitter = true};
        const auto count = static_cast<std::uint64_t>(rule_.count);
        auto record = constants_of<BirthRecord<Real>>(
            record_of({&receiver_, {count, 0, 0}, count, 0, 0, &request, 0}));
        record.first_time = event.time_left;
        if (edge_.is_in_cycle) {
            record.loops = parent_.bits(job_.layout().loops) + (edge_.closes_cycle ? 1U : 0U);
        }
        place(event, record);
        inherit_looks(record);
        if (rule_.inherit_direction) {
            turn_to_heading(event, record);
        }
        return record;
    }

    void store_attributes(const RecordList& list, Bits index) const {
        for (const AttributeColumn& wanted : receiver_.compiled().attributes) {
            const AttributeColumn* given = job_.compiled().find_attribute(wanted.digest);
            const bool is_given =
                rule_.inherit_attributes && given != nullptr && given->size == wanted.size;
            for (std::size_t number = 0; number < wanted.size; ++number) {
                list.store(list.attribute_word(index, wanted.first + number),
                           is_given ? parent_.number(job_.layout().attributes +
                                                     (given->first + number) * block_lanes)
                                    : Real(language::not_a_number));
            }
        }
    }

private:
    /// From the event's axes and units to the receiver's.
    [[nodiscard]] Vector converted(const Vector& vector) const {
        const Motion& motion = receiver_.instance.motion;
        return converts_ ? held(divided(basis_of(pose_.rotation).transposed(vector),
                                        Vector(motion.pose.scale * motion.scale)))
                         : vector;
    }

    void place(const TracedImpact& event, BirthRecord<Real>& record) const {
        const Vector position = held(event.position);
        const Vector velocity = converted(event.leaving * rule_.inherit_velocity);
        record.has_origin = literal(1);
        record.origin = converts_ ? converted(position - pose_.position) : position;
        record.velocity = held(is_local_ ? velocity : velocity / receiver_.instance.motion.scale);
        if (rule_.align_to_normal) {
            const Vector signs = is_local_ ? Vector(Vec3{1, 1, 1}) : signs_of(pose_.scale);
            const Vector up = normalise(converted(event.normal) * signs);
            record.has_axes = one_if(!is_zero(up));
            record.axes = axes_around(up, signs);
        }
    }

    void inherit_looks(BirthRecord<Real>& record) const {
        const Layout& layout = job_.layout();
        if (rule_.inherit_colour) {
            Channels<Real> colour = parent_.value_or(layout.colour, job_.compiled().colour);
            colour.a = 1.0F;
            record.factors.colour *= colour;
        }
        if (rule_.inherit_size) {
            const Vec2 usual = job_.system.description().particle_size;
            record.factors.size *= size_factor_of(parent_.value_or(layout.size, usual), usual);
        }
        if (rule_.inherit_rotation) {
            record.added_rotation = parent_.value_or(layout.rotation, 0.0F);
        }
        if (rule_.inherit_rotation && layout.mesh_rotation != 0) {
            const Vector4<Real> own = parent_.value_or(layout.mesh_rotation, Vec4{});
            const bool leaves_instance = job_.system.description().local_space && !is_local_;
            record.has_mesh_rotation = literal(1);
            record.mesh_rotation = leaves_instance ? composed(pose_.rotation, own)
                                   : converts_ ? composed(pose_.rotation * Vec4{-1, -1, -1, 1}, own)
                                               : own;
        }
    }

    void turn_to_heading(const TracedImpact& event, BirthRecord<Real>& record) const {
        const Truth has_axes = record.has_axes != Bits{};
        const Axes axes =
            select_axes(has_axes, record.axes, is_local_ ? Axes{} : pose_.orientation());
        const Vector aim = normalise(axes(receiver_.plan_of(0).settings->direction));
        const Vector leaving = normalise(event.leaving);
        const Vector heading =
            normalise(converted(select(is_zero(leaving), normalise(event.arriving), leaving)));
        const Axes turn = basis_of(rotation_between(aim, heading));
        const Truth turns = !is_zero(aim) && !is_zero(heading);
        record.axes = select_axes(turns, {turn(axes.x), turn(axes.y), turn(axes.z)}, axes);
        record.has_axes = one_if(has_axes || turns);
    }

    const Job& job_;
    const TracedParticle& parent_;
    const SystemEdge& edge_;
    const SubEmitter& rule_;
    const TracedPose& pose_;
    SystemState& receiver_;
    bool is_local_;
    bool converts_;
};

/// As `trigger_of`.
struct TracedTrigger {
    TracedTrigger(const Job& job, const TracedParticle& particle, Word edge_index, Bits hit_order)
        : edge(job.compiled().edges[edge_index]),
          key(stream_for(job.system, edge).key(particle.bits(column::id))),
          cause(hit_order | cause_of(job.system, edge_index)) {
        // The purpose differs among the particles, so its part in the draw goes into the key.
        const Bits own_key = key + (scramble(~cause + 1U) - scramble(1U));
        const SubEmitter& rule = job.system.rule_of(edge);
        fires = rule.count != 0 && BasicRandom<Real>(own_key, 0).unit() < rule.chance;
        if (edge.closes_cycle) {
            fires = fires && particle.bits(job.layout().loops) <
                                 static_cast<Word>(most_loops(job.system, edge));
        }
    }

    const SystemEdge& edge;
    Bits key;
    Bits cause;
    Truth fires = false;
};

} // namespace

TracedImpact no_impact(const TracedParticle& particle, Real time_left) {
    const Vector velocity = particle.vector(column::velocity);
    return {{}, time_left, particle.vector(column::position), {}, velocity, velocity};
}

void log_event(const Job& job, const TracedParticle& particle, On kind, TracedImpact local) {
    const SystemState& system = job.system;
    if ((system.watched & kind_bit(kind)) == 0) {
        return;
    }
    const Real pace = particle.value_or(job.layout().pace, 1.0F);
    local.time_left = clamp(local.time_left, 0.0F, static_cast<float>(system.instance.timeline.dt));
    local.arriving *= pace;
    local.leaving *= pace;
    const TracedPose pose(system.instance, local.time_left);
    const TracedImpact world = in_world(system, pose, local);
    if ((system.instance.reported & kind_bit(kind)) != 0) {
        tell_host(job, particle, world);
    }

    for (Word index = 0; index < job.compiled().edges.size(); ++index) {
        const SystemEdge& edge = job.compiled().edges[index];
        if (edge.rule.on != kind ||
            system.instance.systems[edge.target].compiled().emitters.front().role.is_dangling) {
            continue;
        }
        const TracedTrigger trigger(job, particle, index, local.order);
        const auto write = [&](Bits place) {
            const Offspring offspring(job, particle, edge, pose);
            BirthRecord<Real> record =
                offspring.record_for(offspring.stays_local() ? local : world);
            record.key = {constant(edge.target), particle.bits(column::id), trigger.cause};
            record.ribbon_id = trigger.key + trigger.cause;
            job.events.requests.store(job.events.requests.word_of(place), record);
            offspring.store_attributes(job.events.requests, place);
        };
        when(trigger.fires, [&] { append(job.events.requests, job.events.most_requests, write); });
    }
}

void queue_request_entries(Launcher& launcher, const RecordList& requests, std::size_t most,
                           const EntryList& entries, const DeviceBuffer& report) {
    // A few workgroups take turns, since there are mostly far fewer than there might be.
    constexpr std::size_t threads = std::size_t{8} * group_size;
    launcher.queue("requests", requests.size() != 0 ? threads : 0, [&] {
        Bits index = thread_index();
        const Bits listed = requests.load(Bits{});
        const Bits count = select(listed <= constant(most), listed, Bits{});
        when(index == Bits{}, [&] {
            entries.set_count(count);
            entries.store(literal(1), groups_for(maximum(count, literal(1))));
            report.add(literal(1), listed - count);
        });
        const auto list_one = [&] {
            entries.set(index, {requests.at(index).key, index});
            index += literal(threads);
        };
        repeat([&] { return index < count; }, list_one, index);
    });
}

} // namespace mote::detail::gpu
