// From a description to an effect: checks it, gathers its systems, and compiles each.
#include "core/text.hpp"
#include "runtime/access.hpp"
#include "runtime/effect/compile_system.hpp"
#include "runtime/effect/validate.hpp"
#include "runtime/float_mode.hpp"

namespace mote {

namespace detail {

namespace {

std::string problems_of(const Description& description, const std::string& place,
                        const Types& types, const Limits& limits) {
    constexpr std::array<std::string_view, 5> lists{"", "emitters", "affectors", "parameters",
                                                    "members"};
    std::string reasons;
    for (const Problem& problem : validate(description, types, limits)) {
        const std::string_view list = lists[static_cast<std::size_t>(problem.owner)];
        reasons += concat(place, list.empty() ? "" : concat(list, "[", problem.index, "]: "),
                          problem.message, "\n");
    }
    return reasons;
}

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

} // namespace

Result<Effect> compile_valid(Description description, const Types& types, const Limits& limits) {
    const StandardFloatMode mode;
    Result<Family> family = family_of(description, limits.systems);
    if (!family) {
        return Failure{family.reason()};
    }
    const std::vector<Duties> duties = duties_in(*family);
    const auto compiled = std::make_shared<CompiledEffect>();
    compiled->systems.resize(family->size());
    // Backwards, so that the root is moved from last.
    for (std::size_t index = family->size(); index-- > 0;) {
        CompiledSystem& system = compiled->systems[index];
        Relative& relative = (*family)[index];
        if (index == 0) {
            std::swap(system.description, description);
        } else {
            system.description = *relative.description;
        }
        system.index = static_cast<std::uint32_t>(index);
        system.delay = relative.delay;
        system.links = std::move(relative.links);
        system.most_steps = limits.fixed_steps;
        compile_system(system, duties[index], types);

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

} // namespace detail

const Description& Effect::description() const {
    return system(0);
}

std::size_t Effect::system_count() const {
    return compiled_ ? compiled_->systems.size() : 0;
}

const Description& Effect::system(std::size_t index) const {
    static const Description none;
    return index < system_count() ? compiled_->systems[index].description : none;
}

Result<Effect> compile(Description description, const Registry* registry, const Limits& limits) {
    const detail::Types types = detail::types_in(registry);
    std::string reasons = detail::problems_of(description, "", types, limits);
    for (std::size_t index = 0; index < description.systems.size(); ++index) {
        reasons += detail::problems_of(description.systems[index],
                                       detail::concat("systems[", index, "]: "), types, limits);
    }
    if (!reasons.empty()) {
        reasons.pop_back();
        return Failure{reasons};
    }
    return compile_valid(std::move(description), types, limits);
}

} // namespace mote
