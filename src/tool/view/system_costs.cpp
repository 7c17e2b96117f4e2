#include "tool/view/system_costs.hpp"

#include "runtime/world/world_state.hpp"

#include <chrono>
#include <set>

namespace mote::tool {

std::vector<SystemCost> costs_of(const Effect& effect, const World& world,
                                 std::span<const Instance> instances, const DrawList& list) {
    std::vector<SystemCost> costs;
    const auto cost_of = [&](const Description& system) -> SystemCost& {
        const auto found = std::ranges::find(costs, system.name, &SystemCost::name);
        return found != costs.end() ? *found : costs.emplace_back(SystemCost{system.name});
    };
    for (std::size_t index = 0; index < effect.system_count(); ++index) {
        cost_of(effect.system(index));
    }
    for (const Instance instance : instances) {
        if (const auto* state = detail::Access::state(world).instances.find(instance)) {
            for (const detail::SystemState& system : state->systems) {
                SystemCost& cost = cost_of(system.description());
                cost.live += system.live;
                cost.refused += system.dropped;
                cost.is_on_gpu = system.gpu != nullptr;
            }
        }
    }
    for (const Batch& batch : list.batches()) {
        std::set<SystemCost*> drawn{&cost_of(*batch.system)};
        for (const BatchPart& part : batch.parts) {
            drawn.insert(&cost_of(*part.system));
        }
        for (SystemCost* cost : drawn) {
            ++cost->draw_calls;
        }
    }
    return costs;
}

double time_alone(Description system, std::uint64_t particles, const Camera& camera, double step) {
    // More would stall the window, and the cost grows in proportion.
    const std::uint64_t played = std::min<std::uint64_t>(particles, 20'000);
    if (played == 0 || system.emitters.empty()) {
        return 0;
    }
    system.members.clear();
    system.systems.clear();
    std::erase_if(system.affectors, [](const Behaviour& one) { return one.type == "SubEmitter"; });
    system.quota = static_cast<int>(played);
    Emitter emitter = system.emitters.front();
    emitter.name = emitter.emit_emitter = "";
    emitter.bindings.clear();
    emitter.time_to_live = {1e4F};
    system.emitters = {emitter};
    for (NamedParameter& parameter : system.parameters) {
        parameter.emitter.clear();
    }
    World world;
    world.burst(world.spawn(*compile(std::move(system))), static_cast<std::uint32_t>(played));
    DrawList list;
    // The first step spawns them, and the quickest of the rest is the least disturbed.
    double quickest = std::numeric_limits<double>::infinity();
    for (int round = 0; round < 5; ++round) {
        const auto start = std::chrono::steady_clock::now();
        world.update(step);
        list.build(world, camera);
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        quickest = round == 0 ? quickest : std::min(quickest, taken.count());
    }
    return quickest * static_cast<double>(particles) / static_cast<double>(played);
}

} // namespace mote::tool
