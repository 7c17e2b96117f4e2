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

    struct alignas(line_bytes) Line {
        std::array<std::byte, line_bytes> bytes;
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
    [[nodiscard]] float* floats_at(std::size_t offset) const {
        return static_cast<float*>(static_cast<void*>(bytes() + offset));
    }
};

namespace {

/// Calls `visit(memory, bytes)` for each stretch of an instance's state, and then
/// `visit_page(data, floats, upcoming page)`. Counts come before particles, so this serves for
/// reading too.
void for_contents(InstanceState& instance, std::uintptr_t next, const auto& visit,
                  const auto& visit_page) {
    static_assert(std::is_trivially_copyable_v<Progress>);
    const CompiledSystem& system = instance.system();
    // In pieces, since a compiler copies a longer one by a string instruction that is slow to
    // start.
    constexpr std::size_t size = offsetof(Progress, active_index) + sizeof(std::uint32_t);
    auto* const progress =
        static_cast<std::byte*>(static_cast<void*>(static_cast<Progress*>(&instance)));
    visit(progress, size / 2);
    visit(progress + size / 2, size - size / 2);
    for (Source& source : instance.sources()) {
        visit(&source, sizeof source);
    }
    for (float& value : instance.parameters()) {
        visit(&value, sizeof value);
    }
    if (!instance.carriers.empty()) {
        visit(instance.carriers.begin(), instance.carriers.size() * sizeof(Carrier));
    }
    if (!instance.orders.empty()) {
        visit(instance.orders.begin(), instance.orders.size() * sizeof(Order));
    }
    for (Page& page : instance.pages.all()) {
        visit(&page.extent, sizeof page.extent);
        visit(&page.count, sizeof page.count);
        visit_page(page.data, blocks_in(page.count) * system.layout.block_floats,
                   &page != &instance.pages.all().back()
                       ? std::bit_cast<std::uintptr_t>((&page)[1].data)
                       : next);
    }
}

/// Long copies are quickest from the start of one cache line to that of another.
std::size_t next_line(std::size_t offset) {
    return (offset + line_bytes - 1) / line_bytes * line_bytes;
}

/// Asks for the first bytes of the instance that is a few slots on.
void fetch_ahead(std::span<const Roster::Slot> slots, std::size_t index, std::size_t bytes) {
    if (index + 8 < slots.size()) {
        prefetch(std::bit_cast<std::uintptr_t>(slots[index + 8].root), bytes);
    }
}

/// Calls `visit(instance, next)`, where `next` is the address of the next slot's particles. It is
/// only a hint for the cache: restoring may free them.
void for_instances(std::span<const Roster::Slot> slots, const auto& visit) {
    for (std::size_t index = 0; index < slots.size(); ++index) {
        fetch_ahead(slots, index, sizeof(InstanceState) + sizeof(Source));
        if (InstanceState* root = slots[index].root) {
            const InstanceState* after = slots[std::min(index + 1, slots.size() - 1)].root;
            const auto next = std::bit_cast<std::uintptr_t>(
                (after != nullptr ? after : root)->pages.all().front().data);
            for_systems(*root, [&](InstanceState& one) { visit(one, next); });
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
    const auto copy_blocks = kernels_for(isa_)->copy_blocks;
    std::byte* const start = saved.bytes();
    const std::size_t capacity = saved.byte_capacity;
    std::size_t total = 0;
    std::size_t pool = 0;
    const auto write = [&](InstanceState& instance, std::uintptr_t next) {
        // Neighbours are often of one pool, so the search starts where the last one ended.
        while (roster_.pools[pool] != instance.pool) {
            pool = (pool + 1) % roster_.pools.size();
        }
        saved.slots[instance.handle.slot].pool = static_cast<std::uint32_t>(pool);
        saved.sizes.push_back({instance.pages.shape(),
                               static_cast<std::uint32_t>(instance.carriers.size()),
                               static_cast<std::uint32_t>(instance.orders.size())});
        for_contents(
            instance, next,
            [&](const void* memory, std::size_t bytes) {
                total += bytes;
                if (total <= capacity) {
                    std::memcpy(start + total - bytes, memory, bytes);
                }
            },
            [&](const float* data, std::size_t floats, std::uintptr_t upcoming) {
                const std::size_t offset = next_line(total);
                total = offset + floats * sizeof(float);
                if (total <= capacity) {
                    copy_blocks(saved.floats_at(offset), data, floats, upcoming);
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
        fetch_ahead(roster_.slots, index, sizeof(Holdings));
        Pool& pool = *roster_.pools[saved.slots[index].pool];
        InstanceState* root = index < roster_.slots.size() ? roster_.slots[index].root : nullptr;
        root = root != nullptr && root->bound == pool.systems[0] ? root : roster_.create(pool);
        if (root == nullptr) {
            return false;
        }
        successors_.push_reserved(root);
        for (InstanceState* instance = root; instance != nullptr;
             instance = instance->next, ++sizes) {
            if (!instance->pages.reserve(sizes->pages, instance->system().layout, memory_) ||
                (sizes->carriers != 0 && !instance->carriers.reserve(sizes->carriers)) ||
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
    const auto copy_blocks = kernels_for(isa_)->copy_blocks;
    const std::byte* const start = saved.bytes();
    std::size_t done = 0;
    for_instances(roster_.slots, [&](InstanceState& instance, std::uintptr_t next) {
        instance.pages.reshape(sizes->pages, instance.system().layout, memory_);
        instance.carriers.truncate(sizes->carriers);
        instance.orders.truncate(sizes++->orders);
        for_contents(
            instance, next,
            [&](void* memory, std::size_t bytes) {
                std::memcpy(memory, start + std::exchange(done, done + bytes), bytes);
            },
            [&](float* data, std::size_t floats, std::uintptr_t upcoming) {
                copy_blocks(data, saved.floats_at(next_line(done)), floats, upcoming);
                done = next_line(done) + floats * sizeof(float);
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
