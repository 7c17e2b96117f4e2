// The parts of a birth that no behaviour has: setting up a tile of newborns, and placing them.
#pragma once

#include "runtime/kernels/step_program.hpp"

#include <mote/runtime/detail/stage.hpp>

namespace mote::detail {

/// `Owner` keeps the symbols apart, as in `KernelsOf`.
template <class N, class Owner>
class SpawnKernel {
public:
    MOTE_FLATTEN static void open(std::span<const SpawnRun> runs, std::span<const float> initial,
                                  float* storage, Workspace& work) {
        for (const SpawnRun& run : runs) {
            open_run(run, work);
        }
        const std::uint32_t lanes = runs.back().end;
        for (std::uint32_t first = 0; first < lanes; first += block_lanes) {
            float* data = storage + first * initial.size();
            for_batches<N>(~0U, [&](std::size_t lane) {
                for (std::size_t i = 0; i < column::id / block_lanes; ++i) {
                    store(data + i * block_lanes + lane, N(0.0F));
                }
                store(data + column::id + lane,
                      reinterpret<float>(load<N>(&work.ids[first + lane])));
                for (std::size_t i = column::first_optional / block_lanes; i < initial.size();
                     ++i) {
                    store(data + i * block_lanes + lane, N(initial[i]));
                }
            });
            const auto index = static_cast<std::uint16_t>(first);
            work.blocks[first / block_lanes] = {data, index, index, first_lanes(lanes - first)};
        }
    }

    MOTE_FLATTEN static void place(std::size_t blocks, Workspace& work) {
        for (std::size_t index = 0; index < blocks; ++index) {
            for_batches<N>(~0U, [&](std::size_t lane) {
                const auto row = [&](std::size_t i) {
                    return load<N>(&work.places[i][index * block_lanes + lane]);
                };
                float* at = work.blocks[index].data + column::position + lane;
                store_vector(at, load_vector<N>(at) * row(3) + Vector3<N>{row(0), row(1), row(2)});
            });
        }
    }

private:
    /// Its last batch runs over into lanes that the next run then writes.
    static void open_run(const SpawnRun run, Workspace& work) {
        for (std::uint32_t lane = run.first; lane < run.end; lane += lane_count<N>) {
            const auto rank = count_from<N>(run.earlier + lane - run.first);
            const auto id = rank + run.first_id;
            const N time =
                clamp(run.first_time - to_float(reinterpret<std::int32_t>(rank)) * run.spacing,
                      0.0F, run.longest_time);
            store(&work.ids[lane], id);
            store(&work.keys[lane], run.stream.key(id));
            store(&work.times[lane], time);
            store(&work.travels[lane], time * run.travel_scale);
            for_indices<4>(
                [&](auto i) { store(&work.places[i][lane], N(component<i>(run.place))); });
        }
    }
};

} // namespace mote::detail
