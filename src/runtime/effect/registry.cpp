#include <mote/runtime/registry.hpp>

#include "runtime/effect/stock_types.hpp"

#include <algorithm>

namespace mote {

namespace {

template <class... Types>
std::vector<BehaviourType> stock_types(detail::TypeList<Types...> /*list*/) {
    const auto with_kernels = []<class T>(std::type_identity<T>) {
        BehaviourType type = detail::behaviour_type_of<T>();
        type.implementation.kernels = detail::stock_kernels<T>();
        return type;
    };
    return {with_kernels(std::type_identity<Types>{})...};
}

} // namespace

Registry::Registry()
    : emitters_(stock_types(detail::StockEmitters{})),
      affectors_(stock_types(detail::StockAffectors{})) {}

void Registry::add(std::vector<BehaviourType>& types, BehaviourType type) {
    std::erase_if(types, [&](const BehaviourType& other) { return other.name == type.name; });
    types.push_back(std::move(type));
}

detail::Types detail::types_in(const Registry* registry) {
    static const Registry stock;
    const Registry& chosen = registry != nullptr ? *registry : stock;
    return {chosen.emitters(), chosen.affectors()};
}

} // namespace mote
