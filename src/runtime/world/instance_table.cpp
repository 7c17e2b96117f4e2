#include "runtime/world/instance_table.hpp"

namespace mote::detail {

InstanceTable::~InstanceTable() {
    for_each([&](InstanceState& instance) { destroy(instance); });
    drop_unused_groups();
}

InstanceState* InstanceTable::create_active(const Effect& effect) {
    EffectGroup* group = group_for(effect);
    InstanceState* instance =
        group != nullptr && group->active.reserve(group->instances + 1) ? create(*group) : nullptr;
    if (instance != nullptr) {
        activate(*instance);
    }
    return instance;
}

InstanceState* InstanceTable::add(const Effect& effect) {
    InstanceState* instance = slots.reserve(count + 1) ? create_active(effect) : nullptr;
    if (instance == nullptr) {
        drop_unused_groups();
        return nullptr;
    }
    if (first_vacant == 0) {
        slots.push_reserved({nullptr, 1, 0});
        first_vacant = static_cast<std::uint32_t>(slots.size());
    }
    Slot& slot = slots[first_vacant - 1];
    assert(slot.instance == nullptr);
    instance->handle = {std::exchange(first_vacant, slot.next_vacant) - 1, slot.generation};
    return slot.instance = instance;
}

InstanceState* InstanceTable::add_in_place_of(InstanceState& old, const Effect& effect) {
    InstanceState* instance = create_active(effect);
    if (instance != nullptr) {
        if (!old.is_finished) {
            deactivate(old);
        }
        instance->handle = old.handle;
        slots[old.handle.slot].instance = instance;
    }
    return instance;
}

void InstanceTable::remove(InstanceState& instance) {
    if (!instance.is_finished) {
        deactivate(instance);
    }
    Slot& slot = slots[instance.handle.slot];
    slot = {nullptr, std::max(1U, slot.generation + 1),
            std::exchange(first_vacant, instance.handle.slot + 1)};
    const bool was_last = instance.group.instances == 1;
    destroy(instance);
    if (was_last) {
        drop_unused_groups();
    }
}

InstanceState* InstanceTable::find(Instance handle) const {
    const bool is_current =
        handle.slot < slots.size() && slots[handle.slot].generation == handle.generation;
    return is_current ? slots[handle.slot].instance : nullptr;
}

void InstanceTable::wake(InstanceState& instance) {
    instance.lod.unseen_for = 0;
    if (instance.gpu) {
        instance.gpu->wake();
    }
    if (instance.is_finished) {
        instance.motion.put_at(instance.motion.target);
        activate(instance);
    }
}

void InstanceTable::activate(InstanceState& instance) {
    instance.is_finished = false;
    instance.active_index = static_cast<std::uint32_t>(instance.group.active.size());
    instance.group.active.push_reserved(&instance);
}

void InstanceTable::deactivate(InstanceState& instance) {
    Buffer<InstanceState*>& active = instance.group.active;
    assert(active[instance.active_index] == &instance);
    active.back()->active_index = instance.active_index;
    active[instance.active_index] = active.back();
    active.truncate(active.size() - 1);
    instance.release(memory_);
}

void InstanceTable::set_shift(Vector3<double> total) {
    if (std::exchange(shift_, total) == total) {
        return;
    }
    for (const EffectGroup* group : groups) {
        for (BoundSystem* system : group->systems) {
            system->bind(rounded_shift());
        }
    }
}

EffectGroup* InstanceTable::group_for(const Effect& effect) {
    if (auto* const found = std::ranges::find(groups, effect, &EffectGroup::handle);
        found != groups.end()) {
        return *found;
    }
    auto* group = memory_.create<EffectGroup>(effect, memory_);
    if (group != nullptr && !(group->bind(isa_, scene_, rounded_shift()) &&
                              workers_.reserve(group->effect) && groups.push_back(group))) {
        memory_.destroy(std::exchange(group, nullptr));
    }
    return group;
}

InstanceState* InstanceTable::create(EffectGroup& group) {
    InstanceState* instance = InstanceState::create(group, memory_);
    if (instance != nullptr) {
        ++group.instances;
        ++count;
    }
    return instance;
}

void InstanceTable::destroy(InstanceState& instance) {
    --instance.group.instances;
    --count;
    instance.destroy(memory_);
}

/// Backwards, and each gap is filled from the end.
void InstanceTable::drop_unused_groups() {
    for (std::size_t index = groups.size(); index-- > 0;) {
        if (groups[index]->instances == 0) {
            memory_.destroy(std::exchange(groups[index], groups.back()));
            groups.truncate(groups.size() - 1);
        }
    }
}

} // namespace mote::detail
