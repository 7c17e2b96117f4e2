#include "runtime/world/budget.hpp"

#include "runtime/world/attention.hpp"
#include "runtime/world/emission.hpp"

namespace mote::detail {

namespace {

/// Keeps sums of claims far from overflowing.
constexpr std::uint64_t largest_claim = 1U << 31U;

/// The steps that an instance will play in an update.
struct Steps {
    /// The update's length, in the instance's seconds.
    double update = 0;
    int count = 1;
    double length = update;

    [[nodiscard]] double total() const { return count * length; }
};

Steps steps_of(const InstanceState& root, double dt) {
    Steps steps{dt * (root.is_paused ? 0 : root.time_scale)};
    if (const double interval = root.pool->effect.interval; interval > 0 && steps.update > 0) {
        const double due = (root.unplayed + steps.update) / interval + 1.0 / 64;
        steps.count = static_cast<int>(std::min<double>(due, root.system().most_steps));
        steps.length = interval;
    }
    return steps;
}

float foreseen_distance(const InstanceState& instance, std::size_t emitter, const Steps& steps) {
    const InstanceState& root = *instance.root;
    if (!instance.system().minds_travel || !root.is_moving) {
        return 0;
    }
    float distance = 0;
    Transform from = root.pose;
    for (int step = 1; step <= steps.count; ++step) {
        const double time_left = root.unplayed + steps.update - step * steps.length;
        const Transform to = root.target_before_end(time_left, steps.update);
        distance += distance_of(instance, emitter, std::exchange(from, to), to);
    }
    return distance;
}

/// What the emitters that exist now will ask for, from a trial run of their clocks.
std::uint64_t foreseen_births(InstanceState& instance, const Steps& steps) {
    const double dt = steps.total();
    std::uint64_t total = 0;
    const auto try_out = [&](Clock clock, std::size_t emitter, float distance) {
        clock.run(instance.system().emitters[emitter].schedule,
                  interval_of(instance, emitter, dt, instance.time + dt, distance),
                  [&](const Births& births) { total += std::min(births.count, largest_claim); });
    };
    for (std::size_t index = 0; index < instance.sources().size(); ++index) {
        try_out(instance.sources()[index].clock, index, foreseen_distance(instance, index, steps));
    }
    for (const Carrier& carrier : instance.carriers) {
        if (carrier.state != Carrier::State::vacant) {
            try_out(carrier.source.clock, carrier.pattern, carrier.speed * static_cast<float>(dt));
        }
    }
    for (const Order& order : instance.orders) {
        total += order.count;
    }
    return total;
}

/// How many of a system's particles reach the end of their lives within `dt`.
std::uint64_t foreseen_deaths(const InstanceState& instance, double dt) {
    const auto horizon = static_cast<float>(dt * (1 + 1e-3));
    std::uint64_t count = 0;
    instance.pages.for_each(instance.system().layout, [&](const float* particle) {
        count += particle[column::age] + horizon >= particle[column::lifespan] ? 1U : 0U;
    });
    return count;
}

/// What sub-emitters will ask of a system: as much as deaths of old age foretell, or as last time.
std::uint64_t foreseen_offspring(InstanceState& target, double dt) {
    std::uint64_t total = 0;
    for_systems(*target.root, [&](const InstanceState& parent) {
        for (const Link& link : parent.system().links) {
            if (link.target == target.system().index && link.rule.on == SubEmitter::On::death) {
                total += foreseen_deaths(parent, dt) * static_cast<std::uint64_t>(link.rule.count);
            }
        }
    });
    return std::max(total, std::exchange(target.offspring, 0));
}

/// Births that the system's quota would refuse anyway claim nothing.
std::uint64_t within_quota(const InstanceState& instance, std::uint64_t births, double dt) {
    const CompiledSystem& system = instance.system();
    const std::uint64_t quota =
        static_cast<std::uint64_t>(system.description.quota) + system.most_copies;
    if (instance.live + births <= quota) {
        return births;
    }
    double turnovers = 1;
    for (const CompiledEmitter& emitter : system.emitters) {
        turnovers = std::max(dt / emitter.longest_life, turnovers);
    }
    const auto room = static_cast<double>(quota - instance.live + foreseen_deaths(instance, dt));
    return static_cast<std::uint64_t>(
        std::min(static_cast<double>(births), std::ceil(room * std::min(turnovers, 1e6))));
}

std::uint64_t wanted_by(InstanceState& root, std::span<const Viewpoint> viewers, double dt) {
    const Steps steps = steps_of(root, dt);
    if (steps.total() == 0 || !(viewers.empty() || attend(root, viewers, 0))) {
        return 0;
    }
    std::uint64_t total = 0;
    for_systems(root, [&](InstanceState& instance) {
        const std::uint64_t births =
            foreseen_births(instance, steps) + foreseen_offspring(instance, steps.total());
        total += within_quota(instance, std::min(births, largest_claim), steps.total());
    });
    return total;
}

/// The claims that have the first one's priority.
std::span<Claim> first_class_of(std::span<Claim> claims) {
    const auto is_lower = [&](const Claim& claim) { return claim.priority < claims[0].priority; };
    return {claims.begin(), std::ranges::find_if(claims, is_lower)};
}

/// Shares room that no one claims among the instances above a priority. It is for what no forecast
/// sees, which is mostly offspring.
void share_spare(std::span<Pool* const> pools, std::optional<int> above, std::uint64_t spare) {
    const auto for_instances = [&](const auto& visit) {
        for (const Pool* pool : pools) {
            for (InstanceState* root : pool->active) {
                if (root->priority > above) {
                    visit(*root, pool->effect.has_offspring);
                }
            }
        }
    };
    std::uint64_t instances = 0;
    std::uint64_t with_offspring = 0;
    for_instances([&](const InstanceState& /*root*/, bool has_offspring) {
        ++instances;
        with_offspring += has_offspring ? 1 : 0;
    });
    const std::uint64_t for_offspring = with_offspring != 0 ? spare / 8 * 7 : 0;
    for_instances([&](InstanceState& root, bool has_offspring) {
        const std::uint64_t extra = (spare - for_offspring) / instances +
                                    (has_offspring ? for_offspring / with_offspring : 0);
        root.allowance += std::min(extra, largest_claim);
    });
}

} // namespace

std::optional<int> allot_births(std::span<Pool* const> pools, std::span<const Viewpoint> viewers,
                                std::uint64_t room, double dt, Buffer<Claim>& claims) {
    claims.clear();
    for (const Pool* pool : pools) {
        for (InstanceState* root : pool->active) {
            root->allowance = wanted_by(*root, viewers, dt);
            if (root->allowance != 0) {
                claims.push_reserved({&root->allowance, &root->budget_credit, root->handle.slot,
                                      static_cast<double>(root->allowance), root->priority});
            }
        }
    }
    std::optional<int> first_short;
    if (const std::uint64_t total = total_of(claims); total <= room) {
        room -= total;
    } else {
        std::ranges::sort(claims, {}, [](const Claim& claim) {
            return std::pair(-std::int64_t{claim.priority}, claim.order);
        });
        std::span<Claim> rest = claims;
        for (auto equals = first_class_of(rest); total_of(equals) <= room;
             equals = first_class_of(rest)) {
            room -= total_of(equals);
            rest = rest.subspan(equals.size());
        }
        first_short = rest.front().priority;
    }
    share_spare(pools, first_short, room);
    return first_short;
}

void allot_rest(std::span<Claim> claims, int priority, std::uint64_t room) {
    while (!claims.empty()) {
        const std::span<Claim> equals = first_class_of(claims);
        room -= equals.front().priority <= priority ? share_out(equals, room) : 0;
        claims = claims.subspan(equals.size());
    }
}

} // namespace mote::detail
