// How a struct of numbers is kept for a block of particles: one row for each number, with a lane
// for each particle. Each struct's numbers are listed once, here, for both reading and writing.
#pragma once

#include <mote/core/detail/wide.hpp>
#include <mote/core/move.hpp>
#include <mote/runtime/detail/tile.hpp>

namespace mote::detail {

MOTE_INLINE constexpr void visit_numbers(auto& visit, auto& value) {
    if constexpr (Compound<std::remove_cvref_t<decltype(value)>>) {
        visit(value.x);
        visit(value.y);
        visit(value.z);
    } else {
        visit(value);
    }
}

MOTE_INLINE constexpr void visit_rows(auto& visit, auto&... values) {
    (visit_numbers(visit, values), ...);
}

template <class N>
MOTE_INLINE constexpr void for_rows(Hit<N>& hit, auto&& visit) {
    visit_rows(visit, hit.fraction, hit.position, hit.velocity, hit.normal, hit.closing_speed,
               hit.kills, hit.touch.speed, hit.touch.reach);
}

template <class N>
MOTE_INLINE constexpr void for_rows(Touches<N>& touches, auto&& visit) {
    auto& [latest, earlier] = touches;
    visit_rows(visit, latest.normal, latest.speed, latest.reach, earlier.normal, earlier.speed,
               earlier.reach);
}

template <class N>
MOTE_INLINE constexpr void for_rows(Surroundings<N>& around, auto&& visit) {
    Frame<N>& other = around.other_space;
    visit_rows(visit, other.x, other.y, other.z, other.origin, other.scale, other.stretch,
               around.time, around.lag, around.drift, around.effect_scale);
}

template <class N>
MOTE_INLINE constexpr void for_rows(StepSurroundings<N>& step, auto&& visit) {
    for_rows(static_cast<Surroundings<N>&>(step), visit);
    visit(step.slowness);
}

template <class T>
consteval std::size_t count_rows() {
    T value{};
    std::size_t rows = 0;
    for_rows(value, [&](float /*number*/) { ++rows; });
    return rows;
}

static_assert(count_rows<Hit<float>>() * sizeof(float) == sizeof(Hit<float>));
static_assert(count_rows<Touches<float>>() * sizeof(float) == sizeof(Touches<float>));
static_assert(count_rows<StepSurroundings<float>>() == surrounding_rows);

struct RowReader {
    const float* row;

    template <class N>
    MOTE_INLINE void operator()(N& number) {
        number = load<N>(row);
        row += block_lanes;
    }
};

struct RowWriter {
    float* row;

    MOTE_INLINE void operator()(const auto& number) {
        store(row, number);
        row += block_lanes;
    }
};

/// `at` is the first lane to read, in the first row.
template <class T>
MOTE_INLINE T load_rows(const float* at) {
    T value{};
    for_rows(value, RowReader{at});
    return value;
}

MOTE_INLINE void store_rows(float* at, auto value) {
    for_rows(value, RowWriter{at});
}

template <class N>
MOTE_INLINE Vector3<N> load_vector(const float* at) {
    return {load<N>(at), load<N>(at + block_lanes), load<N>(at + 2 * block_lanes)};
}

template <class N>
MOTE_INLINE void store_vector(float* at, const Vector3<N>& vector) {
    store(at, vector.x);
    store(at + block_lanes, vector.y);
    store(at + 2 * block_lanes, vector.z);
}

} // namespace mote::detail
