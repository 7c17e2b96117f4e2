// Turns a behaviour into the kernels that run it over a tile.
#pragma once

#include <mote/runtime/detail/rows.hpp>

namespace mote::detail {

template <class N>
MOTE_INLINE Path<N> load_path(const float* particles, const float* travel) {
    return {load_vector<N>(particles + column::position),
            load_vector<N>(particles + column::velocity), load<N>(travel)};
}

/// With its `seconds` still the instance's.
template <class N>
MOTE_INLINE Path<N> load_path(const Sweep& sweep, std::size_t lane) {
    Path<N> path = load_path<N>(sweep.data + lane, sweep.travel + lane);
    path.seconds = load<N>(&sweep.seconds[lane]);
    path.kick = load_vector<N>(&sweep.kick[lane]);
    path.is_last_round = sweep.is_last_round;
    for_rows(path.touches, RowReader{&sweep.touches[lane]});
    return path;
}

/// How long before the step's end a particle's life ran out; 0 while it lives.
template <class N>
MOTE_INLINE N time_dead(const float* particle) {
    return maximum(load<N>(particle + column::age) - load<N>(particle + column::lifespan), 0.0F);
}

/// A dying particle's path ends before the step does. This takes all that moves back to that
/// moment, by so many of the host's seconds.
template <class N>
MOTE_INLINE void end_early(Surroundings<N>& around, N seconds) {
    around.lag += seconds;
    around.other_space.origin -= around.drift * seconds;
}

template <class N>
MOTE_INLINE void add_surroundings(Path<N>& path, const float* particle, const float* at,
                                  const CollisionScene* scene) {
    // Read in place: a copy would stop the compiler from dropping the rows that go unused.
    RowReader reader{at};
    N slowness = 1.0F;
    for_rows(path.surroundings, reader);
    reader(slowness);
    path.surroundings.scene = scene;
    path.seconds *= slowness;
    end_early(path.surroundings, time_dead<N>(particle) * slowness);
}

/// Calls `visit(lane)` at the start of each batch of a block. Scalar code may have side effects, so
/// it gets live lanes only.
template <class N>
MOTE_FUSE void for_batches(std::uint32_t live, const auto& visit) {
    for (std::size_t lane = 0; lane < block_lanes; lane += lane_count<N>) {
        if (Batched<N> || ((live >> lane) & 1U) != 0) {
            visit(lane);
        }
    }
}

/// Moves the parts that a behaviour needs between a block and registers.
template <class Needs, class N>
class BlockAccess;

template <class... Tags, class N>
class BlockAccess<Parts<Tags...>, N> {
    static_assert((is_vectorised<Tags> && ...),
                  "in a script a part must be a float, a 32-bit integer, a vector or a colour");
    static_assert(sizeof...(Tags) <= most_needs, "a behaviour needs too many parts");

public:
    using Batch = Lanes<N, Tags...>;

    MOTE_INLINE explicit BlockAccess(const Stage& stage) : offsets_(stage.offsets) {}

    MOTE_INLINE void read(const float* at, Batch& batch) const {
        std::size_t need = 0;
        (read_part<Tags>(at + offset_of<Tags>(need++), batch), ...);
        if constexpr (has<Life, Batch>) {
            auto& life = batch.template slot<Life>().value;
            life = load<N>(at + column::lifespan) - life;
        }
    }

    template <std::uint32_t Components>
    MOTE_INLINE void write(float* at, Batch& batch) const {
        std::size_t need = 0;
        (write_part<Tags, Components>(at + offset_of<Tags>(need++), batch), ...);
        if constexpr (has<Life, Batch>) {
            if (const auto& life = batch.template slot<Life>(); life.written != 0) {
                // Where it is unchanged, the way there and back must not round the age.
                const N lifespan = load<N>(at + column::lifespan);
                const N age = load<N>(at + column::age);
                store(at + column::age,
                      select(life.value == lifespan - age, age, lifespan - life.value));
            }
        }
    }

private:
    template <class Tag>
    [[nodiscard]] MOTE_INLINE std::size_t offset_of(std::size_t need) const {
        return std::is_same_v<Tag, Position>   ? column::position
               : std::is_same_v<Tag, Velocity> ? column::velocity
                                               : offsets_[need];
    }

