#include "runtime/world/journal.hpp"

#include "runtime/world/survey.hpp"

namespace mote::detail {

namespace {

using On = SubEmitter::On;

Impact without_impact(const float* particle, float time_left) {
    const auto velocity = read_columns<Vec3>(particle + column::velocity);
    return {0,         0,        time_left, read_columns<Vec3>(particle + column::position),
            {0, 0, 0}, velocity, velocity};
}

/// With its time within the step, and the velocities at which the particle really moves.
Impact as_moving(const InstanceState& instance, const float* particle, Impact what) {
    const float pace = columns_or(particle, instance.system().layout.pace, 1.0F);
    what.time_left = clamp(what.time_left, 0.0F, static_cast<float>(instance.dt));
    what.arriving *= pace;
    what.leaving *= pace;
    return what;
}

Impact in_world(const InstanceState& instance, Impact what) {
    const Transform pose = instance.pose_before_end(what.time_left);
    const Placement placement = placement_of(instance, pose);
    what.arriving = world_velocity(instance, placement, what.arriving);
    what.leaving = world_velocity(instance, placement, what.leaving);
    if (instance.system().description.local_space) {
        const Vec3 carried = clamp(instance.travel_of(what.position) /
                                       static_cast<float>(std::max(instance.dt, 1e-9)),
                                   -largest_magnitude, largest_magnitude);
        what.arriving += carried;
        what.leaving += carried;
        what.position = placement.basis(what.position) + placement.origin;
        // An axis that is scaled to nothing counts as very thin, so that the normal stays a
        // direction.
        const Vec3 sizes = absolute(pose.scale) / maximum(even_scale_of(pose.scale), 1e-30F);
        what.normal = normalise(orientation_of(pose)(what.normal / clamp(sizes, 1e-6F, 1e6F)));
    }
    return what;
}

InstanceState* system_at(InstanceState& instance, std::size_t index) {
    InstanceState* found = instance.root;
    for (; index > 0; --index) {
        found = found->next;
    }
    return found;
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

void Journal::note_birth(InstanceState& instance, const float* particle, float time_left) {
    note(instance, particle, On::birth, without_impact(particle, time_left));
}

void Journal::note_death(InstanceState& instance, const float* particle) {
    note(instance, particle, On::death,
         without_impact(particle, particle[column::age] - particle[column::lifespan]));
}

void Journal::note_impact(InstanceState& instance, const float* particle, const Impact& impact) {
    note(instance, particle, On::collision, impact);
}

void Journal::note(InstanceState& instance, const float* particle, On kind, const Impact& own) {
    if ((instance.watched & kind_bit(kind)) == 0) {
        return;
    }
    const CompiledSystem& system = instance.system();
    const Impact local = as_moving(instance, particle, own);
    const Impact what = in_world(instance, local);
    const auto id = std::bit_cast<std::uint32_t>(particle[column::id]);
    if (tells_host && (instance.reported & kind_bit(kind)) != 0) {
        const Event event{
            instance.handle, system.index, id,           instance.time - what.time_left,
            what.position,   what.normal,  what.arriving};
        lost += reports.push_back({event, kind == On::death, what.order}) ? 0U : 1U;
    }

    const auto loops =
        std::bit_cast<std::uint32_t>(columns_or(particle, system.layout.loops, 0.0F));
    for (std::uint32_t index = 0; index < system.links.size(); ++index) {
        const auto& [rule, target, is_in_cycle, closes_cycle] = system.links[index];
        if (rule.on != kind || rule.count == 0 ||
            (closes_cycle && std::cmp_greater_equal(loops, rule.loops))) {
            continue;
        }
        // A particle is born and dies once, but may collide in any step.
        const std::uint32_t key =
            Stream(instance.seed, kind == On::collision ? instance.steps : 0).key(id);
        const std::uint32_t cause = system.index << 24U | index << 4U | what.order;
        if (Random(key, ~cause).unit() >= rule.chance) {
            continue;
        }
        Rgba colour = rule.inherit_colour
                          ? columns_or(particle, system.layout.colour, system.colour)
                          : Rgba{1, 1, 1, 1};
        colour.a = 1;
        InstanceState* receiver = system_at(instance, target);
        const bool stays_local =
            system.description.local_space && receiver->system().description.local_space;
        const Impact& origin = stays_local ? local : what;
        const Order order{static_cast<std::uint32_t>(rule.count),
                          0,
                          what.time_left,
                          true,
                          clamp(origin.position, -largest_magnitude, largest_magnitude),
                          rule.align_to_normal ? origin.normal : Vec3{0, 0, 0},
                          origin.leaving * rule.inherit_velocity,
                          colour,
                          closes_cycle  ? loops + 1
                          : is_in_cycle ? loops
                                        : 0,
                          key + cause,
                          stays_local};
        const std::array rank{static_cast<std::uint32_t>(target), instance.handle.slot, id, cause};
        lost += summonses.push_back({order, receiver, rank}) ? 0U : 1U;
    }
}

void Journal::absorb(Journal& other) {
    lost += &other != this ? move_all(other.summonses, summonses) : 0;
}

std::uint64_t EventLists::take_from(Journal& journal) {
    return std::exchange(journal.lost, 0) + move_all(journal.reports, reports_);
}

std::uint64_t EventLists::publish() {
    std::ranges::sort(reports_, {}, [](const Report& report) {
        const Event& event = report.event;
        return std::tuple(event.instance.slot, event.system, event.time, event.id, report.order);
    });
    std::uint64_t lost = 0;
    for (const Report& report : reports_) {
        lost += (report.is_death ? deaths : collisions).push_back(report.event) ? 0U : 1U;
    }
    reports_.clear();
    return lost;
}

} // namespace mote::detail
