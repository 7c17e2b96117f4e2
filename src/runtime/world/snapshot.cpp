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

    struct alignas(64) Line {
        std::array<std::byte, 64> bytes;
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
    std::unique_ptr<Line[]> lines;
    std::size_t byte_count = 0;
    std::size_t byte_capacity = 0;

    [[nodiscard]] std::byte* bytes() const {
        return static_cast<std::byte*>(static_cast<void*>(lines.get()));
    }
};

namespace {

/// Calls `visit(memory, bytes)` for each stretch of an instance's state. A page's count comes
/// before its particles, so this serves for reading too.
void for_contents(InstanceState& instance, const auto& visit) {
    static_assert(std::is_trivially_copyable_v<Progress>);
    const CompiledSystem& system = instance.system();
    // In pieces, since a compiler copies a longer one by a string instruction that is slow to
    // start.
    constexpr std::size_t size = offsetof(Progress, active_index) + sizeof(std::uint32_t);
    auto* const progress =
        static_cast<std::byte*>(static_cast<void*>(static_cast<Progress*>(&instance)));
    visit(progress, size / 2);
    visit(progress + size / 2, size - size / 2);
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
    }
    for (const Page& page : instance.pages.all()) {
        if (page.count != 0) {
            visit(page.data, blocks_in(page.count) * system.layout.block_floats * sizeof(float));
        }
    }
}

/// Where a stretch goes in a snapshot: long copies are quickest from one cache line to another.
std::size_t place_after(std::size_t end, std::size_t bytes) {
    return bytes < 256 ? end : (end + 63) / 64 * 64;
}

void fetch([[maybe_unused]] const void* memory, [[maybe_unused]] std::size_t bytes) {
#if defined(__GNUC__)
    for (std::size_t done = 0; done < bytes; done += 64) {
        __builtin_prefetch(static_cast<const char*>(memory) + done);
    }
#endif
}

/// Copies, and meanwhile fetches as much of what is to be copied next: the processor cannot foresee
/// the jump from one instance's particles to another's.
void copy_fetching(void* to, const void* from, std::size_t bytes, std::span<const std::byte> next) {
    constexpr std::size_t line = sizeof(SavedWorld::Line);
    if (bytes < 4 * line) {
        std::memcpy(to, from, bytes);
        return;
    }
    std::size_t done = 0;
    for (; done + line <= std::min(bytes, next.size()); done += line) {
        fetch(&next[done], 1);
        std::memcpy(static_cast<char*>(to) + done, static_cast<const char*>(from) + done, line);
    }
    std::memcpy(static_cast<char*>(to) + done, static_cast<const char*>(from) + done, bytes - done);
}

std::span<const std::byte> first_page_of(const InstanceState* instance) {
    if (instance == nullptr) {
        return {};
    }
    const Page& page = instance->pages.all().front();
    return std::as_bytes(
        std::span(page.data, blocks_in(page.count) * instance->system().layout.block_floats));
}

/// Calls `visit(instance, next)`, where `next` is the next slot's particles.
void for_instances(std::span<const Roster::Slot> slots, const auto& visit) {
    for (std::size_t index = 0; index < slots.size(); ++index) {
        if (index + 8 < slots.size() && slots[index + 8].root != nullptr) {
            fetch(slots[index + 8].root, sizeof(InstanceState) + sizeof(Source));
        }
        if (slots[index].root != nullptr) {
            const auto next =
                first_page_of(index + 1 < slots.size() ? slots[index + 1].root : nullptr);
            for_systems(*slots[index].root, [&](InstanceState& one) { visit(one, next); });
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
    for (const auto& [root, generation, next_vacant] : roster_.slots) {
        saved.slots.push_back({generation, next_vacant, SavedWorld::vacant});
    }

    // One pass does it all, unless the snapshot turns out to be too small.
    std::size_t total = 0;
    std::size_t pool = 0;
    const auto write = [&](InstanceState& instance, std::span<const std::byte> next) {
        // Neighbours are often of one pool, so the search starts where the last one ended.
        while (roster_.pools[pool] != instance.pool) {
            pool = (pool + 1) % roster_.pools.size();
        }
        saved.slots[instance.handle.slot].pool = static_cast<std::uint32_t>(pool);
        saved.sizes.push_back({instance.pages.shape(),
                               static_cast<std::uint32_t>(instance.carriers.size()),
                               static_cast<std::uint32_t>(instance.orders.size())});
        for_contents(instance, [&](const void* memory, std::size_t bytes) {
            total = place_after(total, bytes) + bytes;
            if (total <= saved.byte_capacity && bytes != 0) {
                copy_fetching(saved.bytes() + total - bytes, memory, bytes, next);
            }
        });
    };
    saved.sizes.clear();
    for_instances(roster_.slots, write);
    if (total > saved.byte_capacity) {
        const std::size_t lines = (total + total / 8) / sizeof(SavedWorld::Line) + 1;
        saved.lines.reset(new (std::nothrow) SavedWorld::Line[lines]);
        saved.byte_capacity = saved.lines ? lines * sizeof(SavedWorld::Line) : 0;
        return saved.lines && save(saved);
    }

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
        if (index + 8 < roster_.slots.size() && roster_.slots[index + 8].root != nullptr) {
            fetch(roster_.slots[index + 8].root, sizeof(InstanceState));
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
    std::size_t done = 0;
    for_instances(roster_.slots, [&](InstanceState& instance, std::span<const std::byte> next) {
        instance.pages.reshape(sizes->pages, instance.system().layout, memory_);
        instance.carriers.truncate(sizes->carriers);
        instance.orders.truncate(sizes++->orders);
        for_contents(instance, [&](void* memory, std::size_t bytes) {
            done = place_after(done, bytes) + bytes;
            copy_fetching(memory, saved.bytes() + done - bytes, bytes, next);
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