    template <class Tag>
    MOTE_INLINE static void read_part(const float* at, Slot<Tag, N>& slot) {
        for_components<typename Tag::Value>([&](auto i) {
            component<i>(slot.value) = reinterpret<ComponentOf<Tag>>(load<N>(at + i * block_lanes));
        });
    }

    template <class Tag, std::uint32_t Components>
    MOTE_INLINE static void write_part(float* at, const Slot<Tag, N>& slot) {
        if (slot.written != 0 && !std::is_same_v<Tag, Life>) {
            for_components<typename Tag::Value>([&](auto i) {
                if constexpr ((Components >> i & 1U) != 0) {
                    store(at + i * block_lanes, reinterpret<float>(component<i>(slot.value)));
                }
            });
        }
    }

    std::array<std::uint16_t, most_needs> offsets_;
};

/// What runs in an effect for a behaviour of type `T`.
template <class T>
using StateOf = const std::remove_reference_t<Prepared<const T>>;

template <class T, class N>
struct BatchOf : BlockAccess<typename T::Needs, N>::Batch {
    const float* particles = nullptr;
    const float* around = nullptr;
    const float* order = nullptr;

    /// `Lifespan` less `Life` would round a long-lived particle's age away.
    [[nodiscard]] MOTE_INLINE N exact_age() const { return load<N>(particles + column::age); }

    /// Only for `initialise`, in a behaviour whose `reads_birth_order()` is true.
    [[nodiscard]] MOTE_INLINE BirthOrder<N> birth_order() const {
        const Vector3<N> rows = load_vector<N>(order);
        return {rows.x, rows.y, rows.z, load<N>(order + 3 * block_lanes)};
    }

    [[nodiscard]] MOTE_INLINE StepSurroundings<N> surroundings() const {
        static_assert(
            ReadsSurroundings<StateOf<T>>,
            "to use its surroundings a behaviour needs `bool reads_surroundings() const`");
        return load_rows<StepSurroundings<N>>(around);
    }
};

/// A stock behaviour may split its `update` in two. `step_values` depends only on the step's length
/// and the surroundings, so the blocks of a page can share it.
template <class State, class P, class N>
concept SharesStepValues = Batched<N> && requires(State& state, P& p, N dt) {
    state.update_with(p, dt, state.step_values(p, dt));
};

/// `Owner` only makes the symbols distinct: the library passes a type of its own file, so that the
/// linker never swaps its kernels for copies compiled with other flags.
template <class T, class N, class Owner = void>
struct KernelsOf {
    using State = StateOf<T>;
    /// A small state is copied, so that the compiler knows no store changes it.
    using Held = std::conditional_t<std::is_trivially_copyable_v<State> && sizeof(State) <= 64,
                                    State, State&>;

    template <class M, std::uint32_t Components = all_components>
    MOTE_FUSE static void for_each(const Stage& stage, const Tile tile, const auto& call) {
        Held state = *static_cast<State*>(stage.state);
        const BlockAccess<typename T::Needs, M> access(stage);
        const std::uint32_t purpose = stage.purpose;
        for (std::size_t index = 0; index < tile.size; ++index) {
            const Block block = tile.blocks[index];
            for_batches<M>(block.live, [&](std::size_t lane) {
                BatchOf<T, M> batch;
                batch.particles = block.data + lane;
                batch.around = tile.surroundings_of(block) + lane;
                batch.order = tile.birth_orders + std::size_t{4} * block.time_index + lane;
                access.read(block.data + lane, batch);
                call(state, batch, load<M>(tile.times + block.time_index + lane),
                     BasicRandom<M>(load<M>(tile.keys + index * block_lanes + lane), purpose));
                access.template write<Components>(block.data + lane, batch);
            });
        }
    }

    MOTE_FLATTEN static void initialise(const Stage& stage, const Tile& tile) {
        using M = std::conditional_t<HasBirthRule<State, BatchOf<T, N>, N>, N, float>;
        for_each<M>(stage, tile, [](State& state, auto& p, M /*dt*/, BasicRandom<M> random) {
            call_initialise(state, p, random);
        });
    }

