// Saving and restoring a world. Restoring first takes all the memory that it needs, keeping what it
// can of the instances that are there, and only then changes anything.
#include "runtime/world/world_state.hpp"

namespace mote {

namespace detail {

struct SavedWorld {
    static constexpr std::uint32_t vacant = ~0U;

    struct Slot {
        std::uint32_t generation;
        std::uint32_t next_vacant;
        std::uint32_t group;
    };

    struct Group {
        Effect effect;
        std::size_t instances;
        std::size_t active;
        std::uint64_t live;
    };

    /// How much of each kind one system of one instance holds.
    struct Sizes {
        Pages::Shape pages;
        std::uint32_t emitted_emitters;
        std::uint32_t requests;
    };

    struct alignas(line_bytes) Line {
        std::array<std::byte, line_bytes> bytes;
    };

    bool is_filled = false;
    WorldData data;
    Vector3<double> shift{0, 0, 0};
    std::uint32_t first_vacant = 0;
    std::vector<Group> groups;
    std::vector<Slot> slots;
    std::vector<Sizes> sizes;
    /// Of the buffers of the systems that have inputs, in the same order.
    std::vector<std::size_t> buffer_sizes;
    std::vector<Viewpoint> viewers;
    std::vector<Body> bodies;
    std::vector<Grid<float>> grids;
    /// For each slot, what it has on a GPU. It is empty for a world that has none.
    std::vector<std::shared_ptr<const SavedGpuInstance>> on_gpu;

    /// The instances, in the order of their slots, as `for_data` and `for_contents` list them.
    std::unique_ptr<Line[]> lines;
    std::size_t byte_count = 0;
    std::size_t byte_capacity = 0;

