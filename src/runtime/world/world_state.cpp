#include "runtime/world/world_state.hpp"

#include "runtime/world/budget.hpp"

#include <chrono>

namespace mote::detail {

namespace {

/// About as many particles as a task should have: enough to be worth a thread, and few enough to be
/// in the cache still when their births are added.
constexpr std::uint64_t particles_per_task = 4096;

} // namespace

WorldState::WorldState(const WorldOptions& options)
    : memory_(options.allocator),
      isa_(options.isa && is_available(*options.isa) ? *options.isa : fastest_isa()),
      seed_(options.seed), crew_(*kernels_for(isa_), options.jobs, memory_), slots_(memory_),
      pools_(memory_), viewers_(memory_), tasks_(memory_), claims_(memory_) {}

WorldState::~WorldState() {
    for (const Slot& slot : slots_) {
        if (slot.instance != nullptr) {
            destroy(*slot.instance);
        }
    }
}

Pool* WorldState::pool_for(const Effect& effect) {
    for (Pool* pool : pools_) {
        if (pool->handle == effect) {
            return pool;
        }
    }
    Pool* pool = memory_.create<Pool>(effect, memory_);
    if (pool != nullptr &&
        !(pool->bind(isa_) && crew_.reserve(pool->effect) && pools_.push_back(pool))) {
        memory_.destroy(std::exchange(pool, nullptr));
    }
    return pool;
}

void WorldState::drop_if_unused(Pool& pool) {
    if (pool.members == 0) {
        *std::ranges::find(pools_, &pool) = pools_.back();
        pools_.truncate(pools_.size() - 1);
        memory_.destroy(&pool);
    }
}

Instance WorldState::spawn(const Effect& effect, const Transform& at, const SpawnOptions& options) {
    Pool* pool = pool_for(effect);
    if (pool == nullptr) {
        return {};
    }
    const std::size_t total = stats_.instances + 1;
    const std::size_t emitters = pool->effect.emitters.size();
    const bool has_room = pool->active.reserve(pool->members + 1) && slots_.reserve(total) &&
                          tasks_.reserve(total) && claims_.reserve(total);
    void* memory = has_room ? memory_.allocate(InstanceState::bytes_for(emitters)) : nullptr;
    if (memory == nullptr) {
        drop_if_unused(*pool);
        return {};
    }
    auto& instance = *new (memory) InstanceState(*pool, emitters, memory_);
    std::ranges::uninitialized_value_construct(instance.sources());

    if (first_vacant_ == 0) {
        slots_.push_reserved({nullptr, 1, 0});
        first_vacant_ = static_cast<std::uint32_t>(slots_.size());
    }
    instance.slot = first_vacant_ - 1;
    Slot& slot = slots_[instance.slot];
    first_vacant_ = slot.next_vacant;
    slot.instance = &instance;

    instance.seed = options.seed.value_or(Stream(seed_, 0).key(spawned_++));
    instance.frees_itself = options.free_when_finished;
    instance.priority = options.priority;
    instance.fade_distance = options.fade_distance;
    instance.sleep_after =
        options.sleep_after.value_or(effect.description().nonvisible_update_timeout);
    instance.put_at(at);
    instance.start_emitters(pool->effect);
    activate(instance);
    ++pool->members;
    ++stats_.instances;
    return {instance.slot, slot.generation};
}

void WorldState::destroy(InstanceState& instance) {
    Pool& pool = *instance.pool;
    if (!instance.is_finished) {
        deactivate(instance);
    }
    record(pool, {.died = instance.live});

    Slot& slot = slots_[instance.slot];
    slot = {nullptr, std::max(1U, slot.generation + 1),
            std::exchange(first_vacant_, instance.slot + 1)};
    const std::size_t bytes = InstanceState::bytes_for(instance.source_count);
    instance.~InstanceState();
    memory_.deallocate(&instance, bytes);
    --stats_.instances;
    --pool.members;
    drop_if_unused(pool);
}

void WorldState::restart(InstanceState& instance) {
    instance.start_emitters(instance.pool->effect);
    if (instance.is_finished) {
        instance.put_at(instance.target);
        instance.unseen_for = 0;
        activate(instance);
    }
}

void WorldState::activate(InstanceState& instance) {
    instance.is_finished = false;
    instance.active_index = static_cast<std::uint32_t>(instance.pool->active.size());
    instance.pool->active.push_reserved(&instance);
}

void WorldState::deactivate(InstanceState& instance) {
    Buffer<InstanceState*>& active = instance.pool->active;
    active.back()->active_index = instance.active_index;
    active[instance.active_index] = active.back();
    active.truncate(active.size() - 1);
    instance.pages.release(instance.pool->effect.layout, memory_);
    instance.carriers.release();
}

/// For an instance that a stepper has just found to be finished.
void WorldState::retire(InstanceState& instance) {
    deactivate(instance);
    if (instance.frees_itself) {
        destroy(instance);
    }
}

InstanceState* WorldState::find(Instance handle) const {
    const bool is_current =
        handle.slot < slots_.size() && slots_[handle.slot].generation == handle.generation;
    return is_current ? slots_[handle.slot].instance : nullptr;
}

void WorldState::plan_tasks() {
    tasks_.clear();
    shared_tasks_ = 0;
    for (Pool* pool : pools_) {
        const std::span<InstanceState* const> active = pool->active;
        const std::uint64_t fitting = particles_per_task * active.size() / (pool->live + 1);
        const std::size_t stride = std::clamp<std::uint64_t>(fitting, 1, Stepper::most_instances);
        const bool are_shared =
            fitting == 0 && crew_.size() > 1 && active.size() < 4 * crew_.size();
        for (std::size_t first = 0; first < active.size(); first += stride) {
            tasks_.push_reserved(
                {pool, active.subspan(first, std::min(stride, active.size() - first)), {}});
            if (are_shared) {
                std::swap(tasks_.back(), tasks_[shared_tasks_++]);
            }
        }
    }
}

void WorldState::update(double dt) {
    const auto start = std::chrono::steady_clock::now();
    if (budget_) {
        allot_births(pools_, room_in_budget(), dt, claims_);
    }
    plan_tasks();
    const auto play = [&](Stepper& stepper, Task& task, Crew* helpers) {
        task.tally = stepper.play(*task.pool, task.instances, dt, viewers_, helpers);
    };
    for (std::size_t index = 0; index < shared_tasks_; ++index) {
        play(crew_.leader(), tasks_[index], &crew_);
    }
    crew_.share(tasks_.size() - shared_tasks_, [&](Stepper& stepper, std::size_t index) {
        play(stepper, tasks_[shared_tasks_ + index], nullptr);
    });

    for (const Task& task : tasks_) {
        record(*task.pool, task.tally);
    }
    // Backwards, since retiring moves the last instance, and perhaps the last pool, into the gap.
    for (std::size_t index = pools_.size(); index-- > 0;) {
        Pool& pool = *pools_[index];
        for (std::size_t left = std::exchange(pool.just_finished, 0), at = pool.active.size();
             left > 0;) {
            if (InstanceState& instance = *pool.active[--at]; instance.is_finished) {
                --left;
                retire(instance);
            }
        }
    }
    stats_.update_time =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

bool WorldState::play_alone(InstanceState& instance, double dt) {
    if (instance.is_finished) {
        return false;
    }
    instance.allowance = budget_ ? room_in_budget() : unlimited;
    Pool& pool = *instance.pool;
    record(pool, crew_.leader().play(pool, std::array{&instance}, dt, {},
                                     crew_.size() > 1 ? &crew_ : nullptr));
    if (std::exchange(pool.just_finished, 0) == 0) {
        return true;
    }
    retire(instance);
    return false;
}

void WorldState::record(Pool& pool, const Tally& tally) {
    pool.live += tally.emitted - tally.died;
    pool.just_finished += tally.finished;
    stats_.particles.live += tally.emitted - tally.died;
    stats_.particles.emitted += tally.emitted;
    stats_.particles.died += tally.died;
    stats_.particles.dropped += tally.dropped;
    stats_.skipped_time += tally.skipped_time;
}

std::uint64_t WorldState::room_in_budget() const {
    const std::uint64_t cap = budget_.value_or(unlimited);
    return cap - std::min(cap, stats_.particles.live);
}

void WorldState::set_budget(std::optional<std::uint64_t> particles) {
    if (budget_ && !particles) {
        for (const Slot& slot : slots_) {
            if (slot.instance != nullptr) {
                slot.instance->allowance = unlimited;
            }
        }
    }
    budget_ = particles;
}

bool WorldState::set_viewers(std::span<const Camera> cameras) {
    if (!viewers_.reserve(cameras.size())) {
        return false;
    }
    if (cameras.empty() && !viewers_.empty()) {
        for (const Slot& slot : slots_) {
            if (slot.instance != nullptr) {
                slot.instance->emission_scale = 1;
                slot.instance->unseen_for = 0;
            }
        }
    }
    viewers_.clear();
    for (const Camera& camera : cameras) {
        viewers_.push_reserved(viewpoint_of(camera));
    }
    return true;
}

WorldStats WorldState::stats() const {
    WorldStats stats = stats_;
    for (const Pool* pool : pools_) {
        stats.active_instances += pool->active.size();
    }
    stats.allocated_bytes = memory_.bytes_in_use();
    stats.failed_allocations = memory_.failures();
    return stats;
}

} // namespace mote::detail
