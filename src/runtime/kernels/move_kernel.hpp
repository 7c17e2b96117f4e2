// The last pass of a step: moves a tile's particles, marks the dead, and measures the rest.
#pragma once

#include "runtime/kernels/alpha_fade.hpp"
#include "runtime/kernels/bounds_accumulator.hpp"
#include "runtime/kernels/step_program.hpp"

#include <mote/behaviours/deflector_plane.hpp>
#include <mote/runtime/detail/stage.hpp>

namespace mote::detail {

/// The normal of a floor, the commonest plane. It gives the bits of (0, 1, 0) for less work.
struct Up {
    template <class N>
    MOTE_INLINE operator Vector3<N>() const {
        return {0.0F, 1.0F, 0.0F};
    }
    template <class N>
    MOTE_INLINE friend Vector3<N> operator*(Up /*up*/, N length) {
        return {0.0F, length, 0.0F};
    }
    MOTE_INLINE friend auto dot(const auto& vector, Up /*up*/) { return vector.y; }
    MOTE_INLINE friend Up absolute(Up up) { return up; }
};

/// Kahan's compensated sum, whose error is kept in that column. Returns the new age.
template <class N>
MOTE_INLINE N aged_exactly(float* at, std::size_t error_column, N dt) {
    const N before = load<N>(at + column::age);
    const N owed = load<N>(at + error_column) + dt;
    const N after = before + owed;
    store(at + error_column, owed - (after - before));
    return after;
}

/// `Owner` keeps the symbols apart, as in `KernelsOf`.
template <class N, class Owner>
class MoveKernel {
public:
    /// With `is_fast` it also does what the program's fast path leaves to it.
    static void move_pages(const StepProgram& program, std::span<const PageStep> steps,
                           bool is_fast, Workspace& work) {
        const auto loop = program.layout.size != 0 ? loop_for<true>(program, is_fast)
                                                   : loop_for<false>(program, is_fast);
        loop(program, steps, work);
    }

private:
    /// `bare` is `fast` with no fade and no exact ageing.
    enum class Loop : std::uint8_t { general, bare, fast, fast_over_plane, fast_over_floor };

    /// The batches of a page that are moved last, since they may hit the plane.
    struct Held {
        std::array<float*, tile_lanes / lane_count<N>> batches;
        std::array<std::uint8_t, tile_lanes / lane_count<N>> gone;
    };

    static std::size_t error_column_for(const StepProgram& program) {
        return program.fast_path.ages ? program.layout.age_error : 0;
    }

    template <bool HasSize>
    static auto loop_for(const StepProgram& program, bool is_fast) {
        const PreparedPlane* plane = program.fast_path.plane;
        const bool is_bare = program.fast_path.faded_column == 0 && error_column_for(program) == 0;
        return !is_fast                         ? move_all<HasSize, Loop::general>
               : plane == nullptr && is_bare    ? move_all<HasSize, Loop::bare>
               : plane == nullptr               ? move_all<HasSize, Loop::fast>
               : plane->normal == Vec3{0, 1, 0} ? move_all<HasSize, Loop::fast_over_floor>
                                                : move_all<HasSize, Loop::fast_over_plane>;
    }

    template <Loop How>
    static auto plane_for(const PreparedPlane* plane) {
        if constexpr (How == Loop::fast_over_floor) {
            return PlaneWith<Up>{{}, plane->offset, plane->bounce, false};
        } else {
            return How == Loop::fast_over_plane ? *plane : PreparedPlane{};
        }
    }

    template <bool HasSize, Loop How>
    MOTE_FLATTEN static void move_all(const StepProgram& program, std::span<const PageStep> steps,
                                      Workspace& work) {
        std::size_t first = 0;
        for (const PageStep& step : steps) {
            move_page<HasSize, How>(program, step, first, work);
            first += blocks_in(step.page->count);
        }
    }

