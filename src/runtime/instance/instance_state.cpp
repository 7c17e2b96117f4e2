#include "runtime/instance/effect_group.hpp"

namespace mote::detail {

namespace {

/// An instance is one allocation: itself, its systems, their emitters, and their parameters.
struct Allocation {
    static_assert(alignof(InstanceState) >= alignof(SystemState) &&
                  alignof(SystemState) >= alignof(EmitterState) &&
                  alignof(EmitterState) >= alignof(Floats));

    explicit Allocation(const EffectGroup& group)
        : emitters(systems + group.systems.size() * sizeof(SystemState)), parameters(emitters) {
        for (const CompiledSystem& system : group.effect.systems) {
            parameters += system.emitters.size() * sizeof(EmitterState);
            bytes += system.description.parameters.size() * sizeof(Floats);
        }
        bytes += parameters;
    }

    /// Where each starts.
    std::size_t systems = sizeof(InstanceState);
    std::size_t emitters;
    std::size_t parameters;
    std::size_t bytes = 0;
};

/// Takes the next `count` items at `offset`.
template <class T>
std::span<T> take(void* memory, std::size_t& offset, std::size_t count) {
    void* first =
        static_cast<std::byte*>(memory) + std::exchange(offset, offset + count * sizeof(T));
    return {static_cast<T*>(first), count};
}

/// Of the emitters for which `is_wanted(index)`.
void start_clocks(const SystemState& system, const auto& is_wanted) {
    const Timeline& timeline = system.instance.timeline;
    if (system.inputs != nullptr) {
        system.inputs->update(timeline.time);
    }
    const Stream stream(system.seed, ~(timeline.restarts - 1));
    for (std::uint32_t index = 0; index < system.emitters.size(); ++index) {
        if (is_wanted(index)) {
            system.emitters[index].clock = EmitterClock(
                system.plan_of(index).schedule, stream.key(index), true, system.compiled().delay);
        }
    }
}

} // namespace

const SubEmitter& SystemState::rule_of(const SystemEdge& edge) const {
    const Tunable::Ready* own = inputs != nullptr ? inputs->own_affector(edge.affector) : nullptr;
    return own != nullptr && own->traits.is_sub_emitter
               ? *static_cast<const SubEmitter*>(own->state)
               : edge.rule;
}

const Traits& SystemState::traits_of(std::size_t affector) const {
    const Tunable::Ready* own = inputs != nullptr ? inputs->own_affector(affector) : nullptr;
    return own != nullptr ? own->traits : compiled().affectors[affector].traits;
}

Vector2<int> SystemState::cell_range() const {
    const Billboard& billboard = description().billboard;
    const Vector2<int> all{0, billboard.sheet_rows * billboard.sheet_columns - 1};
    const std::optional<std::size_t> animator = compiled().animator;
    return animator ? traits_of(*animator).cell_range.value_or(all) : all;
}

bool SystemState::add_request(SpawnRequest request, SpawnValues values) {
    request.values = 0;
    return values ? static_cast<bool>(add_request_with_values(request, values))
                  : requests.push_back(request);
}

SpawnValues SystemState::add_request_with_values(SpawnRequest request, SpawnValues from) {
    if (std::ranges::none_of(requests, &SpawnRequest::values)) {
        inputs->request_values.clear();
    }
    request.values = SpawnValues::add(inputs->request_values, layout(), from);
    return request.values != 0 && requests.push_back(request) ? values_of(request) : SpawnValues();
}

InstanceState* InstanceState::create(EffectGroup& group, Memory& memory) {
    Allocation at(group);
    void* all = memory.allocate(at.bytes);
    if (all == nullptr) {
        return nullptr;
    }
    auto* instance = new (all)
        InstanceState{{}, group, take<SystemState>(all, at.systems, group.systems.size())};
    for (const BoundSystem* bound : group.systems) {
        const Description& description = bound->compiled.description;
        const auto* system = new (&instance->systems[bound->compiled.index])
            SystemState{{},
                        Pages(memory),
                        *instance,
                        *bound,
                        nullptr,
                        take<EmitterState>(all, at.emitters, description.emitters.size()),
                        Buffer<SpawnRequest>(memory),
                        take<Floats>(all, at.parameters, description.parameters.size()),
                        Buffer<EmittedEmitter>(memory)};
        std::ranges::uninitialized_value_construct(system->emitters);
        for (std::size_t index = 0; index < system->parameters.size(); ++index) {
            std::construct_at(&system->parameters[index],
                              description.parameters[index].initial_value());
        }
    }
    assert(at.parameters == at.bytes);
    for (SystemState& system : instance->systems) {
        if (system.compiled().has_inputs()) {
            system.inputs = memory.create<SystemInputs>(system, memory);
            if (system.inputs == nullptr || !system.inputs->allocate()) {
                instance->destroy(memory);
                return nullptr;
            }
        }
    }
    return instance;
}

void InstanceState::destroy(Memory& memory) {
    release(memory);
    for (const SystemState& system : systems) {
        if (system.inputs != nullptr) {
            memory.destroy(system.inputs);
        }
    }
    gpu.reset();
    std::ranges::destroy(systems);
    memory.deallocate(this, Allocation(group).bytes);
}

void InstanceState::leave_gpu() {
    for (SystemState& system : systems) {
        system.gpu = nullptr;
    }
    gpu.reset();
}

void InstanceState::release(Memory& memory) {
    if (gpu) {
        gpu->release();
    }
    for (SystemState& system : systems) {
        system.pages.release(system.layout(), memory);
        system.emitted_emitters.release();
        system.requests.release();
        if (system.inputs != nullptr) {
            system.inputs->detached_trails.release();
            system.inputs->detached_trail_count = 0;
        }
    }
}

void InstanceState::start(std::uint32_t seed, EventKinds reported_events, const Transform& at) {
    reported = reported_events;
    for (SystemState& system : systems) {
        const std::uint32_t index = system.compiled().index;
        system.seed = index == 0 ? seed : Stream(seed, 0).key(index);
        system.watched = reported;
        // That stops a dying particle where it dies, which is where its trail must end.
        if (system.compiled().keeps_detached_trails()) {
            system.watched |= kind_bit(SubEmitter::On::death);
        }
        for (const SystemEdge& edge : system.compiled().edges) {
            system.watched |= kind_bit(edge.rule.on);
        }
    }
    motion.put_at(at);
    start_emitters();
}

void InstanceState::start_emitters() {
    ++timeline.restarts;
    timeline.started = timeline.time;
    for (const SystemState& system : systems) {
        start_clocks(system, [&](std::size_t index) {
            const EmitterRole& role = system.compiled().emitters[index].role;
            return !role.is_prototype && !role.is_dangling && !role.waits;
        });
    }
}

void InstanceState::follow_parameters() {
    for (const SystemState& system : systems) {
        if (system.inputs != nullptr && timeline.started == timeline.time) {
            start_clocks(system, [&](std::size_t index) {
                return !system.emitters[index].clock.is_spent();
            });
        }
    }
}

void InstanceState::stop_emitters() {
    for (const SystemState& system : systems) {
        for (EmitterState& emitter : system.emitters) {
            emitter.clock = {};
        }
    }
}

Counts InstanceState::counts() const {
    Counts counts;
    for (const SystemState& system : systems) {
        counts.live += system.live;
        counts.emitted += system.emitted;
        counts.dropped += system.dropped;
    }
    counts.died = counts.emitted - counts.live;
    return counts;
}

} // namespace mote::detail
