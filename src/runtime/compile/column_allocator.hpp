// Gives a system its columns, as its stages ask for them.
#pragma once

#include "runtime/compile/compiled_effect.hpp"

#include <map>

namespace mote::detail {

class ColumnAllocator {
public:
    /// The script's attributes come first.
    explicit ColumnAllocator(CompiledSystem& system);

    /// Where the part starts in a block. It is added if it is new.
    std::size_t of(const PartInfo& part);
    template <class Tag>
    std::size_t of() {
        return of(part_info<Tag>());
    }
    /// The same for one of `language::field`.
    std::size_t of_field(std::uint32_t field);

    /// 0 if nothing has asked for it.
    template <class Tag>
    [[nodiscard]] std::size_t if_any() const {
        const auto found = columns_.find(part_key<Tag>());
        return found == columns_.end() ? 0 : found->second;
    }

    /// Adds columns that no stage sees. Returns the first, or 0 for none.
    std::size_t add_private(int count);
    /// Where the next would start.
    [[nodiscard]] std::size_t end() const { return system_.initial_columns.size() * block_lanes; }

private:
    CompiledSystem& system_;
    std::map<std::uintptr_t, std::size_t> columns_{{part_key<Position>(), column::position},
                                                   {part_key<Velocity>(), column::velocity},
                                                   {part_key<Life>(), column::age},
                                                   {part_key<Lifespan>(), column::lifespan}};
};

} // namespace mote::detail
