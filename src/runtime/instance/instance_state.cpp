#include "runtime/instance/effect_group.hpp"

namespace mote::detail {

namespace {

/// An instance is one allocation: itself, its systems, their emitters, and their parameters.
struct Allocation {
    static_assert(alignof(InstanceState) >= alignof(SystemState) &&
                  alignof(SystemState) >= alignof(EmitterState) &&
                  alignof(EmitterState) >= alignof(float));

    explicit Allocation(const EffectGroup& group)
        : emitters(systems + group.systems.size() * sizeof(SystemState)), parameters(emitters) {
        for (const CompiledSystem& system : group.effect.systems) {
            parameters += system.emitters.size() * sizeof(EmitterState);
            bytes += system.description.parameters.size() * sizeof(float);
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

} // namespace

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
                        take<EmitterState>(all, at.emitters, description.emitters.size()),
                        Buffer<SpawnRequest>(memory),
                        take<float>(all, at.parameters, description.parameters.size()),
                        Buffer<EmittedEmitter>(memory)};
        std::ranges::uninitialized_value_construct(system->emitters);
        std::ranges::transform(description.parameters, system->parameters.begin(),
                               &NamedParameter::initial);
    }
    assert(at.parameters == at.bytes);
    return instance;
}

void InstanceState::destroy(Memory& memory) {
    release(memory);
    std::ranges::destroy(systems);
    memory.deallocate(this, Allocation(group).bytes);
}

void InstanceState::release(Memory& memory) {
    for (SystemState& system : systems) {
        system.pages.release(system.layout(), memory);
        system.emitted_emitters.release();
        system.requests.release();
    }
}

void InstanceState::start(std::uint32_t seed, EventKinds reported_events, const Transform& at) {
    reported = reported_events;
    for (SystemState& system : systems) {
        const std::uint32_t index = system.compiled().index;
        system.seed = index == 0 ? seed : Stream(seed, 0).key(index);
        system.watched = reported;
        for (const SystemEdge& edge : system.compiled().edges) {
            system.watched |= kind_bit(edge.rule.on);
        }
    }
    motion.put_at(at);
    start_emitters();
}

void InstanceState::start_emitters() {
    for (const SystemState& system : systems) {
        const Stream stream(system.seed, ~timeline.restarts);
        for (std::uint32_t index = 0; index < system.emitters.size(); ++index) {
            const CompiledEmitter& emitter = system.compiled().emitters[index];
            if (!emitter.role.is_prototype && !emitter.role.is_dangling && !emitter.role.waits) {
                system.emitters[index].clock = EmitterClock(emitter.schedule, stream.key(index),
                                                            true, system.compiled().delay);
            }
        }
    }
    ++timeline.restarts;
    timeline.started = timeline.time;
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