    template <bool HasSize, Loop How>
    static void move_page(const StepProgram& program, const PageStep& step, std::size_t first,
                          Workspace& work) {
        const std::size_t size_column = program.layout.size;
        const std::size_t stride = program.layout.block_floats;
        const std::uint32_t count = step.page->count;
        const N ageing = program.fast_path.ages ? step.dt : 0;
        const N fall = program.fast_path.gravity * step.dt;
        const N travel = step.travel;
        const std::size_t alpha_column = How == Loop::bare ? 0 : program.fast_path.faded_column;
        const std::size_t error_column = How == Loop::bare ? 0 : error_column_for(program);
        const N fade = program.fast_path.fade * step.dt;
        const auto plane = plane_for<How>(program.fast_path.plane);
        BoundsAccumulator<N> bounds;
        // NOLINTNEXTLINE(*-member-init): scratch, written before it is read
        Held held;
        std::size_t held_count = 0;

        const auto move_block = [&](float* data, [[maybe_unused]] std::size_t index,
                                    const auto& has_gone) {
            std::uint32_t dead = 0;
            for_batches<N>(~0U, [&](std::size_t lane) {
                float* at = data + lane;
                N age = load<N>(at + column::age);
                Path<N> path{load_vector<N>(at + column::position),
                             load_vector<N>(at + column::velocity), travel};
                if constexpr (How == Loop::general) {
                    path.time = load<N>(&work.travels[work.blocks[index].travel_index + lane]);
                } else {
                    age = error_column != 0 ? aged_exactly(at, error_column, ageing) : age + ageing;
                    store(at + column::age, age);
                    store(at + column::velocity + block_lanes, path.velocity.y += fall);
                    if (alpha_column != 0) {
                        store(at + alpha_column,
                              FadeAlpha::faded(load<N>(at + alpha_column), fade));
                    }
                }
                const auto is_gone = has_gone(has_died(age, load<N>(at + column::lifespan)), lane);
                dead |= lane_bits(is_gone) << lane;
                if constexpr (HasSize) {
                    bounds.include_size(at + size_column, is_gone);
                }
                if constexpr (How >= Loop::fast_over_plane) {
                    if ((lane_bits(plane.may_hit(path)) & ~lane_bits(is_gone)) != 0) [[unlikely]] {
                        held.batches[held_count] = at;
                        held.gone[held_count++] = static_cast<std::uint8_t>(lane_bits(is_gone));
                        return;
                    }
                }
                store_vector(at + column::position, path.end());
                bounds.include(path.end(), is_gone);
            });
            return dead;
        };

        float* data = step.page->data;
        const std::size_t last = first + blocks_in(count) - 1;
        const std::uintptr_t ahead = step.upcoming - std::bit_cast<std::uintptr_t>(data);
        const std::size_t fetched_bytes =
            step.prefetch == Prefetch::all ? program.layout.stepped * sizeof(float) : 0;
        if (step.prefetch != Prefetch::nothing) {
            prefetch(step.upcoming, 8 * line_bytes);
        }
        for (std::size_t index = first; index < last; ++index, data += stride) {
            if (fetched_bytes != 0) [[unlikely]] {
                fetch_block(std::bit_cast<std::uintptr_t>(data + stride) + ahead, fetched_bytes);
            }
            work.dead[index] = static_cast<std::uint8_t>(
                move_block(data, index, [](auto is_dead, std::size_t) { return is_dead; }));
        }
        const std::uint32_t in_use = last_lanes(count);
        work.dead[last] = static_cast<std::uint8_t>(
            in_use & move_block(data, last, [&](auto is_dead, std::size_t lane) {
                return is_dead || is_among<N>(~in_use, lane);
            }));

        for (std::size_t index = 0; index < held_count; ++index) {
            bounds.include(deflect(held.batches[index], plane, travel),
                           is_among<N>(held.gone[index], 0));
        }
        bounds.write(step.page->extent, Extent{});
    }

    static void fetch_block(std::uintptr_t address, std::size_t bytes) {
        constexpr std::size_t least = 5 * line_bytes;
        prefetch(address, least);
        prefetch(address + least, maximum(bytes, least) - least);
    }

    /// Returns where the particles end. Nearly always, each hits the plane at most once.
    static Vector3<N> deflect(float* at, const auto& plane, N travel) {
        const Path<N> path{load_vector<N>(at + column::position),
                           load_vector<N>(at + column::velocity), travel};
        const auto crosses = plane.crosses(path);
        const Hit<N> hit = plane.contact(path);
        const Path<N> rest{select(crosses, hit.position, path.start),
                           select(crosses, hit.velocity, path.velocity),
                           select(crosses, travel * (1.0F - hit.fraction), travel)};
        if (any(crosses && plane.may_hit(rest))) [[unlikely]] {
            return deflect_repeatedly(at, {plane.normal, plane.offset, plane.bounce}, travel);
        }
        store_vector(at + column::position, rest.end());
        store_vector(at + column::velocity, rest.velocity);
        return rest.end();
    }

    [[gnu::noinline]] MOTE_FLATTEN static Vector3<N>
    deflect_repeatedly(float* at, PreparedPlane plane, N travel) {
        Path<N> path{load_vector<N>(at + column::position), load_vector<N>(at + column::velocity),
                     travel};
        take_hits(path, plane);
        store_vector(at + column::position, path.end());
        store_vector(at + column::velocity, path.velocity);
        return path.end();
    }
};

} // namespace mote::detail
