#include "gpu/simulation/advance.hpp"
#include "gpu/simulation/shaders.hpp"
#include "runtime/kernels/move_kernel.hpp"

namespace mote::detail::gpu {

namespace {

// Shared memory has a bit for each particle that leaves the page, and then their number.
constexpr Word mask_words = group_size / 32;
static_assert(mask_words < shared_extremes_word);

/// Returns whether it keeps its slot.
Truth step_particle(const Job& job, const TracedParticle& before, Bits slot) {
    const SystemState& system = job.system;
    const Layout& layout = job.layout();
    const Real dt = static_cast<float>(system.instance.timeline.dt);
    TracedParticle particle = before;
    std::size_t previous = layout.previous;
    for (const std::size_t column : job.compiled().extrapolated) {
        particle.set(std::exchange(previous, previous + block_lanes), before.number(column));
    }
    particle.set(column::age, layout.age_error != 0
                                  ? aged_exactly(particle.data(), layout.age_error, dt)
                                  : before.number(column::age) + dt);

    const Stream stream(system.seed, system.instance.timeline.steps);
    advance(job, Stages(job), particle, dt, stream.key(before.bits(column::id)));
    const Truth stays =
        finish_step(job, particle, slot, before.vector(column::position), dt, false);
    // One that leaves writes nothing, because another thread is about to fill its slot.
    when(stays, [&] { job.store.store(slot, particle, &before); });
    return stays;
}

/// The lane of the page's leaver that has `rank` leavers before it.
Bits nth_leaver(Bits rank) {
    Bits word{};
    repeat([&] { return bit_count(shared.load(word)) <= rank; },
           [&] {
               rank -= bit_count(shared.load(word));
               word += literal(1);
           },
           word, rank);
    Bits mask = shared.load(word);
    for_range({}, rank, [&](Bits /*earlier*/) { mask = mask & (mask - literal(1)); }, mask);
    return (word << 5) + lowest_bit(mask);
}

Bits leavers_after(Bits lane) {
    Bits count = bit_count(shared.load(lane >> 5) >> (lane & literal(31)));
    for_range((lane >> 5) + literal(1), literal(mask_words),
              [&](Bits word) { count += bit_count(shared.load(word)); }, count);
    return count;
}

void step_page(const Job& job) {
    const Bits slot = thread_index();
    const Bits lane = lane_of(slot);
    const Bits count = job.store.count_in(group_of(slot));
    when(lane <= literal(mask_words), [&] { shared.store(lane, Bits{}); });
    // The page's extremes start from those of the pages so far, so that most pages raise none.
    const Truth keeps_extreme = lane < literal(words_in<Extremes<float>>);
    const Bits own_extreme = lane + literal(shared_extremes_word);
    const Bits common_extreme = lane + literal(ParticleStore::extremes_word);
    Bits known{};
    const auto fetch_extreme = [&] {
        known = job.store.state.load(common_extreme);
        shared.store(own_extreme, known);
    };
    when(keeps_extreme, fetch_extreme, known);
    barrier();

    Truth stays = false;
    const auto play = [&] {
        const TracedParticle particle = job.store.load(slot);
        const Truth was_dead = particle.is_dead();
        when(!was_dead, [&] { stays = step_particle(job, particle, slot); }, stays);
        if (job.compiled().keeps_detached_trails()) {
            when(was_dead, [&] { stays = step_detached_trail(job, particle, slot); }, stays);
        }
        when(!stays, [&] {
            shared.set_bits(lane >> 5, literal(1) << (lane & literal(31)));
            shared.add(literal(mask_words), literal(1));
        });
    };
    when(lane < count, play, stays);
    barrier();

    when(keeps_extreme && shared.load(own_extreme) != known,
         [&] { job.store.state.raise(common_extreme, shared.load(own_extreme)); });

    // The last particle that stays fills the first gap, and so on.
    const Bits left = count - shared.load(literal(mask_words));
    when(stays && lane >= left, [&] {
        const Bits gap = nth_leaver(count - literal(1) - lane - leavers_after(lane));
        job.store.copy(slot, slot - lane + gap);
    });
    when(lane == Bits{} && left != count,
         [&] { job.store.state.store(job.store.count_word(group_of(slot)), left); });
}

} // namespace

void queue_step(const Job& job) {
    const std::size_t words = job.launcher.queue(
        "step", job.store.slot_threads(), [&] { step_page(job); }, &job.store.particles);
    job.launcher.context.statistics.step_bytes = words * sizeof(Word);
}

void queue_shift(Launcher& launcher, const SystemState& system, const ParticleStore& store,
                 Vec3 by) {
    const Layout& layout = system.layout();
    const auto shift = [&](Bits slot) {
        const TracedParticle before = store.load(slot);
        TracedParticle particle = before;
        particle.set(column::position, before.vector(column::position) + by);
        if (layout.previous != 0 && system.compiled().code_sets_position) {
            particle.set(layout.previous, before.vector(layout.previous) + by);
        }
        store.store(slot, particle, &before);
        for_range({}, constant(layout.trail_points), [&](Bits point) {
            store.set_trail_point(slot, point, store.trail_point(slot, point) + by);
        });
    };
    launcher.queue("shift", store.slot_threads(), [&] { store.for_occupied(shift); });
}

} // namespace mote::detail::gpu
