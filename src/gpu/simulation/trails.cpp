#include "gpu/simulation/trails.hpp"

namespace mote::detail::gpu {

void sample_trail(const Job& job, Bits slot, const Vector& start, const Vector& end, Real dt,
                  bool is_newborn) {
    const SystemState& system = job.system;
    const ParticleStore& store = job.store;
    const Bits points = constant(job.layout().trail_points);
    const Bits latest =
        constant(static_cast<std::size_t>(system.trail_sample) % job.layout().trail_points);
    const Bits due = system.trail_samples_due;
    if (is_newborn) {
        for_range({}, points, [&](Bits point) { store.set_trail_point(slot, point, start); });
    }

    Vector from = start;
    if (const auto wrapper = job.compiled().wrapper) {
        // When a particle has wrapped round, its trail goes with it.
        const Vector size = system.traits_of(*wrapper).wrap_size.value_or(Vec3{0, 0, 0}) *
                            (system.description().local_space ? 1 : system.instance.motion.scale);
        const Vector moved = end - select(due != Bits{}, start, store.trail_point(slot, latest));
        const Vector jump = assemble<Vec3>([&](auto i) {
            const Real width = component<i>(size);
            return select(width > 0.0F, width * round_down(component<i>(moved) / width + 0.5F),
                          0.0F);
        });
        when(!is_zero(jump), [&] {
            for_range({}, points, [&](Bits point) {
                store.set_trail_point(slot, point, store.trail_point(slot, point) + jump);
            });
        });
        from += jump;
    }

    const double interval = job.compiled().trail_interval();
    const auto since_latest = static_cast<float>(
        system.instance.timeline.time - static_cast<double>(system.trail_sample) * interval);
    for_range({}, due, [&](Bits later) {
        const Real ago = since_latest + to_float(later) * static_cast<float>(interval);
        const Real share = select(dt > ago, minimum(1.0F - ago / dt, 1.0F), 0.0F);
        store.set_trail_point(slot, ring_place(latest, later, points), mix(from, end, share));
    });
}

void include_trail(const Job& job, Bits slot, ExtentOf<Real>& extent) {
    const auto include = [&](Bits point) {
        const Vector position = job.store.trail_point(slot, point);
        extent.negated_low = maximum(-position, extent.negated_low);
        extent.high = maximum(position, extent.high);
    };
    for_range({}, constant(job.layout().trail_points), include, extent.negated_low, extent.high);
}

} // namespace mote::detail::gpu
