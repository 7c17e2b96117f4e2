// A particle's birth, death or collision, as the CPU's `EventLog` takes it.
#pragma once

#include "gpu/simulation/job.hpp"

namespace mote::detail::gpu {

/// As `Impact`.
struct TracedImpact {
    /// 0 unless it is a collision.
    Bits order;
    Real time_left;
    Vector position;
    Vector normal;
    Vector arriving;
    Vector leaving;
};

/// For a birth or a death.
TracedImpact no_impact(const TracedParticle& particle, Real time_left);

/// Lists the event for the host, and lists what it makes sub-emitters ask for.
void log_event(const Job& job, const TracedParticle& particle, SubEmitter::On kind,
               TracedImpact local);

/// Queues the making of an entry for each of the requests. If there are more than `most`, it drops
/// them all, since which of them found room would depend on the threads. It counts those in word 1
/// of `report`.
void queue_request_entries(Launcher& launcher, const RecordList& requests, std::size_t most,
                           const EntryList& entries, const DeviceBuffer& report);

} // namespace mote::detail::gpu
