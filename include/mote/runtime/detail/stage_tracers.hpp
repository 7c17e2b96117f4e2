// Turns a behaviour into the functions that trace it for a GPU.
#pragma once

#include <mote/runtime/detail/stage.hpp>
#include <mote/runtime/detail/traced.hpp>

namespace mote::detail {

/// The first lane of each of these rows holds a traced number.
struct TracedTile {
    float* block;
    const float* surroundings;
    const float* birth_order;
    Traced<float> dt;
    Traced<std::uint32_t> key;
};

/// The counterpart of `StageKernels`. What a behaviour does for one particle at a time is null.
struct StageTracers {
    void (*initialise)(const Stage&, const TracedTile&);
    void (*update)(const Stage&, const TracedTile&);
    TracedTruth (*may_hit)(const Stage&, const Path<Traced<float>>&);
    void (*sweep)(const Stage&, const Path<Traced<float>>&, Hit<Traced<float>>&);
};

template <class T>
struct TracersOf {
    using N = Traced<float>;
    using State = StateOf<T>;

    static State& state_of(const Stage& stage) { return *static_cast<State*>(stage.state); }

    static void run(const Stage& stage, const TracedTile& tile, const auto& call) {
        const BlockAccess<typename T::Needs, N> access(stage);
        BatchOf<T, N> batch;
        batch.particles = tile.block;
        batch.around = tile.surroundings;
        batch.order = tile.birth_order;
        access.read(tile.block, batch);
        call(batch, BasicRandom<N>(tile.key, stage.purpose));
        access.template write<all_components>(tile.block, batch);
    }

    static void initialise(const Stage& stage, const TracedTile& tile) {
        run(stage, tile,
            [&](auto& p, BasicRandom<N> random) { call_initialise(state_of(stage), p, random); });
    }
    static void update(const Stage& stage, const TracedTile& tile) {
        run(stage, tile, [&](auto& p, BasicRandom<N> random) {
            call_update(state_of(stage), p, tile.dt, random);
        });
    }
    static TracedTruth may_hit(const Stage& stage, const Path<N>& path) {
        return state_of(stage).may_hit(path);
    }
    static void sweep(const Stage& stage, const Path<N>& path, Hit<N>& hit) {
        state_of(stage).sweep(path, hit);
    }

    static constexpr StageTracers table() {
        StageTracers tracers{};
        if constexpr (HasBirthRule<State, BatchOf<T, N>, N>) {
            tracers.initialise = initialise;
        }
        if constexpr (Updates<State, BatchOf<T, N>, N>) {
            tracers.update = update;
        }
        if constexpr (Constraint<State>) {
            tracers.may_hit = may_hit;
            tracers.sweep = sweep;
        }
        return tracers;
    }
};

template <class T>
inline constexpr StageTracers tracers_for = TracersOf<T>::table();

} // namespace mote::detail
