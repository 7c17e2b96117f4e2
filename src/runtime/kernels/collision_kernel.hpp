// The constraints' part in a step: finding the blocks that may hit, and taking their hits in turn.
#pragma once

#include "runtime/kernels/step_program.hpp"

#include <mote/runtime/detail/stage.hpp>

namespace mote::detail {

/// The share of a step of `dt` seconds for which a particle lives.
template <class N>
MOTE_INLINE N share_alive(const float* particle, N dt) {
    const N overdue = time_dead<N>(particle);
    return select(overdue > 0.0F, maximum(1.0F - overdue / dt, 0.0F), 1.0F);
}

/// Whether a hit counts as a collision event. A particle that only rests on a surface has none.
template <class N>
MOTE_INLINE auto is_impact(const Path<N>& path, const Hit<N>& hit) {
    return hit.found() && dot(hit.normal, hit.normal) > 0.0F &&
           (hit.kills > 0.0F || hit.closing_speed > 2.0F * pressing_speed(path, hit.normal));
}

/// `Owner` keeps the symbols apart, as in `KernelsOf`.
template <class N, class Owner>
class CollisionKernel {
public:
    /// Gives a block travels of its own, multiplied by `factor(particle, lane)`.
    static void scale_travel(std::size_t index, Workspace& work, const auto& factor) {
        Block& block = work.blocks[index];
        const std::size_t own = tile_lanes + index * block_lanes;
        for_batches<N>(~0U, [&](std::size_t lane) {
            store(&work.travels[own + lane], load<N>(&work.travels[block.travel_index + lane]) *
                                                 factor(block.data + lane, lane));
        });
        block.travel_index = static_cast<std::uint16_t>(own);
    }

    /// Takes each particle to its last contact, and leaves the rest of its travel to the move.
    static void constrain(std::span<const BoundStage> constraints, std::size_t blocks,
                          bool has_kick, Workspace& work) {
        const Tile tile = work.tile(blocks);
        std::array<std::uint8_t, tile_blocks> candidates{};
        for (const BoundStage& constraint : constraints) {
            constraint.kernels.broad_phase(constraint.stage, tile, candidates.data());
        }

        // NOLINTNEXTLINE(*-member-init): scratch, written before it is read
        std::array<Sweep*, tile_blocks> sweeps;
        std::size_t count = 0;
        for (std::uint32_t marks = marks_in(candidates); marks != 0; marks &= marks - 1) {
            const auto index = static_cast<std::size_t>(std::countr_zero(marks));
            sweeps[count] = &work.sweeps[count];
            open(work.sweeps[count++], index, candidates[index], has_kick, work);
        }

        for (int round = 1; round <= most_hits && count > 0; ++round) {
            for (const BoundStage& constraint : constraints) {
                constraint.kernels.sweep(constraint.stage, tile, sweeps.data(), count);
            }
            std::size_t kept = 0;
            for (Sweep* sweep : std::span(sweeps).first(count)) {
                resolve_round(*sweep, round, work);
                sweeps[kept] = sweep;
                kept += sweep->live != 0 ? 1U : 0U;
            }
            count = kept;
        }
    }

private:
    static void clear_hit(Sweep& sweep, std::size_t lane) {
        static_assert(offsetof(Hit<float>, fraction) == 0);
        store(&sweep.hit[lane], Hit<N>{}.fraction);
    }

    static void open(Sweep& sweep, std::size_t index, std::uint32_t lanes, bool has_kick,
                     Workspace& work) {
        scale_travel(index, work, [](const float* /*at*/, std::size_t /*lane*/) { return 1.0F; });
        const Block& block = work.blocks[index];
        sweep.data = block.data;
        sweep.travel = &work.travels[block.travel_index];
        sweep.surroundings = &work.surroundings[block.time_index * surrounding_rows];
        sweep.live = lanes;
        sweep.is_last_round = false;
        sweep.block = static_cast<std::uint32_t>(index);
        for_batches<N>(lanes, [&](std::size_t lane) {
            const float* at = block.data + lane;
            const N time = load<N>(&work.times[block.time_index + lane]);
            store(&sweep.seconds[lane],
                  work.records_events ? maximum(time - time_dead<N>(at), 0.0F) : time);
            const float* before = has_kick ? &work.first_velocities[3 * index * block_lanes + lane]
                                           : at + column::velocity;
            store_vector(&sweep.kick[lane],
                         load_vector<N>(at + column::velocity) - load_vector<N>(before));
            clear_hit(sweep, lane);
            store_rows(&sweep.touches[lane], Touches<N>{});
        });
    }

    /// Leaves live only the lanes that hit and go on.
    static void resolve_round(Sweep& sweep, int round, Workspace& work) {
        std::uint32_t going_on = 0;
        for_batches<N>(sweep.live, [&](std::size_t lane) {
            auto hit = load_rows<Hit<N>>(&sweep.hit[lane]);
            hit.fraction = select(is_among<N>(sweep.live, lane), hit.fraction, Hit<N>{}.fraction);
            if (!any(hit.found())) {
                return;
            }
            float* at = sweep.data + lane;
            const Path<N> path = load_path<N>(sweep, lane);
            const auto dies = hit.found() && hit.kills > 0.0F;
            if (work.records_events || any(dies)) {
                const N time_left = path.seconds * (1.0F - hit.fraction) + time_dead<N>(at);
                if (work.records_events) {
                    list_impacts(sweep, lane, lane_bits(is_impact(path, hit)), time_left, round,
                                 work);
                }
                store(at + column::lifespan, select(dies, load<N>(at + column::age) - time_left,
                                                    load<N>(at + column::lifespan)));
            }
            const Path<N> rest = after_hit(path, hit, round == most_hits);
            store_vector(at + column::position, rest.start);
            store_vector(at + column::velocity, rest.velocity);
            store(sweep.travel + lane, rest.time);
            store(&sweep.seconds[lane], rest.seconds);
            store_vector(&sweep.kick[lane], rest.kick);
            store_rows(&sweep.touches[lane], rest.touches);
            clear_hit(sweep, lane);
            going_on |= lane_bits(hit.found() && !dies) << lane;
        });
        sweep.live = going_on;
        sweep.is_last_round = round + 1 == most_hits;
    }

    static void list_impacts(const Sweep& sweep, std::size_t first, std::uint32_t lanes,
                             N time_left, int round, Workspace& work) {
        const auto times = std::bit_cast<std::array<float, lane_count<N>>>(time_left);
        for (; lanes != 0; lanes &= lanes - 1) {
            const std::size_t lane = first + static_cast<std::size_t>(std::countr_zero(lanes));
            const auto hit = load_rows<Hit<float>>(&sweep.hit[lane]);
            work.impacts[work.impact_count++] = {
                static_cast<std::uint16_t>(sweep.block * block_lanes + lane),
                static_cast<std::uint16_t>(round),
                times[lane - first],
                hit.position,
                hit.normal,
                load_vector<float>(sweep.data + column::velocity + lane),
                hit.velocity};
        }
    }
};

} // namespace mote::detail
