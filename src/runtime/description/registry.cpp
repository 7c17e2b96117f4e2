#include <mote/runtime/registry.hpp>

#include "runtime/description/stock_types.hpp"

#include <algorithm>

namespace mote {

Registry::Registry() {
    const auto fill = []<class... Types>(std::vector<BehaviourType>& types,
                                         detail::TypeList<Types...>) {
        (types.push_back(BehaviourType(Types{}, detail::stock_kernels<Types>())), ...);
    };
    fill(emitters_, detail::StockEmitters{});
    fill(affectors_, detail::StockAffectors{});
}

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
