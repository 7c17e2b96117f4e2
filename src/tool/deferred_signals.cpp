#include "tool/deferred_signals.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>

namespace mote::tool {

namespace {

int deferral_count = 0;
std::atomic<int> pending_signal = 0;

void note_signal(int number) {
    pending_signal = number;
}

#if defined(_WIN32)
using SignalAction = void (*)(int);

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGBREAK};

SignalAction defer(int number) {
    return std::signal(number, note_signal);
}

void restore(int number, SignalAction earlier) {
    std::signal(number, earlier);
}
#else
using SignalAction = struct sigaction;

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

SignalAction defer(int number) {
    // Without SA_RESTART, so that a write that waits on a pipe gives up.
    SignalAction note{};
    note.sa_handler = note_signal;
    SignalAction earlier{};
    sigaction(number, nullptr, &earlier);
    if (earlier.sa_handler != SIG_IGN) { // as under nohup
        sigaction(number, &note, nullptr);
    }
    return earlier;
}

void restore(int number, const SignalAction& earlier) {
    sigaction(number, &earlier, nullptr);
}
#endif

std::array<SignalAction, ending_signals.size()> earlier_actions{};

} // namespace

DeferredSignals::DeferredSignals() {
    if (deferral_count++ == 0) {
        std::ranges::transform(ending_signals, earlier_actions.begin(), defer);
    }
}

DeferredSignals::~DeferredSignals() {
    if (--deferral_count != 0) {
        return;
    }
    for (std::size_t index = 0; index < ending_signals.size(); ++index) {
        restore(ending_signals[index], earlier_actions[index]);
    }
    if (const int number = pending_signal.exchange(0); number != 0) {
        std::raise(number);
    }
}

bool DeferredSignals::is_pending() {
    return pending_signal != 0;
}

} // namespace mote::tool