    MOTE_FLATTEN static void update(const Stage& stage, const Tile& tile) {
        using M = std::conditional_t<Updates<State, BatchOf<T, N>, N>, N, float>;
        const auto call = [](State& state, auto& p, M dt, BasicRandom<M> random) {
            call_update(state, p, dt, random);
        };
        if constexpr (NamesChanges<State> && Batched<M>) {
            switch (stage.changes) {
            case y_alone:
                return for_each<M, y_alone>(stage, tile, call);
            case alpha_alone:
                return for_each<M, alpha_alone>(stage, tile, call);
            case first_three:
                return for_each<M, first_three>(stage, tile, call);
            default:
                break;
            }
        }
        if constexpr (SharesStepValues<State, BatchOf<T, M>, M>) {
            update_sharing_values(stage, tile);
        } else {
            for_each<M>(stage, tile, call);
        }
    }

    MOTE_FUSE static void update_sharing_values(const Stage& stage, const Tile& tile) {
        struct Shared {
            const float* around = nullptr;
            decltype(std::declval<State&>().step_values(std::declval<BatchOf<T, N>&>(),
                                                        N())) values{};
        };
        std::array<Shared, block_lanes / lane_count<N>> batches{};
        for_each<N>(stage, tile, [&](State& state, auto& p, N dt, BasicRandom<N> /*random*/) {
            Shared& shared = batches[static_cast<std::size_t>(p.around - tile.surroundings) %
                                     block_lanes / lane_count<N>];
            if (shared.around != p.around) {
                shared = {p.around, state.step_values(p, dt)};
            }
            state.update_with(p, dt, shared.values);
        });
    }

    MOTE_FLATTEN static void broad_phase(const Stage& stage, const Tile& tile,
                                         std::uint8_t* candidates) {
        Held state = *static_cast<State*>(stage.state);
        if constexpr (ReadsSurroundings<State>) {
            if (state.reads_surroundings()) {
                return find_candidates<true>(state, tile, candidates);
            }
        }
        find_candidates<false>(state, tile, candidates);
    }

    template <bool WithSurroundings>
    MOTE_FUSE static void find_candidates(State& state, const Tile tile,
                                          std::uint8_t* __restrict candidates) {
        for (std::size_t index = 0; index < tile.size; ++index) {
            const Block block = tile.blocks[index];
            std::uint32_t bits = 0;
            for_batches<N>(block.live, [&](std::size_t lane) {
                auto path =
                    load_path<N>(block.data + lane, tile.travels + block.travel_index + lane);
                if constexpr (WithSurroundings) {
                    path.seconds = maximum(load<N>(tile.times + block.time_index + lane) -
                                               time_dead<N>(block.data + lane),
                                           0.0F);
                    add_surroundings(path, block.data + lane, tile.surroundings_of(block) + lane,
                                     tile.scene);
                }
                bits |= lane_bits(state.may_hit(path)) << lane;
            });
            candidates[index] |= static_cast<std::uint8_t>(bits & block.live);
        }
    }

    MOTE_FLATTEN static void sweep(const Stage& stage, const Tile& tile, Sweep* const* sweeps,
                                   std::size_t count) {
        Held state = *static_cast<State*>(stage.state);
        for (std::size_t index = 0; index < count; ++index) {
            Sweep& block = *sweeps[index];
            for_batches<N>(block.live, [&](std::size_t lane) {
                auto hit = load_rows<Hit<N>>(&block.hit[lane]);
                Path<N> path = load_path<N>(block, lane);
                if constexpr (ReadsSurroundings<State>) {
                    add_surroundings(path, block.data + lane, block.surroundings + lane,
                                     tile.scene);
                }
                state.sweep(path, hit);
                store_rows(&block.hit[lane], hit);
            });
        }
    }

    static constexpr StageKernels table() {
        StageKernels kernels{};
        if constexpr (HasBirthRule<State, BatchOf<T, float>, float>) {
            kernels.initialise = initialise;
        }
        if constexpr (Updates<State, BatchOf<T, float>, float>) {
            kernels.update = update;
        }
        if constexpr (Constraint<State>) {
            kernels.broad_phase = broad_phase;
            kernels.sweep = sweep;
        }
        return kernels;
    }
};

} // namespace mote::detail
