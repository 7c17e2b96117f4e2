#include "runtime/world/emission.hpp"

namespace mote::detail {

void Emission::plan(InstanceState& instance) {
    const CompiledSystem& system = instance.system();
    const std::size_t first = litters_.size();
    const std::span<Source> sources = instance.sources();
    for (std::uint32_t index = 0; index < sources.size(); ++index) {
        const std::size_t before = litters_.size();
        Source& source = sources[index];
        const Schedule& schedule = system.emitters[index].schedule;
        const auto fire = [&](const Births& births) { ask(instance, index, births, births.count); };
        if (!system.has_steady_rates ||
            !source.clock.run_steadily(schedule.rate * instance.root->emission_scale, instance.dt,
                                       instance.time, fire)) {
            run_clock(instance, index);
        }
        if (source.arrears != 0 && litters_.size() == before && source.clock.is_on()) {
            ask(instance, index, {1, instance.dt, 0}, 0);
        }
    }
    for (const Order& order : instance.orders) {
        ask(instance, order);
    }
    instance.orders.clear();
    if (system.most_copies != 0) {
        ask_carriers(instance);
    }
    grant_from(first, instance);
}

[[gnu::noinline]] void Emission::run_clock(InstanceState& instance, std::uint32_t emitter) {
    const CompiledSystem& system = instance.system();
    const float distance =
        system.minds_travel && instance.is_moving
            ? distance_of(instance, emitter, instance.previous_pose, instance.pose)
            : 0;
    tally_.skipped_time += instance.sources()[emitter].clock.run(
        system.emitters[emitter].schedule,
        interval_of(instance, emitter, instance.dt, instance.time, distance),
        [&](const Births& births) { ask(instance, emitter, births, births.count); });
}

void Emission::plan_carriers(InstanceState& instance) {
    const std::size_t first = litters_.size();
    ask_carriers(instance);
    grant_from(first, instance);
}

void Emission::plan(std::span<const Summons> summonses) {
    const std::size_t first = litters_.size();
    InstanceState& instance = *summonses.front().target;
    for (const Summons& summons : summonses) {
        ask(instance, summons.order);
        instance.offspring += summons.order.count;
    }
    grant_from(first, instance);
}

void Emission::ask(const Litter& litter) {
    if (!litters_.push_back(litter)) {
        rationing_.drop(*litter.instance, litter.asked);
    }
}

void Emission::ask(InstanceState& instance, std::uint32_t emitter, const Births& births,
                   std::uint64_t asked) {
    const std::uint32_t strand =
        instance.sources()[emitter].clock.stint() + instance.teleports * golden_ratio;
    ask({&instance, births, asked, emitter, 0, nullptr, strand});
}

void Emission::ask(InstanceState& instance, const Order& order) {
    if (!instance.system().emitters[order.emitter].role.is_dangling) {
        const Births births{order.count, std::max(instance.dt - order.time_left, 0.0), 0};
        ask({&instance, births, order.count, order.emitter, 0, &order, order.strand});
    }
}

void Emission::ask_carriers(InstanceState& instance) {
    const CompiledSystem& system = instance.system();
    const float scale = system.description.local_space ? 1 : instance.scale;
    for (std::uint32_t slot = 0; slot < instance.carriers.size(); ++slot) {
        Carrier& carrier = instance.carriers[slot];
        if (carrier.state != Carrier::State::due) {
            continue;
        }
        carrier.state = Carrier::State::done;
        const double flight = std::max(carrier.flight(instance.dt), 0.0);
        Interval span = interval_of(instance, carrier.pattern, instance.dt, instance.time, 0);
        // All the copies together get as many cycles as one emitter has in 256 frames.
        span.most_cycles = static_cast<int>(std::clamp<std::int64_t>(
            std::int64_t{256} * span.most_cycles / std::ssize(instance.carriers), 1,
            span.most_cycles));
        span.from = carrier.start;
        span.to = carrier.start + flight;
        if (system.minds_travel && flight > 0) {
            span.speed = minimum(length(carrier.to - carrier.from) / scale / flight, 1e10);
            carrier.speed = static_cast<float>(span.speed);
        }
        Clock& clock = carrier.source.clock;
        tally_.skipped_time +=
            clock.run(system.emitters[carrier.pattern].schedule, span, [&](const Births& births) {
                ask({&instance, births, births.count, carrier.pattern, slot + 1, nullptr,
                     clock.stint()});
            });
    }
}

void Emission::grant_from(std::size_t first, InstanceState& instance) {
    if (litters_.size() != first) {
        rationing_.grant(instance, litters().subspan(first));
    }
}

} // namespace mote::detail
