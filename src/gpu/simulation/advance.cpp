#include "gpu/simulation/advance.hpp"

#include "gpu/simulation/events.hpp"
#include "gpu/simulation/obstacles.hpp"
#include "gpu/simulation/trails.hpp"
#include "runtime/collision/uneven_scale.hpp"
#include "runtime/events/event_log.hpp"
#include "runtime/instance/effect_group.hpp"
#include "runtime/instance/extrapolation.hpp"
#include "runtime/instance/spaces.hpp"
#include "runtime/kernels/collision_kernel.hpp"

namespace mote::detail::gpu {

namespace {

void sweep_evenly(const Job& job, const ReadyStage& constraint, const Path<Real>& path,
                  Hit<Real>& hit) {
    job.launcher.tables.may_change = constraint.may_change;
    const Settings settings(!constraint.may_change);
    if (constraint.compiled.traits.is_scene_collider) {
        const auto& collider = *static_cast<const PreparedSceneCollider*>(constraint.stage.state);
        sweep_obstacles(job, collider, path, hit);
        if (const SceneDepth& depth = job.launcher.context.depth; collider.depth_thickness > 0) {
            const Settings varying(false);
            when(depth.texture != 0, [&] { sweep_depth(depth, collider, path, hit); }, hit);
        }
        return;
    }
    const StageTracers& tracers = *tracers_of(constraint.compiled);
    Path<Real> rough = path;
    rough.kick = {};
    when(
        tracers.may_hit(constraint.stage, rough),
        [&] { tracers.sweep(constraint.stage, path, hit); }, hit);
}

/// As `uneven_scale_kernels`.
void sweep(const Job& job, const ReadyStage& constraint, const Path<Real>& path, Hit<Real>& hit) {
    if (!constraint.compiled.traits.is_in_other_space ||
        surroundings_of(job.system).other_space.stretch == no_stretch) {
        return sweep_evenly(job, constraint, path, hit);
    }
    Path<Real> even = path;
    const Vector stretch = std::exchange(even.surroundings.other_space.stretch, Vector(no_stretch));
    even.start = stretched(path.start, stretch);
    even.velocity = stretched(path.velocity, stretch);
    even.kick = stretched(path.kick, stretch);
    even.touches = stretched(path.touches, stretch);
    Hit<Real> own;
    sweep_evenly(job, constraint, even, own);
    own = unstretched(own, path, stretch);
    hit.offer(!is_zero(own.normal) || own.kills != 0.0F, own);
}

/// As `CollisionKernel`. It leaves the path as what is left after its hits.
void take_hits(const Job& job, const Stages& stages, TracedParticle& particle, Path<Real>& path) {
    const std::vector<ReadyStage> constraints = stages.constraints();
    if (constraints.empty()) {
        return;
    }
    const StepSurroundings<Real> around = stages.surroundings();
    path.surroundings = static_cast<const Surroundings<Real>&>(around);
    path.surroundings.scene = &job.system.bound.scene;
    const Real overdue = time_dead<Real>(particle.data());
    end_early(path.surroundings, overdue * around.slowness);
    Real lifespan = particle.number(column::lifespan);
    Bits round = literal(1);
    Truth goes_on = true;

    const auto take = [&](const Hit<Real>& hit) {
        const Truth dies = hit.kills > 0.0F;
        const Real time_left = path.seconds * (1.0F - hit.fraction) + overdue;
        when(is_impact(path, hit), [&] {
            log_event(job, particle, SubEmitter::On::collision,
                      {round, time_left, hit.position, hit.normal, path.velocity, hit.velocity});
        });
        lifespan = select(dies, particle.number(column::age) - time_left, lifespan);
        const Settings settings;
        path = after_hit(path, hit, path.is_last_round);
    };
    const auto with_state = [&](const auto& control) {
        control(path.start, path.velocity, path.time, path.seconds, path.kick, path.touches,
                lifespan);
    };
    const auto play_round = [&] {
        path.is_last_round = round == literal(most_hits);
        Path<Real> seen = path;
        seen.seconds *= around.slowness;
        Hit<Real> hit;
        for (const ReadyStage& constraint : constraints) {
            sweep(job, constraint, seen, hit);
        }
        goes_on = hit.found() && hit.kills == 0.0F && !path.is_last_round;
        with_state([&](auto&... state) { when(hit.found(), [&] { take(hit); }, state...); });
        round += literal(1);
    };
    with_state([&](auto&... state) {
        repeat([&] { return goes_on; }, play_round, goes_on, round, state...);
    });
    particle.set(column::lifespan, lifespan);
}

void raise_extremes(const TracedMemory& memory, std::size_t first_word,
                    const Extremes<Real>& extremes) {
    const auto numbers = std::bit_cast<std::array<Real, words_in<Extremes<float>>>>(extremes);
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        if (numbers[index].value() != Real{}.value()) {
            const Bits word = literal(first_word + index);
            const Bits key = order_key(numbers[index]);
            // After the first few workgroups, hardly any thread needs the slow atomic operation.
            when(memory.load(word) < key, [&] { memory.raise(word, key); });
        }
    }
}

/// The numbers that the system has no use for are left as zeros.
Extremes<Real> extremes_of(const Job& job, const TracedParticle& particle, Bits slot,
                           Truth is_alive) {
    const Layout& layout = job.layout();
    const auto drawn_as = [&](const TracedParticle& one) {
        const Vector position = one.vector(column::position);
        Extremes<Real> own{{-position, position, {}}, {}, {}};
        if (layout.size != 0) {
            own.extent.size = absolute(one.value_or(layout.size, Vec2{}));
        }
        if (layout.mesh_scale != 0) {
            const Vector scale = one.vector(layout.mesh_scale);
            own.mesh_scale = maximum(maximum(scale.x, scale.y), scale.z);
        }
        return own;
    };
    Extremes<Real> extremes = drawn_as(particle);
    // Until the next fixed step, it may be drawn anywhere on the way there.
    if (const Extrapolation ahead(job.system, job.system.instance.group.effect.interval);
        ahead.seconds() > 0) {
        TracedParticle later = particle;
        ahead.apply<Real>(later.data());
        using Numbers = std::array<Real, words_in<Extremes<float>>>;
        auto numbers = std::bit_cast<Numbers>(extremes);
        std::ranges::transform(
            numbers, std::bit_cast<Numbers>(drawn_as(later)), numbers.begin(),
            [](Real a, Real b) { return a.value() == b.value() ? a : maximum(a, b); });
        extremes = std::bit_cast<Extremes<Real>>(numbers);
    }
    if (job.system.description().billboard.stretch > 0) {
        const Vector moving =
            particle.vector(column::velocity) * particle.value_or(layout.pace, 1.0F);
        extremes.speed = select(is_alive, length(moving), 0.0F);
    }
    if (layout.trail != 0) {
        include_trail(job, slot, extremes.extent);
    }
    return extremes;
}

} // namespace

