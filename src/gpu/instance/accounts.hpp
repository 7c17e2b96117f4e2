// What the host knows of an instance's particles on the device: what it has sent there, and what
// the reports that have come back say.
#pragma once

#include "gpu/storage/particle_store.hpp"
#include "runtime/events/event_log.hpp"
#include "runtime/instance/effect_group.hpp"

namespace mote::detail::gpu {

/// Totals for one system.
struct Sent {
    /// The most births that there can have been.
    std::uint64_t births = 0;
    /// Those that the host has asked for.
    std::uint64_t asked = 0;
    /// The most births that the world's budget has allowed.
    std::uint64_t allowed = 0;
};

/// Where things are in a report. Word 0 counts the events, and word 1 the lost requests.
struct ReportLayout {
    explicit ReportLayout(const CompiledEffect& effect);

    /// For each system: its `StateHeader`, which any lights follow.
    std::vector<std::size_t> headers;
    std::size_t first_event = 2;
    std::size_t event_words = 0;
};

/// The outcome of one update.
struct Report {
    std::vector<Word> words;
    /// For each system, when the update ended.
    std::vector<Sent> sent;
    Timeline clock;
    /// The instance's time at the end of each step.
    std::vector<double> step_times;
    std::size_t most_events = 0;
    /// How far the origin's shifts have moved everything since.
    Vec3 shift{0, 0, 0};
    /// The host does not hear of the events of seeking.
    bool is_silent = false;
};

/// What reports have brought, on its way to the world.
struct Arrivals {
    StepCounters counters;
    std::vector<LoggedEvent> events;
    std::vector<EventValue> values;
    std::uint64_t lost_events = 0;

    void hand_over(EventLog& log, StepCounters& total);
};

struct Account {
    Sent sent;
    /// As of the latest report.
    Sent counted;
    Word occupied = 0;
    Word offspring_asked = 0;
    GpuReadings readings;

    [[nodiscard]] std::uint64_t most_occupied() const {
        return occupied + sent.births - counted.births;
    }
    void shift(Vec3 by, const Layout& layout);
};

/// Updates the accounts, and the counts of the instance's systems. Returns whether the report shows
/// no particle and no trail.
bool apply_report(const Report& report, std::span<Account> accounts, const InstanceState& instance,
                  Arrivals& arrivals);

} // namespace mote::detail::gpu
