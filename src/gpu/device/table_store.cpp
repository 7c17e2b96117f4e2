#include "gpu/device/table_store.hpp"

namespace mote::detail::gpu {

namespace {

constexpr std::size_t small_table_words = 4096;

} // namespace

std::optional<Word> TableStore::place(std::span<const std::byte> table) {
    const std::size_t words = table.size() / sizeof(Word);
    const void* address = may_change || words <= small_table_words ? nullptr : table.data();
    for (Entry& entry : entries_) {
        if (entry.words == words && entry.address == address &&
            (address != nullptr ||
             std::ranges::equal(std::as_bytes(std::span(entry.contents)), table))) {
            entry.is_used = true;
            return entry.offset;
        }
    }
    if (!buffer.reserve(end_ + words + 1, end_, end_ + words + 16 * small_table_words)) {
        return std::nullopt;
    }
    std::vector<Word> contents(words);
    std::ranges::copy(table, std::as_writable_bytes(std::span(contents)).begin());
    buffer.write(end_, contents);
    entries_.push_back({address, words,
                        address != nullptr ? std::vector<Word>() : std::move(contents),
                        static_cast<Word>(std::exchange(end_, end_ + words)), true});
    return entries_.back().offset;
}

void TableStore::keep(const Grid<float>& grid) {
    if (grid.values().size() > small_table_words && std::ranges::count(kept_, grid) == 0) {
        kept_.push_back(grid);
    }
}

void TableStore::tidy() {
    std::size_t used = 0;
    for (Entry& entry : entries_) {
        used += std::exchange(entry.is_used, false) ? entry.words : 0;
    }
    if (end_ > 2 * used + small_table_words) {
        entries_.clear();
        kept_.clear();
        end_ = 0;
    }
}

void TableStore::release() {
    buffer.release();
    entries_.clear();
    kept_.clear();
    end_ = 0;
}

} // namespace mote::detail::gpu
