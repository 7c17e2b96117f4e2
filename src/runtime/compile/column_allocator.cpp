#include "runtime/compile/column_allocator.hpp"

#include "core/digest.hpp"
#include "runtime/kernels/alpha_fade.hpp"
#include "runtime/kernels/code_program.hpp"

namespace mote::detail {

ColumnAllocator::ColumnAllocator(CompiledSystem& system) : system_(system) {
    std::vector<float>& initial = system.initial_columns;
    initial.resize(column::first_optional / block_lanes);
    Layout& layout = system.layout;
    layout.attributes = system.description.attributes.empty() ? 0 : end();
    for (const NamedAttribute& attribute : system.description.attributes) {
        system.attributes.push_back({digest_of(attribute.name),
                                     static_cast<std::uint32_t>(layout.attribute_numbers),
                                     static_cast<std::uint32_t>(attribute.initial.size())});
        initial.insert(initial.end(), attribute.initial.begin(), attribute.initial.end());
        layout.attribute_numbers += attribute.initial.size();
    }
}

std::size_t ColumnAllocator::of(const PartInfo& part) {
    if (const AttributeColumn* shared = system_.find_attribute(digest_of(part.attribute))) {
        return system_.layout.attributes + shared->first * block_lanes;
    }
    const auto [entry, is_new] = columns_.try_emplace(part.key, end());
    if (is_new) {
        system_.initial_columns.insert(system_.initial_columns.end(), part.initial.begin(),
                                       part.initial.end());
    }
    return entry->second;
}

std::size_t ColumnAllocator::of_field(std::uint32_t field) {
    namespace first = language::field;
    const auto from = [&](std::size_t column, std::uint32_t start) {
        return column + (field - start) * block_lanes;
    };
    if (field >= first::first_attribute) {
        const std::uint32_t index = (field - first::first_attribute) / 4;
        return from(system_.layout.attributes + system_.attributes[index].first * block_lanes,
                    first::first_attribute + 4 * index);
    }
    if (field == first::alpha && if_any<OnlyAlpha>() != 0) {
        return of<OnlyAlpha>();
    }
    return field < first::velocity    ? from(column::position, first::position)
           : field < first::colour    ? from(column::velocity, first::velocity)
           : field < first::size      ? from(of<Colour>(), first::colour)
           : field < first::rotation  ? from(of<Size>(), first::size)
           : field == first::rotation ? of<Rotation>()
           : field == first::cell     ? of<Cell>()
           : field == first::life     ? column::lifespan
           : field == first::age      ? column::age
           : field == first::id       ? column::id
                                      : of<Killed>();
}

std::size_t ColumnAllocator::add_private(int count) {
    const std::size_t first = end();
    system_.initial_columns.resize(system_.initial_columns.size() +
                                   static_cast<std::size_t>(count));
    return count != 0 ? first : 0;
}

} // namespace mote::detail
