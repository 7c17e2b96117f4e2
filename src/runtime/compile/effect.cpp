#include "core/text.hpp"
#include "runtime/common/access.hpp"
#include "runtime/compile/effect_compiler.hpp"
#include "runtime/description/validate.hpp"

namespace mote {

namespace detail {

namespace {

std::string problems_of(const Description& description, const std::string& place,
                        const Types& types, const Limits& limits) {
    std::string reasons;
    for (const Problem& problem : validate(description, types, limits)) {
        reasons += concat(place,
                          problem.owner == Problem::Owner::system
                              ? ""
                              : concat(kind_of(problem.owner), "s[", problem.index, "]: "),
                          problem.length != 0 ? concat(quote(problem.attribute), ", at byte ",
                                                       problem.offset + 1, ": ")
                                              : "",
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
