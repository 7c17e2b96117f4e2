#include "runtime/collision/uneven_scale.hpp"

#include <mote/runtime/detail/stage.hpp>

namespace mote::detail {

namespace {

Vec3 stretch_at(const float* surroundings, std::size_t lane) {
    return load_rows<StepSurroundings<float>>(surroundings + lane).other_space.stretch;
}

/// Those of a block's `lanes` whose instance is scaled unevenly.
std::uint32_t uneven_among(std::uint32_t lanes, const float* surroundings) {
    std::uint32_t uneven = 0;
    for (std::size_t lane = 0; lane < block_lanes; ++lane) {
        uneven |= stretch_at(surroundings, lane) != no_stretch ? 1U << lane : 0U;
    }
    return uneven & lanes;
}

/// A copy of a sweep, with its uneven lanes in the stretched space.
class StretchedSweep {
public:
    StretchedSweep(const Sweep& original, std::uint32_t uneven) : sweep(original) {
        std::copy_n(original.data, particles_.size(), particles_.begin());
        std::copy_n(original.surroundings, surroundings_.size(), surroundings_.begin());
        sweep.data = particles_.data();
        sweep.surroundings = surroundings_.data();
        for_batches<float>(uneven, [&](std::size_t lane) { stretch_lane(lane); });
    }

    StretchedSweep(const StretchedSweep&) = delete;
    StretchedSweep& operator=(const StretchedSweep&) = delete;

    Sweep sweep;

private:
    void stretch_lane(std::size_t lane) {
        auto step = load_rows<StepSurroundings<float>>(&surroundings_[lane]);
        const Vec3 stretch = std::exchange(step.other_space.stretch, no_stretch);
        store_rows(&surroundings_[lane], step);
        for (float* vector :
             {sweep.data + column::position, sweep.data + column::velocity, sweep.kick.data()}) {
            store_vector(vector + lane, stretched(load_vector<float>(vector + lane), stretch));
        }
        const auto touches = stretched(load_rows<Touches<float>>(&sweep.touches[lane]), stretch);
        store_rows(&sweep.touches[lane], touches);
    }

    Rows<FixedColumns> particles_{};
    std::array<float, surrounding_rows * block_lanes> surroundings_{};
};

void choose_all_uneven(const Stage& stage, const Tile& tile, std::uint8_t* candidates) {
    const auto& constraint = *static_cast<const BoundStage*>(stage.state);
    constraint.kernels.broad_phase(constraint.stage, tile, candidates);
    for (std::size_t index = 0; index < tile.size; ++index) {
        const Block& block = tile.blocks[index];
        candidates[index] |=
            static_cast<std::uint8_t>(uneven_among(block.live, tile.surroundings_of(block)));
    }
}

void sweep_stretched(const BoundStage& constraint, const Tile& tile, Sweep& sweep,
                     std::uint32_t uneven) {
    StretchedSweep copy(sweep, uneven);
    constraint.kernels.sweep(constraint.stage, tile, std::array{&copy.sweep}.data(), 1);
    for_batches<float>(sweep.live, [&](std::size_t lane) {
        auto hit = load_rows<Hit<float>>(&copy.sweep.hit[lane]);
        if (!(hit.fraction < load_rows<Hit<float>>(&sweep.hit[lane]).fraction)) {
            return;
        }
        if ((uneven >> lane & 1U) != 0) {
            hit = unstretched(hit, load_path<float>(sweep, lane),
                              stretch_at(sweep.surroundings, lane));
            // A flattened effect cannot be moved out of a surface that it lies in.
            if (hit.normal == Vec3{0, 0, 0} && hit.kills == 0) {
                return;
            }
        }
        store_rows(&sweep.hit[lane], hit);
    });
}

void sweep_any_scale(const Stage& stage, const Tile& tile, Sweep* const* sweeps,
                     std::size_t count) {
    const auto& constraint = *static_cast<const BoundStage*>(stage.state);
    std::array<Sweep*, tile_blocks> even{};
    std::size_t even_count = 0;
    for (Sweep* sweep : std::span(sweeps, count)) {
        if (const std::uint32_t uneven = uneven_among(sweep->live, sweep->surroundings)) {
            sweep_stretched(constraint, tile, *sweep, uneven);
        } else {
            even[even_count++] = sweep;
        }
    }
    if (even_count != 0) {
        constraint.kernels.sweep(constraint.stage, tile, even.data(), even_count);
    }
}

} // namespace

constinit const StageKernels uneven_scale_kernels{nullptr, nullptr, choose_all_uneven,
                                                  sweep_any_scale};

} // namespace mote::detail