    [[nodiscard]] std::byte* bytes() const {
        return static_cast<std::byte*>(static_cast<void*>(lines.get()));
    }
    [[nodiscard]] float* floats_at(std::size_t offset) const {
        return static_cast<float*>(static_cast<void*>(bytes() + offset));
    }
};

namespace {

/// Calls `visit(memory, bytes)` for the plain data of an instance.
void for_data(InstanceData& data, const auto& visit) {
    static_assert(std::is_trivially_copyable_v<InstanceData>);
    // In halves, since a compiler copies more at once by a string instruction that is slow to
    // start.
    constexpr std::size_t half = sizeof data / 2;
    visit(&data, half);
    visit(static_cast<std::byte*>(static_cast<void*>(&data)) + half, sizeof data - half);
}

/// The same for a system, and then `visit_page(data, floats, address of the next page)`. Counts
/// come before particles, so this serves for reading too.
void for_contents(SystemState& system, std::uintptr_t next, const auto& visit,
                  const auto& visit_page) {
    static_assert(std::is_trivially_copyable_v<SystemData>);
    const auto visit_each = [&](auto&& items) {
        for (auto& item : items) {
            visit(&item, sizeof item);
        }
    };
    visit(static_cast<SystemData*>(&system), sizeof(SystemData));
    visit_each(system.emitters);
    visit_each(system.parameters);
    visit_each(system.emitted_emitters);
    visit_each(system.requests);

    if (system.inputs != nullptr) {
        system.inputs->for_contents(visit);
    }
    for (Page& page : system.pages.all()) {
        visit(&page.extent, sizeof page.extent);
        visit(&page.count, sizeof page.count);
        const bool is_last = &page == &system.pages.all().back();
        visit_page(page.data, blocks_in(page.count) * system.layout().block_floats,
                   is_last ? next : std::bit_cast<std::uintptr_t>((&page)[1].data));
    }
}

void for_input_buffers(const SystemState& system, const auto& visit) {
    if (system.inputs != nullptr) {
        system.inputs->for_buffers(visit);
    }
}

/// Long copies are quickest from the start of one cache line to that of another.
std::size_t next_line(std::size_t offset) {
    return (offset + line_bytes - 1) / line_bytes * line_bytes;
}

/// Asks for the instance that is a few slots on.
void prefetch_ahead(std::span<const InstanceTable::Slot> slots, std::size_t index) {
    if (index + 8 < slots.size()) {
        prefetch(std::bit_cast<std::uintptr_t>(slots[index + 8].instance),
                 sizeof(InstanceState) + sizeof(SystemState) + sizeof(EmitterState));
    }
}

/// Calls `visit(instance, next)`, where `next` is the address of the next slot's particles. It is
/// only a hint for the cache: restoring may free them.
void for_instances(std::span<const InstanceTable::Slot> slots, const auto& visit) {
    for (std::size_t index = 0; index < slots.size(); ++index) {
        prefetch_ahead(slots, index);
        if (InstanceState* instance = slots[index].instance) {
            const InstanceState* after = slots[std::min(index + 1, slots.size() - 1)].instance;
            const Pages& next = (after != nullptr ? after : instance)->systems.front().pages;
            visit(*instance, std::bit_cast<std::uintptr_t>(next.all().front().data));
        }
    }
}

/// Returns how many bytes the instances take. It has written them all only if they fit.
std::size_t write_instances(const WorldState& world, SavedWorld& saved) {
    const Buffer<EffectGroup*>& groups = world.instances.groups;
    const auto copy_blocks = kernels_for(world.isa)->copy_blocks;
    std::byte* const start = saved.bytes();
    const std::size_t capacity = saved.byte_capacity;
    std::size_t total = 0;
    std::size_t group = 0;
    const auto write = [&](const void* memory, std::size_t bytes) {
        total += bytes;
        if (total <= capacity) {
            std::memcpy(start + total - bytes, memory, bytes);
        }
    };
    const auto write_page = [&](const float* data, std::size_t floats, std::uintptr_t upcoming) {
        const std::size_t offset = next_line(total);
        total = offset + floats * sizeof(float);
        if (total <= capacity) {
            copy_blocks(saved.floats_at(offset), data, floats, upcoming);
        }
    };
    saved.sizes.clear();
    saved.buffer_sizes.clear();
    for_instances(world.instances.slots, [&](InstanceState& instance, std::uintptr_t next) {
        // Neighbours are often of one group, so the search starts where the last one ended.
        while (groups[group] != &instance.group) {
            group = (group + 1) % groups.size();
        }
        saved.slots[instance.handle.slot].group = static_cast<std::uint32_t>(group);
        for_data(instance, write);
        for (SystemState& system : instance.systems) {
            saved.sizes.push_back({system.pages.shape(),
                                   static_cast<std::uint32_t>(system.emitted_emitters.size()),
                                   static_cast<std::uint32_t>(system.requests.size())});
            for_input_buffers(
                system, [&](const auto& buffer) { saved.buffer_sizes.push_back(buffer.size()); });
            for_contents(system, next, write, write_page);
        }
    });
    return total;
}

void read_instances(WorldState& world, const SavedWorld& saved) {
    const auto copy_blocks = kernels_for(world.isa)->copy_blocks;
    const SavedWorld::Sizes* sizes = saved.sizes.data();
    const std::size_t* buffer_size = saved.buffer_sizes.data();
    const std::byte* const start = saved.bytes();
    std::size_t done = 0;
    const auto read = [&](void* memory, std::size_t bytes) {
        std::memcpy(memory, start + std::exchange(done, done + bytes), bytes);
    };
    const auto read_page = [&](float* data, std::size_t floats, std::uintptr_t upcoming) {
        copy_blocks(data, saved.floats_at(next_line(done)), floats, upcoming);
        done = next_line(done) + floats * sizeof(float);
    };
    for_instances(world.instances.slots, [&](InstanceState& instance, std::uintptr_t next) {
        for_data(instance, read);
        for (SystemState& system : instance.systems) {
            system.pages.reshape(sizes->pages, system.layout(), world.memory);
            system.emitted_emitters.truncate(sizes->emitted_emitters);
            system.requests.truncate(sizes++->requests);
            for_input_buffers(system, [&](auto& buffer) { buffer.truncate(*buffer_size++); });
            for_contents(system, next, read, read_page);
            if (system.inputs != nullptr) {
                system.inputs->rebuild();
            }
        }
        if (!instance.is_finished) {
            instance.group.active[instance.active_index] = &instance;
        }
    });
    assert(done == saved.byte_count);
}

/// False if some instance's particles cannot be read.
bool save_gpu_instances(const WorldState& world, SavedWorld& saved) {
    const GpuScope scope(world.gpu);
    bool is_whole = true;
    saved.on_gpu.assign(world.gpu != nullptr ? saved.slots.size() : 0, nullptr);
    for (std::size_t slot = 0; slot < saved.on_gpu.size(); ++slot) {
        const InstanceState* instance = world.instances.slots[slot].instance;
        if (instance != nullptr && std::ranges::any_of(instance->systems, &SystemState::gpu)) {
            saved.on_gpu[slot] = instance->gpu->save();
            is_whole = is_whole && saved.on_gpu[slot];
        }
    }
    return is_whole;
}

/// Each system plays where it did when it was saved, if it can.
void restore_gpu_instances(WorldState& world, const SavedWorld& saved) {
    if (world.gpu == nullptr && saved.on_gpu.empty()) {
        return;
    }
    // Late events that arrived while an instance was sought are waiting for the next update.
    world.workers.first().log().events.clear();
    world.workers.first().log().event_values.clear();
    const GpuScope scope(world.gpu);
    world.instances.for_each([&](InstanceState& instance) {
        instance.leave_gpu();
        if (const std::size_t slot = instance.handle.slot;
            slot < saved.on_gpu.size() && saved.on_gpu[slot]) {
            StepCounters counters;
            saved.on_gpu[slot]->restore(instance, world.gpu, world.memory, counters);
            world.count(instance.group, counters);
        }
    });
}

/// Puts the saved groups first, in their order, and fills `world.restored` as far as it gets.
bool make_room_for(WorldState& world, const SavedWorld& saved) {
    InstanceTable& table = world.instances;
    const std::size_t slots = saved.slots.size();
    if (!(world.restored.reserve(slots) && table.slots.reserve(slots) &&
          world.reserve_scratch(slots) && world.viewers.reserve(saved.viewers.size()) &&
          world.obstacles.reserve(saved.bodies.size()))) {
        return false;
    }
    for (std::size_t index = 0; index < saved.groups.size(); ++index) {
        EffectGroup* group = table.group_for(saved.groups[index].effect);
        if (group == nullptr || !group->active.reserve(saved.groups[index].instances)) {
            return false;
        }
        std::swap(*std::ranges::find(table.groups, group), table.groups[index]);
    }
    const SavedWorld::Sizes* sizes = saved.sizes.data();
    const std::size_t* buffer_size = saved.buffer_sizes.data();
    for (std::size_t index = 0; index < slots; ++index) {
        if (saved.slots[index].group == SavedWorld::vacant) {
            world.restored.push_reserved(nullptr);
            continue;
        }
        prefetch_ahead(table.slots, index);
        EffectGroup& group = *table.groups[saved.slots[index].group];
        InstanceState* instance =
            index < table.slots.size() ? table.slots[index].instance : nullptr;
        instance =
            instance != nullptr && &instance->group == &group ? instance : table.create(group);
        if (instance == nullptr) {
            return false;
        }
        world.restored.push_reserved(instance);
        for (SystemState& system : instance->systems) {
            bool has_room = true;
            for_input_buffers(system, [&](auto& buffer) {
                has_room = buffer.reserve(*buffer_size++) && has_room;
            });
            if (!has_room || !system.pages.reserve(sizes->pages, system.layout(), world.memory) ||
                !system.emitted_emitters.reserve(sizes->emitted_emitters) ||
                !system.requests.reserve(sizes->requests)) {
                return false;
            }
            ++sizes;
        }
    }
    return true;
}

/// Where a slot has both a present and a restored instance, destroys the one that is not to stay.
void discard_unwanted(WorldState& world, bool keeps_restored) {
    InstanceTable& table = world.instances;
    for (std::size_t index = 0; index < std::max(world.restored.size(), table.slots.size());
         ++index) {
        InstanceState* present = index < table.slots.size() ? table.slots[index].instance : nullptr;
        InstanceState* restored = index < world.restored.size() ? world.restored[index] : nullptr;
        if (InstanceState* unwanted = keeps_restored ? present : restored;
            unwanted != nullptr && present != restored) {
            table.destroy(*unwanted);
        }
    }
    table.drop_unused_groups();
}

} // namespace

} // namespace detail

Snapshot::Snapshot() = default;
Snapshot::~Snapshot() = default;
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;

std::size_t Snapshot::bytes() const {
    if (!state_ || !state_->is_filled) {
        return 0;
    }
    std::size_t total = sizeof(detail::SavedWorld) + state_->byte_count;
    for (const auto& instance : state_->on_gpu) {
        total += instance ? instance->bytes() : 0;
    }
    return total;
}

bool World::save(Snapshot& snapshot) const {
    using detail::SavedWorld;
    std::unique_ptr<SavedWorld>& owner = detail::Access::owner(snapshot);
    SavedWorld& saved = *(owner ? owner : owner = std::make_unique<SavedWorld>());
    const detail::WorldState& world = *state_;
    saved.is_filled = false;
    saved.groups.clear();
    for (const detail::EffectGroup* group : world.instances.groups) {
        saved.groups.push_back(
            {group->handle, group->instances, group->active.size(), group->live});
    }
    saved.slots.clear();
    for (const auto& slot : world.instances.slots) {
        saved.slots.push_back({slot.generation, slot.next_vacant, SavedWorld::vacant});
    }
    // One pass does it all, unless the snapshot turns out to be too small.
    while ((saved.byte_count = detail::write_instances(world, saved)) > saved.byte_capacity) {
        const std::size_t lines =
            (saved.byte_count + saved.byte_count / 8) / sizeof(SavedWorld::Line) + 1;
        saved.lines.reset(new (std::nothrow) SavedWorld::Line[lines]);
        saved.byte_capacity = saved.lines ? lines * sizeof(SavedWorld::Line) : 0;
        if (!saved.lines) {
            return false;
        }
    }
    saved.data = world.data;
    saved.shift = world.instances.shift();
    saved.first_vacant = world.instances.first_vacant;
    saved.viewers.assign(world.viewers.begin(), world.viewers.end());
    saved.bodies.assign(world.obstacles.scene().bodies.begin(),
                        world.obstacles.scene().bodies.end());
    saved.grids = world.obstacles.grids();
    return saved.is_filled = detail::save_gpu_instances(world, saved);
}

bool World::restore(const Snapshot& snapshot) {
    const detail::StandardFloatMode mode;
    if (snapshot.bytes() == 0) {
        return false;
    }
    const detail::SavedWorld& saved = *detail::Access::owner(snapshot);
    detail::WorldState& world = *state_;
    world.restored.clear();
    const bool has_room = detail::make_room_for(world, saved);
    detail::discard_unwanted(world, has_room);
    if (!has_room) {
        return false;
    }

    detail::InstanceTable& table = world.instances;
    for (std::size_t index = 0; index < saved.groups.size(); ++index) {
        table.groups[index]->active.truncate(saved.groups[index].active);
        table.groups[index]->live = saved.groups[index].live;
    }
    table.slots.clear();
    for (const auto& slot : saved.slots) {
        table.slots.push_reserved(
            {world.restored[table.slots.size()], slot.generation, slot.next_vacant});
    }
    table.set_shift(saved.shift);
    detail::read_instances(world, saved);
    table.first_vacant = saved.first_vacant;
    world.data = saved.data;
    world.viewers.assign_reserved(saved.viewers);
    world.obstacles.assign(saved.bodies, saved.grids);
    world.events.clear();
    detail::restore_gpu_instances(world, saved);
    return true;
}

} // namespace mote