void advance(const Job& job, const Stages& stages, TracedParticle& particle, Real dt, Bits key) {
    const SystemState& system = job.system;
    const Vector first_velocity = particle.vector(column::velocity);
    stages.run_affectors(particle, dt, key);

    Path<Real> path{particle.vector(column::position), particle.vector(column::velocity),
                    system.description().local_space ? dt : dt * system.instance.motion.scale, dt};
    if (job.layout().pace != 0) {
        path.time *= particle.number(job.layout().pace);
    }
    const bool is_watched = needs_watching(job.layout(), system.watched);
    if (is_watched) {
        path.time *= share_alive(particle.data(), dt);
        path.seconds = maximum(dt - time_dead<Real>(particle.data()), 0.0F);
    }
    if (is_watched || job.compiled().needs_kick) {
        path.kick = path.velocity - first_velocity;
    }
    take_hits(job, stages, particle, path);
    particle.set(column::position, path.end());
    particle.set(column::velocity, path.velocity);
}

Truth finish_step(const Job& job, TracedParticle& particle, Bits slot, const Vector& start, Real dt,
                  bool is_newborn) {
    const Layout& layout = job.layout();
    const Truth is_dead = particle.is_dead();
    when(is_dead, [&] {
        job.store.state.add(ParticleStore::word_of(&StateHeader::live), literal(~Word{0}));
        log_event(
            job, particle, SubEmitter::On::death,
            no_impact(particle, particle.number(column::age) - particle.number(column::lifespan)));
    });
    const bool detaches = job.compiled().keeps_detached_trails();
    if (detaches) {
        particle.set(column::velocity,
                     select(is_dead, Vector{}, particle.vector(column::velocity)));
        for (std::size_t index = 0; index < job.compiled().extrapolated.size(); ++index) {
            const std::size_t previous = layout.previous + index * block_lanes;
            particle.set(previous,
                         select(is_dead, language::not_a_number, particle.number(previous)));
        }
    }
    const Truth is_drawn = detaches ? Truth(true) : !is_dead;
    when(is_drawn, [&] {
        if (layout.trail != 0) {
            sample_trail(job, slot, start, particle.vector(column::position), dt, is_newborn);
        }
        const Extremes<Real> extremes = extremes_of(job, particle, slot, !is_dead);
        if (is_newborn) {
            raise_extremes(job.store.state, ParticleStore::extremes_word, extremes);
        } else {
            raise_extremes(shared, shared_extremes_word, extremes);
        }
    });
    return is_drawn;
}

Truth step_detached_trail(const Job& job, const TracedParticle& particle, Bits slot) {
    const Real before = particle.number(column::age);
    const Real dt = static_cast<float>(job.system.instance.timeline.dt);
    // A very old particle's age must still move on.
    const Real age = maximum(before + dt, before * (1 + 0x1p-23F));
    const Truth shows =
        age - particle.number(column::lifespan) < job.system.description().trail.time;
    when(shows, [&] {
        TracedParticle older = particle;
        older.set(column::age, age);
        job.store.store(slot, older, &particle);
        const Vector position = particle.vector(column::position);
        sample_trail(job, slot, position, position, dt, false);
        raise_extremes(shared, shared_extremes_word, extremes_of(job, particle, slot, false));
    });
    return shows;
}

} // namespace mote::detail::gpu
