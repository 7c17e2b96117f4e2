// An instance's own time, and how an update is divided into steps.
#pragma once

#include "runtime/compile/compiled_effect.hpp"

namespace mote::detail {

inline constexpr double never = std::numeric_limits<double>::infinity();

/// Rates and times arrive as floats, so 0.005 s × 10,000 a second comes to a hair under 50. This is
/// how far short of a whole `unit` a running `total` may fall and still count as reaching it.
inline double rounding_allowance(double total, double unit) {
    return std::min(total * 0x1p-22, unit / 64);
}

/// All times are in the instance's seconds.
struct Timeline {
    /// Played when the step under way ends, and that step's length.
    double time = 0;
    double dt = 0;
    /// Given by updates, and not yet played. Only fixed steps leave any between updates.
    double unplayed = 0;
    /// The length of the update under way.
    double update_dt = 0;
    std::uint32_t steps = 0;
    float time_scale = 1;
    bool is_paused = false;
    std::uint32_t restarts = 0;
    /// When the emitters last started.
    double started = 0;
    /// `steps`, as it was when a stopped instance was last restarted.
    std::optional<std::uint32_t> restarted_at{};

    [[nodiscard]] double own_seconds(double host_seconds) const {
        return is_paused ? 0 : host_seconds * time_scale;
    }
    /// Whether so long is a frame that someone watches, and not a jump ahead.
    [[nodiscard]] bool is_frame(double seconds) const {
        return seconds <= 0.25 * maximum(time_scale, 1.0F);
    }

    /// Returns the seconds that it must skip to keep within the limit on fixed steps.
    double begin_update(double seconds, const CompiledEffect& effect) {
        update_dt = seconds;
        if (effect.interval == 0) {
            unplayed = seconds;
            return 0;
        }
        unplayed += seconds;
        const double most = effect.interval * effect.systems.front().most_steps;
        return unplayed >= most + effect.interval ? std::exchange(unplayed, most) - most : 0;
    }

    /// Whether the update has another step to play.
    [[nodiscard]] bool is_step_due(double interval) const {
        return interval == 0 ? unplayed > 0
                             : unplayed + rounding_allowance(time + interval, interval) >= interval;
    }

    /// Moves on to the end of the update's next step. False if no more is due.
    bool begin_step(double interval) {
        const bool is_due = is_step_due(interval);
        if (is_due) {
            dt = interval == 0 ? unplayed : interval;
            unplayed -= dt;
            time += dt;
            ++steps;
        }
        return is_due;
    }
};

} // namespace mote::detail
