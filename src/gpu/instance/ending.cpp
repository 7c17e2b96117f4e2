#include "gpu/instance/ending.hpp"

#include "runtime/instance/trails.hpp"

namespace mote::detail::gpu {

void Ending::note_update(const InstanceState& instance) {
    const bool is_done = std::ranges::all_of(instance.systems, [](const SystemState& system) {
        return (system.gpu != nullptr || system.is_empty()) && system.requests.empty() &&
               system.has_stopped();
    });
    host_done_ = is_done ? std::optional(host_done_.value_or(instance.timeline)) : std::nullopt;
}

void Ending::note_report(const Timeline& then, bool shows_nothing) {
    device_empty_ = shows_nothing ? std::optional(device_empty_.value_or(then)) : std::nullopt;
}

void Ending::put_clock_back(InstanceState& instance) const {
    const Timeline& end =
        device_empty_ && device_empty_->steps > host_done_->steps ? *device_empty_ : *host_done_;
    Timeline& clock = instance.timeline;
    std::tie(clock.time, clock.dt, clock.unplayed, clock.steps) =
        std::tie(end.time, end.dt, end.unplayed, end.steps);
    for (SystemState& system : instance.systems) {
        system.trail_sample = system.layout().trail != 0 ? latest_trail_sample(system) : 0;
        if (system.inputs != nullptr) {
            system.inputs->begin_step();
        }
    }
}

} // namespace mote::detail::gpu
