// An emitter's timers, in continuous time.
#pragma once

#include "runtime/instance/timeline.hpp"

namespace mote::detail {

/// Evenly spaced births. Times count from the start of the step.
struct Births {
    std::uint64_t count;
    double first;
    double spacing;
};

/// A stretch of a step in which an emitter runs.
struct Interval {
    double from = 0;
    double to = 0;
    /// The instance's time at the end of the step.
    double instance_time = 0;
    /// Multiplies the rate, and the size of a burst.
    double emission_scale = 0;
    int most_cycles = 0;
    /// Since the system started, at the start of the step.
    double system_time = 0;
    /// Of the emitter.
    double speed = 0;
};

class EmitterClock {
public:
    /// Off for good.
    EmitterClock() = default;

    /// It waits out `delay`, and its own start delay, first.
    EmitterClock(const Schedule& schedule, std::uint32_t key, bool starts_on, double delay)
        : key_(key) {
        if (schedule.start_delay.min != 0 || schedule.start_delay.max != 0) {
            delay += draw(schedule.start_delay);
        }
        if (!starts_on) {
            switch_off(schedule);
            timer_ += delay;
        } else if (delay > 0) {
            timer_ = delay;
        } else {
            switch_on(schedule);
        }
    }

    /// Differs each time that it is switched on, and from one clock to another.
    [[nodiscard]] std::uint32_t run_id() const { return key_ + draws_; }
    [[nodiscard]] bool is_on() const { return is_on_; }
    /// Whether it will never fire again.
    [[nodiscard]] bool is_spent() const { return !is_on_ && timer_ == never; }

    /// Counts births that are asked of its emitter, and returns how many there were before.
    std::uint32_t count_births(std::uint64_t count) {
        return std::exchange(births_, births_ + static_cast<std::uint32_t>(count));
    }

    /// What `run` does for a steady rate, if it is on for the whole step; otherwise nothing.
    bool run_steadily(double rate, double dt, double instance_time, const auto& fire) {
        if (!is_on_ || timer_ <= dt) {
            return false;
        }
        timer_ -= dt;
        accrue(rate, rounding_allowance(rate * instance_time, 1), 0, dt, fire);
        return true;
    }

    /// Calls `fire(Births)` for each stretch in which it is on and some birth falls due. Returns
    /// the time that it had to skip to keep within `most_cycles`.
    double run(const Schedule& schedule, const Interval& span, const auto& fire) {
        // A bound `duration` may have changed what kind of timer it has.
        if (is_on_ && (schedule.bursts || schedule.ends == (timer_ == never))) {
            switch_on(schedule);
        }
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
    /// Keeps the count of the longest step within 63 bits.
    static constexpr double highest_rate = 1e9;

    void emit(const Schedule& schedule, const Interval& span, double now, double until,
              const auto& fire) {
        if (schedule.bursts) {
            const double size =
                schedule.rate * span.emission_scale * schedule.factor_at(span.system_time + now);
            if (size >= 1) {
                fire(
                    Births{static_cast<std::uint64_t>(std::min(size, highest_rate)), span.from, 0});
            }
            return;
        }
        const double rate =
            (schedule.rate + schedule.rate_over_distance * span.speed) * span.emission_scale;
        const double allowance = rounding_allowance(rate * span.instance_time, 1);
        if (schedule.keyed == nullptr) {
            accrue(rate, allowance, now, until, fire);
            return;
        }
        // The keys are read in the middle of slices that are the same at every frame rate.
        const double slice = std::max(1.0 / 120, (until - now) / span.most_cycles);
        double edge = std::floor((span.system_time + now) / slice) * slice;
        for (int slices = 0; now < until && slices <= span.most_cycles + 1;
             ++slices, edge += slice) {
            const double end = std::clamp(edge + slice - span.system_time, now, until);
            accrue(rate * schedule.factor_at(edge + slice / 2), allowance, std::exchange(now, end),
                   end, fire);
        }
    }

    void accrue(double rate, double allowance, double now, double until, const auto& fire) {
        rate = std::min(rate, highest_rate);
        const double owed_before = owed_;
        owed_ += rate * (until - now);
        const double due = owed_ + allowance;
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
    std::uint32_t births_ = 0;
    bool is_on_ = false;
};

} // namespace mote::detail
