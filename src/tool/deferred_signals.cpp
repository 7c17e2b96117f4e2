#include "tool/deferred_signals.hpp"

#include <array>
#include <atomic>
#include <csignal>

namespace mote::tool {

namespace {

using SignalAction = struct sigaction;

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

std::array<SignalAction, ending_signals.size()> earlier_actions{};
int deferral_count = 0;
std::atomic<int> pending_signal = 0;

} // namespace

DeferredSignals::DeferredSignals() {
    if (deferral_count++ != 0) {
        return;
    }
    // Without SA_RESTART, so that a write that waits on a pipe gives up.
    SignalAction note{};
    note.sa_handler = [](int number) { pending_signal = number; };
    for (std::size_t index = 0; index < ending_signals.size(); ++index) {
        sigaction(ending_signals[index], nullptr, &earlier_actions[index]);
        if (earlier_actions[index].sa_handler != SIG_IGN) { // as under nohup
            sigaction(ending_signals[index], &note, nullptr);
        }
    }
}

DeferredSignals::~DeferredSignals() {
    if (--deferral_count != 0) {
        return;
    }
    for (std::size_t index = 0; index < ending_signals.size(); ++index) {
        sigaction(ending_signals[index], &earlier_actions[index], nullptr);
    }
    if (const int number = pending_signal.exchange(0); number != 0) {
        std::raise(number);
    }
}

bool DeferredSignals::is_pending() {
    return pending_signal != 0;
}

} // namespace mote::tool
