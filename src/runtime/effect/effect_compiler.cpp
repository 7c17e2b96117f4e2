#include "runtime/effect/effect_compiler.hpp"

#include "runtime/float_mode.hpp"

namespace mote::detail {

namespace {

std::vector<Duties> duties_in(const Family& family) {
    std::vector<Duties> duties(family.size());
    bool has_cycle = false;
    for (const Relative& relative : family) {
        for (const Link& link : relative.links) {
            has_cycle = has_cycle || link.closes_cycle;
            duties[link.target].inherits_colour |= link.rule.inherit_colour;
        }
    }
    for (std::size_t index = 0; index < family.size(); ++index) {
        duties[index].is_target = family[index].is_target;
        duties[index].counts_loops = has_cycle;
    }
    return duties;
}

std::size_t size_in_words(const Description& description) {
    std::size_t words = 16 + 32 * description.emitters.size() + 16 * description.parameters.size();
    for (const Behaviour& affector : description.affectors) {
        words += 4 + affector.settings.size();
        for (const Setting& setting : affector.settings) {
            std::visit(
                [&](const auto& held) {
                    if constexpr (requires { held.keys(); }) {
                        words += held.keys().size();
                    } else if constexpr (requires { held.pixels; }) {
                        words += held.pixels.size() / 16;
                    }
                },
                setting.value);
        }
    }
    return words;
}

/// Copies `alike` if there is one, since the copy shares its stages' states.
SharedSystem make_system(Relative relative, std::size_t index, const Duties& duties,
                         const CompiledSystem* alike, const Types& types, const Limits& limits) {
    const auto system = alike != nullptr ? std::make_shared<CompiledSystem>(*alike)
                                         : std::make_shared<CompiledSystem>(relative.description);
    system->index = static_cast<std::uint32_t>(index);
    system->delay = relative.delay;
    system->links = std::move(relative.links);
    system->most_steps = limits.fixed_steps;
    if (alike == nullptr) {
        compile_system(*system, duties, types);
    }
    return system;
}

} // namespace

Result<Effect> EffectCompiler::compile(std::vector<SharedDescription> parts, const Types& types,
                                       const Limits& limits, std::size_t& cost) {
    const StandardFloatMode mode;
    Result<Family> family = family_of(parts, limits.systems);
    if (!family) {
        // It may have gathered the limit of systems before it failed.
        const auto affectors = [](const SharedDescription& part) { return part->affectors.size(); };
        cost += limits.systems * affectors(std::ranges::max(parts, {}, affectors));
        return Failure{family.reason()};
    }
    const std::vector<Duties> duties = duties_in(*family);
    // No other effect starts with the same system, so the first is not kept for sharing.
    cost += size_in_words(*parts.front());
    std::vector systems{
        make_system(std::move(family->front()), 0, duties.front(), nullptr, types, limits)};
    for (std::size_t index = 1; index < family->size(); ++index) {
        Relative& relative = (*family)[index];
        const Description& description = *relative.description;
        const auto& [is_target, counts_loops, inherits_colour] = duties[index];
        auto& placed = known_[{&description, is_target, counts_loops, inherits_colour}];
        Placement placement{index, relative.delay, {}};
        for (const Link& link : relative.links) {
            std::get<2>(placement).emplace_back(link.target, link.rule.loops, link.is_in_cycle,
                                                link.closes_cycle);
        }
        cost += 1 + 4 * relative.links.size();
        auto found = placed.find(placement);
        if (found == placed.end()) {
            const CompiledSystem* alike = placed.empty() ? nullptr : placed.begin()->second.get();
            cost += alike == nullptr
                        ? size_in_words(description)
                        : 8 + 4 * description.emitters.size() + description.affectors.size();
            found =
                placed
                    .emplace(std::move(placement), make_system(std::move(relative), index,
                                                               duties[index], alike, types, limits))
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
        compiled->has_offspring |= !system.links.empty() || system.most_copies != 0;
    }
    Effect effect;
    Access::compiled(effect) = compiled;
    return effect;
}

} // namespace mote::detail
