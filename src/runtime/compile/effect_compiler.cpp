#include "runtime/compile/effect_compiler.hpp"

#include "runtime/common/float_mode.hpp"
#include "runtime/compile/drawing.hpp"

namespace mote::detail {

namespace {

std::vector<GraphRole> roles_in(const SystemGraph& graph) {
    std::vector<GraphRole> roles(graph.size());
    bool has_cycle = false;
    bool has_fixed_steps = false;
    for (const SystemNode& node : graph) {
        has_fixed_steps = has_fixed_steps || node.description->iteration_interval > 0;
        for (const SystemEdge& edge : node.edges) {
            has_cycle = has_cycle || edge.closes_cycle;
            const auto may = [&](bool is_set, std::string_view word) {
                return is_set || is_bound(node.description->affectors[edge.affector], word);
            };
            GraphRole& target = roles[edge.target];
            target.inherits_colour |= may(edge.rule.inherit_colour, "inherit_colour");
            target.inherits_size |= may(edge.rule.inherit_size, "inherit_size");
            target.inherits_rotation |= may(edge.rule.inherit_rotation, "inherit_rotation");
            target.inherits_direction |= may(edge.rule.inherit_direction, "inherit_direction");
        }
    }
    for (std::size_t index = 0; index < graph.size(); ++index) {
        roles[index].is_target = graph[index].is_target;
        roles[index].counts_loops = has_cycle;
        roles[index].has_fixed_steps = has_fixed_steps;
    }
    return roles;
}

std::size_t size_in_words(const Description& description) {
    std::size_t words =
        16 + 32 * description.emitters.size() + 16 * description.parameters.size() +
        description.shading.code.size() +
        64 * (description.material.units.size() + description.trail.material.units.size());
    for (const Behaviour& affector : description.affectors) {
        words += 4 + affector.settings.size();
        for (const Setting& setting : affector.settings) {
            std::visit(
                [&](const auto& held) {
                    if constexpr (requires { held.keys(); }) {
                        words += held.keys().size();
                    } else if constexpr (std::is_same_v<decltype(held), const std::string&>) {
                        words += affector.type == "Code" ? held.size() : 0;
                    } else if constexpr (requires { held.pixels; }) {
                        words += held.pixels.size() / 16;
                    }
                },
                setting.value);
        }
    }
    return words;
}

} // namespace

SharedSystem EffectCompiler::make_system(SystemNode node, std::size_t index, const GraphRole& role,
                                         const CompiledSystem* alike, const Types& types,
                                         const Limits& limits) {
    const auto system = alike != nullptr
                            ? std::make_shared<CompiledSystem>(*alike)
                            : std::make_shared<CompiledSystem>(node.description, kernel_pool_);
    system->index = static_cast<std::uint32_t>(index);
    system->delay = node.delay;
    system->edges = std::move(node.edges);
    system->most_steps = limits.fixed_steps;
    if (alike == nullptr) {
        compile_system(*system, role, types, limits);
    }
    if (index != 0) {
        give_own_materials(*system);
    }
    return system;
}

Result<Effect> EffectCompiler::compile(std::vector<SharedDescription> parts, const Types& types,
                                       const Limits& limits, std::size_t& cost) {
    const StandardFloatMode mode;
    Result<SystemGraph> graph = system_graph_of(parts, limits.systems);
    if (!graph) {
        // It may have gathered the limit of systems before it failed.
        const auto affectors = [](const SharedDescription& part) { return part->affectors.size(); };
        cost += limits.systems * affectors(std::ranges::max(parts, {}, affectors));
        return Failure{graph.reason()};
    }
    const std::vector<GraphRole> roles = roles_in(*graph);
    // No other effect starts with the same system, so the first is not kept for sharing.
    cost += size_in_words(*parts.front());
    std::vector systems{
        make_system(std::move(graph->front()), 0, roles.front(), nullptr, types, limits)};
    for (std::size_t index = 1; index < graph->size(); ++index) {
        SystemNode& node = (*graph)[index];
        const Description& description = *node.description;
        auto& placed = known_[{&description, roles[index]}];
        Placement placement{index, node.delay, {}};
        for (const SystemEdge& edge : node.edges) {
            std::get<2>(placement).emplace_back(edge.target, edge.rule.loops, edge.is_in_cycle,
                                                edge.closes_cycle);
        }
        cost += 1 + 4 * node.edges.size();
        auto found = placed.find(placement);
        if (found == placed.end()) {
            const CompiledSystem* alike = placed.empty() ? nullptr : placed.begin()->second.get();
            cost += alike == nullptr
                        ? size_in_words(description)
                        : 8 + 4 * description.emitters.size() + description.affectors.size();
            found =
                placed
                    .emplace(std::move(placement), make_system(std::move(node), index, roles[index],
                                                               alike, types, limits))
                    .first;
        }
        systems.push_back(found->second);
    }

    const auto compiled = std::make_shared<CompiledEffect>();
    compiled->systems = std::views::transform(std::move(systems), SystemOf());
    compiled->source.assign(std::move(parts));
    for (const CompiledSystem& system : compiled->systems) {
        const double interval = system.description.iteration_interval;
        if (interval > 0 && (compiled->interval == 0 || interval < compiled->interval)) {
            compiled->interval = interval;
        }
        compiled->has_offspring |= !system.edges.empty() || system.most_emitted_emitters != 0;
        compiled->has_inputs |= system.has_inputs();
    }
    Effect effect;
    Access::compiled(effect) = compiled;
    return effect;
}

} // namespace mote::detail
