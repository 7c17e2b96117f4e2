#include "runtime/world/roster.hpp"

namespace mote::detail {

Roster::~Roster() {
    for (const Slot& slot : slots) {
        if (slot.root != nullptr) {
            destroy(*slot.root);
        }
    }
    drop_unused_pools();
}

InstanceState* Roster::add(const Effect& effect) {
    Pool* pool = pool_for(effect);
    const bool has_room = pool != nullptr && pool->active.reserve(pool->instances + 1) &&
                          slots.reserve(instances + 1);
    InstanceState* root = has_room ? create(*pool) : nullptr;
    if (root == nullptr) {
        drop_unused_pools();
        return nullptr;
    }
    if (first_vacant == 0) {
        slots.push_reserved({nullptr, 1, 0});
        first_vacant = static_cast<std::uint32_t>(slots.size());
    }
    Slot& slot = slots[first_vacant - 1];
    const Instance handle{std::exchange(first_vacant, slot.next_vacant) - 1, slot.generation};
    slot.root = root;
    for_systems(*root, [&](InstanceState& instance) { instance.handle = handle; });
    activate(*root);
    return root;
}

InstanceState* Roster::succeed(InstanceState& old, const Effect& effect) {
    Pool* pool = pool_for(effect);
    InstanceState* root =
        pool != nullptr && pool->active.reserve(pool->instances + 1) ? create(*pool) : nullptr;
    if (root != nullptr) {
        if (!old.is_finished) {
            deactivate(old);
        }
        slots[old.handle.slot].root = root;
        for_systems(*root, [&](InstanceState& instance) { instance.handle = old.handle; });
        activate(*root);
    }
    return root;
}

void Roster::remove(InstanceState& root) {
    if (!root.is_finished) {
        deactivate(root);
    }
    Slot& slot = slots[root.handle.slot];
    slot = {nullptr, std::max(1U, slot.generation + 1),
            std::exchange(first_vacant, root.handle.slot + 1)};
    const bool was_last = root.pool->instances == 1;
    destroy(root);
    if (was_last) {
        drop_unused_pools();
    }
}

InstanceState* Roster::find(Instance handle) const {
    const bool is_current =
        handle.slot < slots.size() && slots[handle.slot].generation == handle.generation;
    return is_current ? slots[handle.slot].root : nullptr;
}

void Roster::activate(InstanceState& root) {
    root.is_finished = false;
    root.active_index = static_cast<std::uint32_t>(root.pool->active.size());
    root.pool->active.push_reserved(&root);
}

void Roster::deactivate(InstanceState& root) {
    Buffer<InstanceState*>& active = root.pool->active;
    active.back()->active_index = root.active_index;
    active[root.active_index] = active.back();
    active.truncate(active.size() - 1);
    for_systems(root, [&](InstanceState& instance) { instance.release(memory_); });
}

void Roster::set_shift(Vector3<double> total) {
    if (std::exchange(shift_, total) == total) {
        return;
    }
    for (const Pool* pool : pools) {
        for (BoundSystem* system : pool->systems) {
            system->bind(rounded_shift());
        }
    }
}

Pool* Roster::pool_for(const Effect& effect) {
    for (Pool* pool : pools) {
        if (pool->handle == effect) {
            return pool;
        }
    }
    Pool* pool = memory_.create<Pool>(effect, memory_);
    if (pool != nullptr && !(pool->bind(isa_, scenery_, rounded_shift()) &&
                             crew_.reserve(pool->effect) && pools.push_back(pool))) {
        memory_.destroy(std::exchange(pool, nullptr));
    }
    return pool;
}

InstanceState* Roster::create(Pool& pool) {
    InstanceState* root = nullptr;
    InstanceState** link = &root;
    for (const BoundSystem* bound : pool.systems) {
        void* memory =
            memory_.allocate(sizeof(InstanceState) + InstanceState::trailing_bytes(bound->system));
        if (memory == nullptr) {
            if (root != nullptr) {
                destroy(*root);
            }
            return nullptr;
        }
        *link = new (memory) InstanceState(pool, *bound, root, memory_);
        if (link == &root) {
            ++pool.instances;
            ++instances;
        }
        link = &(*link)->next;
    }
    return root;
}

void Roster::destroy(InstanceState& root) {
    --root.pool->instances;
    --instances;
    for (InstanceState* next = &root; next != nullptr;) {
        InstanceState& instance = *std::exchange(next, next->next);
        const std::size_t trailing = InstanceState::trailing_bytes(instance.system());
        instance.release(memory_);
        instance.~InstanceState();
        memory_.deallocate(&instance, sizeof(InstanceState) + trailing);
    }
}

/// Backwards, and each gap is filled from the end.
void Roster::drop_unused_pools() {
    for (std::size_t index = pools.size(); index-- > 0;) {
        if (pools[index]->instances == 0) {
            memory_.destroy(std::exchange(pools[index], pools.back()));
            pools.truncate(pools.size() - 1);
        }
    }
}

} // namespace mote::detail
