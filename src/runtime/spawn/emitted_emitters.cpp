#include "runtime/spawn/emitted_emitters.hpp"

namespace mote::detail {

/// Few particles carry an emitter, so it looks at a block's slots all at once.
void follow_emitted_emitters(SystemState& system, const Page& page) {
    const Layout& layout = system.layout();
    for (std::size_t first = 0; first < page.count; first += block_lanes) {
        const float* block = layout.particle(page.data, first);
        std::array<std::uint64_t, block_lanes / 2> pairs{};
        std::memcpy(pairs.data(), block + layout.emitter_slot, sizeof pairs);
        const bool has_any = (pairs[0] | pairs[1] | pairs[2] | pairs[3]) != 0;
        for (std::size_t lane = 0; has_any && lane < std::min(page.count - first, block_lanes);
             ++lane) {
            follow_emitted_emitter(system, block + lane);
        }
    }
}

void follow_emitted_emitter(SystemState& system, const float* particle) {
    const auto slot = std::bit_cast<std::uint32_t>(particle[system.layout().emitter_slot]);
    if (slot != 0) {
        EmittedEmitter& emitter = system.emitted_emitters[slot - 1];
        emitter.to = read_columns<Vec3>(particle + column::position);
        emitter.life_left = particle[column::lifespan] - particle[column::age];
        emitter.status = EmittedEmitter::Status::due;
        if (!is_alive(particle)) {
            assert(system.emitters[emitter.prototype].copies > 0);
            emitter.life_left = minimum(emitter.life_left, 0.0F);
            --system.emitters[emitter.prototype].copies;
        }
    }
}

Interval emitted_interval(const SystemState& system, EmittedEmitter& emitter) {
    const Timeline& timeline = system.instance.timeline;
    const double flight = std::max(emitter.flight(timeline.dt), 0.0);
    Interval span = interval_of(system, emitter.prototype, timeline.dt, timeline.time, 0);
    // All the copies together get as many cycles as one emitter has in 256 frames.
    span.most_cycles = static_cast<int>(std::clamp<std::int64_t>(
        std::int64_t{256} * span.most_cycles / std::ssize(system.emitted_emitters), 1,
        span.most_cycles));
    span.from = emitter.start;
    span.to = emitter.start + flight;
    if (system.compiled().depends_on_travel && flight > 0) {
        const float scale = system.description().local_space ? 1 : system.instance.motion.scale;
        span.speed = minimum(length(emitter.to - emitter.from) / scale / flight, 1e10);
        emitter.speed = static_cast<float>(span.speed);
    }
    return span;
}

void attach_emitter(SystemState& system, std::size_t prototype, float* particle, std::uint32_t key,
                    float time_left, std::size_t& slot) {
    Buffer<EmittedEmitter>& all = system.emitted_emitters;
    while (slot < all.size() && all[slot].status != EmittedEmitter::Status::vacant) {
        ++slot;
    }
    all.truncate(std::max(all.size(), slot + 1));
    const Schedule& schedule = system.plan_of(prototype).schedule;
    const EmitterClock clock = system.compiled().emitters[prototype].role.is_dangling
                                   ? EmitterClock()
                                   : EmitterClock(schedule, key, !schedule.copies_start_off, 0);
    const auto position = read_columns<Vec3>(particle + column::position);
    all[slot] = {
        .state = {clock},
        .from = position,
        .to = position,
        .start = std::max(0.0, system.instance.timeline.dt - time_left),
        .prototype = static_cast<std::uint32_t>(prototype),
        .loops = std::bit_cast<std::uint32_t>(columns_or(particle, system.layout().loops, 0.0F)),
        .status = EmittedEmitter::Status::done};
    particle[system.layout().emitter_slot] =
        std::bit_cast<float>(static_cast<std::uint32_t>(slot + 1));
    ++system.emitters[prototype].copies;
}

void place_emitted_emitter(SystemState& system, const float* particle) {
    if (const auto slot = std::bit_cast<std::uint32_t>(particle[system.layout().emitter_slot]);
        slot != 0) {
        system.emitted_emitters[slot - 1].from = read_columns<Vec3>(particle + column::position);
    }
}

void end_emitted_emitters_step(SystemState& system) {
    using enum EmittedEmitter::Status;
    for (EmittedEmitter& emitter : system.emitted_emitters) {
        emitter.from = emitter.to;
        emitter.start = 0;
        emitter.status = emitter.life_left > 0 ? done : vacant;
    }
}

} // namespace mote::detail
