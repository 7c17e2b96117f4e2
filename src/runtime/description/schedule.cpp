#include "runtime/description/schedule.hpp"

#include <mote/behaviours/detail/reference_rate.hpp>

#include <algorithm>
#include <set>

namespace mote::detail {

namespace {

/// Of a draw that is raised to `floor` where it falls below.
double mean_of(Range range, double floor) {
    const double low = std::min(range.min, range.max);
    const double high = std::max(range.min, range.max);
    if (high <= floor || low >= floor) {
        return std::max(floor, (low + high) / 2);
    }
    return floor + (high - floor) * (high - floor) / (2 * (high - low));
}

double population_of(const Emitter& emitter, double horizon) {
    const Schedule schedule(emitter);
    const double life = std::min(mean_of(emitter.time_to_live, emitter.shortest_life), horizon);
    if (!schedule.ends) {
        return schedule.rate * life;
    }
    const double cycles = schedule.repeats ? std::ceil(life / schedule.mean_cycle()) : 1;
    return schedule.bursts ? std::floor(schedule.rate) * cycles
                           : schedule.rate * std::min(life, schedule.mean_duration() * cycles);
}

} // namespace

// As in OGRE, a range's `max` alone says what kind of timer it is.
Schedule::Schedule(const Emitter& emitter)
    : rate(emitter.emission_rate), duration(emitter.duration), delay(emitter.repeat_delay),
      start_delay(emitter.start_delay), rate_over_distance(emitter.rate_over_distance),
      keyed(emitter.rate_keys.empty() ? nullptr : &emitter), bursts(duration.max < 0),
      ends(duration.max != 0), repeats(ends && delay.max != 0),
      copies_start_off(delay.min > 0 && duration.min != 0) {
    if (delay.max < 0) {
        delay = {1 / reference_rate}; // OGRE waits one frame
    }
}

double Schedule::factor_at(double time) const {
    if (keyed == nullptr) {
        return 1;
    }
    if (const double period = keyed->rate_keys.keys().back().time; keyed->rate_loop && period > 0) {
        time -= period * std::floor(time / period);
    }
    return std::max(0.0F, keyed->rate_keys.at(static_cast<float>(time), keyed->rate_interpolation));
}

double Schedule::mean_duration() const {
    return bursts ? 0 : mean_of(duration, 0);
}

double Schedule::mean_cycle() const {
    return mean_duration() + mean_of(delay, 0);
}

std::vector<EmitterRole> roles_of(std::span<const Emitter> emitters) {
    std::vector<EmitterRole> roles(emitters.size());
    for (std::size_t parent = 0; parent < emitters.size(); ++parent) {
        const std::string& wanted = emitters[parent].emit_emitter;
        for (std::size_t child = emitters.size(); !wanted.empty() && child-- > 0;) {
            if (emitters[child].name == wanted) {
                roles[child].is_prototype = true;
                roles[parent].target = child;
            }
        }
        roles[parent].is_dangling = !wanted.empty() && !roles[parent].target;
    }
    return roles;
}

std::size_t copies_per_prototype(const Description& description) {
    std::set<std::string_view> names;
    for (const Emitter& emitter : description.emitters) {
        if (!emitter.emit_emitter.empty()) {
            names.insert(emitter.emit_emitter);
        }
    }
    const auto quota = static_cast<std::size_t>(description.emit_emitter_quota);
    return names.empty() ? 0 : std::max<std::size_t>(1, quota / names.size());
}

double population(const Description& description, double horizon, bool count_copies) {
    const std::vector<EmitterRole> roles = roles_of(description.emitters);
    const double copies = count_copies ? static_cast<double>(copies_per_prototype(description)) : 0;
    double total = 0;
    for (std::size_t index = 0; index < roles.size(); ++index) {
        const Emitter& emitter = description.emitters[index];
        if (emitter.emit_emitter.empty()) {
            total += population_of(emitter, horizon) * (roles[index].is_prototype ? copies : 1);
        }
    }
    return total;
}

} // namespace mote::detail
