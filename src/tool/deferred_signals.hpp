#pragma once

namespace mote::tool {

/// While any of these exists, a signal that asks the tool to end (Ctrl+C, SIGTERM, SIGHUP or
/// SIGQUIT) is only noted. It takes effect when the last one is destroyed, so that temporary files
/// can be removed first. For the main thread only.
class DeferredSignals {
public:
    DeferredSignals();
    ~DeferredSignals();
    DeferredSignals(const DeferredSignals&) = delete;
    DeferredSignals& operator=(const DeferredSignals&) = delete;

    /// Whether such a signal has come, so that long work should stop.
    static bool is_pending();
};

} // namespace mote::tool
