// Saving and restoring a world. Restoring first takes all the memory that it needs, keeping what it
// can of the instances that are there, and only then changes anything.
#include "runtime/world/world_state.hpp"

#include <cstring>

namespace mote {

namespace detail {

struct SavedWorld {
    static constexpr std::uint32_t vacant = ~0U;

    struct Slot {
        std::uint32_t generation;
        std::uint32_t next_vacant;
        std::uint32_t pool;
    };

    struct SavedPool {
        Effect effect;
        std::size_t instances;
        std::size_t active;
        std::uint64_t live;
    };

    /// How much of each kind one system of one instance holds.
    struct Sizes {
        Pages::Shape pages;
        std::uint32_t carriers;
        std::uint32_t orders;
    };

    bool is_filled = false;
    Ledger ledger;
    Vector3<double> shift{0, 0, 0};
    std::uint32_t first_vacant = 0;
    std::vector<SavedPool> pools;
    std::vector<Slot> slots;
    std::vector<Sizes> sizes;
    std::vector<Viewpoint> viewers;
    std::vector<Body> bodies;
    std::vector<Grid<float>> grids;

    /// The instances, in the order of their slots, as `for_contents` lists them.
    std::unique_ptr<std::byte[]> bytes;
    std::size_t byte_count = 0;
    std::size_t byte_capacity = 0;
};

namespace {

/// Calls `visit(memory, bytes)` for each stretch of an instance's state. A page's count comes
/// before its particles, so this serves for reading too.
void for_contents(InstanceState& instance, const auto& visit) {
    static_assert(std::is_trivially_copyable_v<Progress>);
    const CompiledSystem& system = instance.system();
    visit(static_cast<Progress*>(&instance),
          offsetof(Progress, active_index) + sizeof(std::uint32_t));
    visit(instance.sources().data(), InstanceState::trailing_bytes(system));
    if (!instance.carriers.empty()) {
        visit(instance.carriers.begin(), instance.carriers.size() * sizeof(Carrier));
    }
    if (!instance.orders.empty()) {
        visit(instance.orders.begin(), instance.orders.size() * sizeof(Order));
    }
    for (Page& page : instance.pages.all()) {
        visit(&page.extent, sizeof page.extent);
        visit(&page.count, sizeof page.count);
        if (page.count != 0) {
            visit(page.data, blocks_in(page.count) * system.layout.block_floats * sizeof(float));
        }
    }
}

void for_instances(std::span<const Roster::Slot> slots, const auto& visit) {
    for (const Roster::Slot& slot : slots) {
        if (slot.root != nullptr) {
            for_systems(*slot.root, visit);
        }
    }
}

} // namespace

bool WorldState::save(SavedWorld& saved) const {
    saved.is_filled = false;
    saved.pools.clear();
    for (Pool* pool : roster_.pools) {
        saved.pools.push_back({pool->handle, pool->instances, pool->active.size(), pool->live});
    }
    saved.slots.clear();
    std::size_t pool = 0;
    for (const auto& [root, generation, next_vacant] : roster_.slots) {
        // Neighbours are often of one pool, so the search starts where the last one ended.
        while (root != nullptr && roster_.pools[pool] != root->pool) {
            pool = (pool + 1) % roster_.pools.size();
        }
        saved.slots.push_back(
            {generation, next_vacant,
             root != nullptr ? static_cast<std::uint32_t>(pool) : SavedWorld::vacant});
    }

    saved.sizes.clear();
    std::size_t total = 0;
    for_instances(roster_.slots, [&](InstanceState& instance) {
        saved.sizes.push_back({instance.pages.shape(),
                               static_cast<std::uint32_t>(instance.carriers.size()),
                               static_cast<std::uint32_t>(instance.orders.size())});
        for_contents(instance, [&](const void* /*memory*/, std::size_t bytes) { total += bytes; });
    });
    if (total > saved.byte_capacity) {
        saved.bytes.reset(new (std::nothrow) std::byte[total + total / 8]);
        saved.byte_capacity = saved.bytes ? total + total / 8 : 0;
    }
    if (total > saved.byte_capacity) {
        return false;
    }
    std::byte* out = saved.bytes.get();
    for_instances(roster_.slots, [&](InstanceState& instance) {
        for_contents(instance, [&](const void* memory, std::size_t bytes) {
            std::memcpy(std::exchange(out, out + bytes), memory, bytes);
        });
    });

    saved.byte_count = total;
    saved.ledger = ledger_;
    saved.shift = roster_.shift();
    saved.first_vacant = roster_.first_vacant;
    saved.viewers.assign(viewers_.begin(), viewers_.end());
    saved.bodies.assign(scenery_.scenery().bodies.begin(), scenery_.scenery().bodies.end());
    saved.grids = scenery_.grids();
    return saved.is_filled = true;
}

/// Puts the saved pools first, in their order, and fills `successors_` as far as it gets.
bool WorldState::make_room_for(const SavedWorld& saved) {
    const std::size_t slots = saved.slots.size();
    if (!(successors_.reserve(slots) && roster_.slots.reserve(slots) && reserve_scratch(slots) &&
          viewers_.reserve(saved.viewers.size()) && scenery_.reserve(saved.bodies.size()))) {
        return false;
    }
    for (std::size_t index = 0; index < saved.pools.size(); ++index) {
        Pool* pool = roster_.pool_for(saved.pools[index].effect);
        if (pool == nullptr || !pool->active.reserve(saved.pools[index].instances)) {
            return false;
        }
        std::swap(*std::ranges::find(roster_.pools, pool), roster_.pools[index]);
    }
    const SavedWorld::Sizes* sizes = saved.sizes.data();
    for (std::size_t index = 0; index < slots; ++index) {
        if (saved.slots[index].pool == SavedWorld::vacant) {
            successors_.push_reserved(nullptr);
            continue;
        }
        Pool& pool = *roster_.pools[saved.slots[index].pool];
        InstanceState* root = index < roster_.slots.size() ? roster_.slots[index].root : nullptr;
        root = root != nullptr && root->pool == &pool ? root : roster_.create(pool);
        if (root == nullptr) {
            return false;
        }
        successors_.push_reserved(root);
        for (InstanceState* instance = root; instance != nullptr;
             instance = instance->next, ++sizes) {
            if (!instance->pages.reserve(sizes->pages, instance->system().layout, memory_) ||
                !instance->carriers.reserve(sizes->carriers) ||
                !instance->orders.reserve(sizes->orders)) {
                return false;
            }
        }
    }
    return true;
}

bool WorldState::restore(const SavedWorld& saved) {
    successors_.clear();
    const bool has_room = saved.is_filled && make_room_for(saved);
    // Whichever of a slot's two instances is not to stay goes.
    for (std::size_t index = 0; index < std::max(successors_.size(), roster_.slots.size());
         ++index) {
        InstanceState* present = index < roster_.slots.size() ? roster_.slots[index].root : nullptr;
        InstanceState* successor = index < successors_.size() ? successors_[index] : nullptr;
        if (InstanceState* loser = has_room ? present : successor;
            loser != nullptr && present != successor) {
            roster_.destroy(*loser);
        }
    }
    roster_.drop_unused_pools();
    if (!has_room) {
        return false;
    }

    for (std::size_t index = 0; index < saved.pools.size(); ++index) {
        roster_.pools[index]->active.truncate(saved.pools[index].active);
        roster_.pools[index]->live = saved.pools[index].live;
    }
    roster_.slots.clear();
    for (const SavedWorld::Slot& slot : saved.slots) {
        roster_.slots.push_reserved(
            {successors_[roster_.slots.size()], slot.generation, slot.next_vacant});
    }
    const SavedWorld::Sizes* sizes = saved.sizes.data();
    const std::byte* in = saved.bytes.get();
    for_instances(roster_.slots, [&](InstanceState& instance) {
        instance.pages.reshape(sizes->pages, instance.system().layout, memory_);
        instance.carriers.truncate(sizes->carriers);
        instance.orders.truncate(sizes++->orders);
        for_contents(instance, [&](void* memory, std::size_t bytes) {
            std::memcpy(memory, std::exchange(in, in + bytes), bytes);
        });
        if (instance.root == &instance && !instance.is_finished) {
            instance.pool->active[instance.active_index] = &instance;
        }
    });

    ledger_ = saved.ledger;
    roster_.first_vacant = saved.first_vacant;
    roster_.set_shift(saved.shift);
    viewers_.assign_reserved(saved.viewers);
    scenery_.assign(saved.bodies, saved.grids);
    events_.clear();
    return true;
}

} // namespace detail

Snapshot::Snapshot() = default;
Snapshot::~Snapshot() = default;
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;

std::size_t Snapshot::bytes() const {
    return state_ && state_->is_filled ? sizeof(detail::SavedWorld) + state_->byte_count : 0;
}

bool World::save(Snapshot& snapshot) const {
    std::unique_ptr<detail::SavedWorld>& saved = detail::Access::owner(snapshot);
    if (!saved) {
        saved = std::make_unique<detail::SavedWorld>();
    }
    return state_->save(*saved);
}

bool World::restore(const Snapshot& snapshot) {
    const detail::StandardFloatMode mode;
    const std::unique_ptr<detail::SavedWorld>& saved = detail::Access::owner(snapshot);
    return saved && state_->restore(*saved);
}

} // namespace mote
