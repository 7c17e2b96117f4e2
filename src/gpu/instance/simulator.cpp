#include "gpu/instance/simulator.hpp"

#include "core/text.hpp"
#include "gpu/simulation/stages.hpp"

#include <mote/behaviours/scene_collider.hpp>

namespace mote::detail::gpu {

namespace {

/// Why a system cannot play on any GPU; empty if it can.
std::string hindrance_of(const SystemState& system) {
    const CompiledSystem& compiled = system.compiled();
    const Description& description = compiled.description;
    const auto untraceable = [](const Behaviour& behaviour) {
        return concat(quote(behaviour.type),
                      " takes one particle at a time, so it cannot be traced");
    };
    if (compiled.most_emitted_emitters != 0) {
        return "it has 'emit_emitter', and the clocks of emitters run on the CPU";
    }
    for (std::size_t index = 0; index < compiled.emitters.size(); ++index) {
        if (!std::ranges::all_of(compiled.emitters[index].stages, is_traceable)) {
            return untraceable(description.emitters[index].shape);
        }
    }
    for (std::size_t index = 0; index < compiled.affectors.size(); ++index) {
        const CompiledStage& affector = compiled.affectors[index];
        if (affector.traits.is_scene_collider && system.bound.scene.rays != nullptr) {
            return "its SceneCollider uses the host's ray caster";
        }
        if (!(compiled.code && compiled.code->statements[index]) && !is_traceable(affector)) {
            return untraceable(description.affectors[index]);
        }
    }
    return {};
}

/// Requests never come back from a GPU, and all those for one system are sorted together. So if a
/// system on the GPU has a sub-emitter, its target is there too, and so are that one's other
/// parents. This gives such systems `value` wherever one of them has it.
void spread(const InstanceState& instance, std::vector<bool>& on_gpu, bool value) {
    for (bool has_spread = true; std::exchange(has_spread, false);) {
        for (std::size_t target = 0; target < on_gpu.size(); ++target) {
            std::vector<std::size_t> family;
            for (const SystemState& parent : instance.systems) {
                if (std::ranges::count(parent.compiled().edges, target, &SystemEdge::target) != 0) {
                    family.push_back(parent.compiled().index);
                }
            }
            const bool is_bound =
                std::ranges::any_of(family, [&](std::size_t one) { return on_gpu[one]; });
            family.push_back(target);
            if (is_bound && std::ranges::any_of(
                                family, [&](std::size_t one) { return on_gpu[one] == value; })) {
                for (const std::size_t one : family) {
                    has_spread = has_spread || on_gpu[one] != value;
                    on_gpu[one] = value;
                }
            }
        }
    }
}

class SavedInstance final : public SavedGpuInstance {
public:
    explicit SavedInstance(InstanceImage image) : image_(std::move(image)) {}

    void restore(InstanceState& instance, Gpu* gpu, Memory& memory,
                 StepCounters& counters) const override {
        if (gpu != nullptr && static_cast<Simulator*>(gpu)->restore(instance, image_, memory)) {
            return;
        }
        std::vector<Account> accounts = image_.accounts;
        Arrivals arrivals;
        for (const ReportQueue::Pending& pending : image_.pending) {
            apply_report(pending.report, accounts, instance, arrivals);
        }
        for (SystemState& system : instance.systems) {
            if (const std::optional<StoreImage>& store = image_.stores[system.compiled().index]) {
                move_to_pages(store, system, memory, arrivals.counters);
            }
        }
        counters = arrivals.counters;
    }

    [[nodiscard]] std::size_t bytes() const override {
        std::size_t words = 0;
        for (const std::optional<StoreImage>& store : image_.stores) {
            words += store ? store->state.size() + store->particles.size() : 0;
        }
        return words * sizeof(Word);
    }

private:
    InstanceImage image_;
};

} // namespace

std::shared_ptr<const SavedGpuInstance> saved_instance_of(InstanceImage image) {
    return std::make_shared<const SavedInstance>(std::move(image));
}

void Simulator::adopt(InstanceState& instance, std::optional<Simulation> choice, Memory& memory) {
    const auto asks = [&](const SystemState& system) {
        return choice.value_or(system.description().simulation) == Simulation::gpu;
    };
    if (std::ranges::none_of(instance.systems, asks)) {
        return;
    }
    const ContextScope scope(context());
    if (context().device() == nullptr) {
        return context().report(lost_message());
    }
    std::vector<bool> on_gpu;
    std::ranges::transform(instance.systems, std::back_inserter(on_gpu), asks);
    spread(instance, on_gpu, true);

    auto own = std::make_unique<DeviceInstance>(device_, instance, memory);
    for (const SystemState& system : instance.systems) {
        const std::size_t index = system.compiled().index;
        if (!on_gpu[index] || system.emitters.empty()) {
            continue;
        }
        if (on_system) {
            on_system(system);
        }
        std::string cause = hindrance_of(system);
        cause = cause.empty() ? own->rehearse(system) : cause;
        if (!cause.empty()) {
            const std::vector<bool> before = on_gpu;
            on_gpu[index] = false;
            spread(instance, on_gpu, false);
            for (const SystemState& other : instance.systems) {
                if (const std::size_t at = other.compiled().index;
                    at != index && before[at] != on_gpu[at] && asks(other)) {
                    cause += concat("; so does ", quote(other.description().name),
                                    ", which sub-emitters link to it");
                }
            }
            context().report(fallback_message(system, cause));
        }
    }
    // Some may have come only with a parent that has since had to leave.
    for (const SystemState& system : instance.systems) {
        on_gpu[system.compiled().index] = on_gpu[system.compiled().index] && asks(system);
    }
    spread(instance, on_gpu, true);

    for (SystemState& system : instance.systems) {
        // A system with no emitters is only a group of others.
        if (on_gpu[system.compiled().index] && !system.emitters.empty()) {
            own->hold(system);
        }
    }
    if (std::ranges::any_of(instance.systems, &SystemState::gpu)) {
        instance.gpu = std::move(own);
    }
}

bool Simulator::restore(InstanceState& instance, const InstanceImage& image, Memory& memory) {
    for (const SystemState& system : instance.systems) {
        if (const std::string cause =
                image.stores[system.compiled().index] ? hindrance_of(system) : "";
            !cause.empty()) {
            context().report(fallback_message(system, cause));
            return false;
        }
    }
    auto own = std::make_unique<DeviceInstance>(device_, instance, memory);
    if (own->load(image)) {
        instance.gpu = std::move(own);
    }
    return instance.gpu != nullptr;
}

void Simulator::replace_device(std::unique_ptr<ComputeDevice> device) {
    context().lose();
    context().report(lost_message());
    std::vector<std::string> problems = std::move(context().problems);
    device_ = std::make_shared<SharedDevice>(std::move(device));
    context().problems = std::move(problems);
}

} // namespace mote::detail::gpu
