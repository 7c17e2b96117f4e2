// An emitter's timers, in continuous time.
#pragma once

#include "runtime/effect/schedule.hpp"

#include <algorithm>
#include <limits>

namespace mote::detail {

/// Rates and times arrive as floats, so 0.005 s × 10,000 a second comes to a hair under 50. This is
/// how far short of a whole `unit` a running `total` may fall and still count as reaching it.
inline double rounding_allowance(double total, double unit) {
    return std::min(total * 0x1p-22, unit / 64);
}

/// Evenly spaced births. Times count from the start of the step.
struct Births {
    std::uint64_t count;
    double first;
    double spacing;
};

/// A stretch of a step in which an emitter runs.
struct Interval {
    double from;
    double to;
    /// The instance's time at the end of the step.
    double instance_time;
    /// Multiplies the rate, and the size of a burst.
    double emission_scale;
    int most_cycles;
};

class Clock {
public:
    /// Off for good.
    Clock() = default;

    Clock(const Schedule& schedule, std::uint32_t key, bool starts_on) : key_(key) {
        if (starts_on) {
            switch_on(schedule);
        } else {
            switch_off(schedule);
        }
    }

    [[nodiscard]] bool is_on() const { return is_on_; }
    /// Whether it will never fire again.
    [[nodiscard]] bool is_spent() const { return !is_on_ && timer_ == never; }

    /// Calls `fire(Births)` for each stretch in which it is on and some birth falls due. Returns
    /// the time that it had to skip to keep within `most_cycles`.
    double run(const Schedule& schedule, const Interval& span, const auto& fire) {
        double now = span.from;
        for (int cycles = 0; cycles <= span.most_cycles; ++cycles) {
            if (is_on_) {
                const bool runs_out = timer_ <= span.to - now;
                const double until = runs_out ? now + timer_ : span.to;
                emit(schedule, span, now, until, fire);
                timer_ -= until - now;
                if (!runs_out) {
                    return 0;
                }
                now = until;
                switch_off(schedule);
            }
            // What is due at the very end of a step belongs to the next.
            if (timer_ >=
                span.to - now - rounding_allowance(span.instance_time, span.to - span.from)) {
                timer_ -= span.to - now;
                return 0;
            }
            now += timer_;
            switch_on(schedule);
        }
        return span.to - now;
    }

private:
    static constexpr double never = std::numeric_limits<double>::infinity();

    void emit(const Schedule& schedule, const Interval& span, double now, double until,
              const auto& fire) {
        const double rate = schedule.rate * span.emission_scale;
        if (schedule.bursts) {
            if (rate >= 1) {
                fire(Births{static_cast<std::uint64_t>(rate), span.from, 0});
            }
            return;
        }
        const double owed_before = owed_;
        owed_ += rate * (until - now);
        const double due = owed_ + rounding_allowance(rate * span.instance_time, 1);
        if (due >= 1 && rate > 0) {
            const auto count = static_cast<std::int64_t>(due);
            const double spacing = 1 / rate;
            owed_ -= static_cast<double>(count);
            fire(Births{static_cast<std::uint64_t>(count), now + (1 - owed_before) * spacing,
                        spacing});
        }
    }

    void switch_on(const Schedule& schedule) {
        is_on_ = true;
        timer_ = !schedule.ends ? never : schedule.bursts ? 0 : draw(schedule.duration);
    }

    void switch_off(const Schedule& schedule) {
        is_on_ = false;
        timer_ = schedule.repeats ? draw(schedule.delay) : never;
    }

    double draw(Range range) { return std::max(0.0F, Random(key_, draws_++).within(range)); }

    /// The part of the next birth that has accrued.
    double owed_ = 0;
    /// Until it switches.
    double timer_ = never;
    std::uint32_t key_ = 0;
    std::uint32_t draws_ = 0;
    bool is_on_ = false;
};

} // namespace mote::detail
