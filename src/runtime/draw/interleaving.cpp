#include "runtime/draw/interleaving.hpp"

#include <numeric>

namespace mote::detail {

void Interleaver::interleave(std::vector<DrawRun>& runs, std::span<const Sprite> staged,
                             const Viewpoint& view) {
    const auto first = std::ranges::find(runs, DrawPass::translucent,
                                         [](const DrawRun& run) { return run.item->pass(); });
    const auto for_entries = [&](const auto& visit) {
        std::size_t index = 0;
        for (const DrawRun& run : std::span(first, runs.end())) {
            for (std::size_t offset = 0; offset < (run.item->is_interleaved ? run.count : 1);
                 ++offset) {
                visit(index++, Entry{run.item, offset});
            }
        }
        return index;
    };
    const std::size_t count = for_entries([](std::size_t /*index*/, Entry /*entry*/) {});

    const std::span<float> depths = at_least(depths_, count);
    Range range{Bounds::endless, -Bounds::endless};
    for_entries([&](std::size_t index, Entry entry) {
        const DrawItem& item = *entry.item;
        depths[index] =
            view.remoteness(item.is_interleaved ? staged[item.staged_first + entry.offset].centre
                                                : (item.bounds.min + item.bounds.max) * 0.5F);
        range = {minimum(depths[index], range.min), maximum(depths[index], range.max)};
    });
    const std::span<std::uint32_t> numbers = at_least(numbers_, count);
    std::iota(numbers.begin(), numbers.end(), 0U);
    const std::span<const std::uint32_t> places = sorter_.far_to_near(depths, range, numbers, 0);
    const std::span<Entry> entries = at_least(entries_, count);
    for_entries([&](std::size_t index, Entry entry) { entries[places[index]] = entry; });

    runs.erase(first, runs.end());
    runs.reserve(std::bit_ceil(runs.size() + entries_.size()));
    for (const auto [item, offset] : entries) {
        if (!runs.empty() && runs.back().item == item &&
            runs.back().offset + runs.back().count == offset) {
            ++runs.back().count;
        } else {
            runs.push_back({item, offset, item->is_interleaved ? 1 : item->count});
        }
    }
}

} // namespace mote::detail
