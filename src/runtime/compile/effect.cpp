#include "core/text.hpp"
#include "runtime/common/access.hpp"
#include "runtime/compile/effect_compiler.hpp"
#include "runtime/description/validate.hpp"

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

} // namespace

} // namespace detail

const Description& Effect::description() const {
    return system(0);
}

std::size_t Effect::system_count() const {
    return compiled_ ? compiled_->systems.size() : 0;
}

const Description& Effect::system(std::size_t index) const {
    static const Description none;
    if (index >= system_count()) {
        return none;
    }
    return index == 0 ? compiled_->source.whole()
                      : compiled_->systems[static_cast<std::ptrdiff_t>(index)].description;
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
    const auto whole = std::make_shared<const Description>(std::move(description));
    std::vector parts{whole};
    for (const Description& other : whole->systems) {
        parts.emplace_back(whole, &other);
    }
    std::size_t cost = 0;
    return detail::EffectCompiler().compile(std::move(parts), types, limits, cost);
}

} // namespace mote
