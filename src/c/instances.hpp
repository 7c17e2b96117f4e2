// What the C functions that take an instance share.
#pragma once

#include "c/objects.hpp"

namespace mote::c {

inline mote_instance handle_of(Instance instance) {
    return mote_instance{instance.generation} << 32U | instance.slot;
}

inline Instance instance_from(mote_instance handle) {
    return {static_cast<std::uint32_t>(handle), static_cast<std::uint32_t>(handle >> 32U)};
}

/// Calls `act(world, instance)` if the handle is current. It returns a status, or whether it
/// worked.
template <class Self>
mote_status with_instance(Self* self, mote_instance handle, const void* needed, const auto& act) {
    return guarded({self, needed}, [&] {
        const Instance instance = instance_from(handle);
        if (!self->world.contains(instance)) {
            return MOTE_STALE_HANDLE;
        }
        if constexpr (std::is_same_v<decltype(act(self->world, instance)), bool>) {
            return ok_if(act(self->world, instance));
        } else {
            return act(self->world, instance);
        }
    });
}

/// Tells a refusal for want of memory from one for a bad argument.
mote_status status_of(World& world, const auto& attempt,
                      mote_status otherwise = MOTE_BAD_ARGUMENT) {
    const std::uint64_t failures = world.stats().failed_allocations;
    return attempt()                                      ? MOTE_OK
           : world.stats().failed_allocations != failures ? MOTE_OUT_OF_MEMORY
                                                          : otherwise;
}

} // namespace mote::c
