#include "runtime/draw/sorting.hpp"

#include <algorithm>
#include <numeric>

namespace mote::detail {

namespace {

/// The most ids for each live particle at which a counting sort is the quicker.
constexpr std::size_t sparsest = 4;

/// Two digits give about a hundred keys for each particle, so that few share one.
unsigned digit_bits_for(std::size_t count) {
    return std::min(static_cast<unsigned>(std::bit_width(count) + 7) / 2, 12U);
}

} // namespace

bool is_order_free(const Material& material) {
    const BlendFactor source = material.blend.source;
    const bool reads_target =
        source == BlendFactor::dest_colour || source == BlendFactor::one_minus_dest_colour ||
        source == BlendFactor::dest_alpha || source == BlendFactor::one_minus_dest_alpha;
    return material.blend.destination == BlendFactor::one && !reads_target && !material.depth_write;
}

/// A radix sort in two passes by `rough_key(bits)(i)`, which must never contradict `exact_key(i)`.
/// That then settles the ties.
std::span<std::uint32_t> DrawSorter::rank(std::size_t count, const auto& rough_key,
                                          const auto& exact_key) {
    const unsigned digit_bits = digit_bits_for(count);
    const std::uint32_t buckets = 1U << digit_bits;
    const std::span<Entry> both = at_least(entries_, 2 * count);
    const std::span<Entry> entries = both.first(count);
    const std::span<Entry> halfway = both.last(count);
    const std::span<std::uint32_t> counts =
        at_least(counts_, std::size_t{2} << digit_bits_for(entries_.size()));
    const std::span<std::uint32_t> low = counts.first(buckets);
    const std::span<std::uint32_t> high = counts.subspan(buckets, buckets);
    std::fill_n(counts.begin(), 2 * buckets, 0U);

    const auto key_of = rough_key(2 * digit_bits);
    for (std::uint32_t index = 0; index < count; ++index) {
        const std::uint32_t key = key_of(index);
        entries[index] = {key, index};
        ++low[key & (buckets - 1)];
        ++high[key >> digit_bits];
    }
    std::exclusive_scan(low.begin(), low.end(), low.begin(), 0U);
    std::exclusive_scan(high.begin(), high.end(), high.begin(), 0U);
    for (const Entry entry : entries) {
        halfway[low[entry.key & (buckets - 1)]++] = entry;
    }
    for (const Entry entry : halfway) {
        entries[high[entry.key >> digit_bits]++] = entry;
    }

    const std::span<std::uint32_t> places = at_least(places_, count);
    for (std::uint32_t place = 0, settled = 0; place < count; ++place) {
        if (place + 1 < count && entries[place + 1].key == entries[place].key && place >= settled) {
            for (settled = place + 2;
                 settled < count && entries[settled].key == entries[place].key;) {
                ++settled;
            }
            std::ranges::sort(entries.subspan(place, settled - place), {},
                              [&](Entry entry) { return exact_key(entry.index); });
        }
        places[entries[place].index] = place;
    }
    return places;
}

std::span<std::uint32_t> DrawSorter::oldest_first(std::span<const std::uint32_t> ids,
                                                  std::uint32_t next_id) {
    // Either way of sorting may be next, and a steady frame must not allocate.
    at_least(entries_, 2 * ids.size());
    at_least(counts_,
             std::max(sparsest * ids.size(), std::size_t{2} << digit_bits_for(entries_.size())));
    std::uint32_t oldest = ~0U;
    for (const std::uint32_t id : ids) {
        oldest = std::min(oldest, id - next_id);
    }
    const auto youth = [ids, first_id = next_id + oldest](std::uint32_t index) {
        return ids[index] - first_id;
    };
    // Where lives are alike, few ids between the oldest and the newest are missing.
    if (~oldest < sparsest * ids.size()) {
        const std::span<std::uint32_t> counts = std::span(counts_).first(std::size_t{~oldest} + 1);
        const std::span<std::uint32_t> places = at_least(places_, ids.size());
        std::ranges::fill(counts, 0U);
        for (std::uint32_t index = 0; index < ids.size(); ++index) {
            ++counts[youth(index)];
        }
        std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), 0U);
        for (std::uint32_t index = 0; index < ids.size(); ++index) {
            places[index] = counts[youth(index)]++;
        }
        return places;
    }
    const auto rough = [&](unsigned bits) {
        const unsigned dropped =
            std::max(static_cast<unsigned>(std::bit_width(~oldest)), bits) - bits;
        return [youth, dropped](std::uint32_t index) { return youth(index) >> dropped; };
    };
    return rank(ids.size(), rough, youth);
}

std::span<std::uint32_t> DrawSorter::far_to_near(std::span<const float> depths, Range range,
                                                 std::span<const std::uint32_t> ids,
                                                 std::uint32_t next_id) {
    const auto rough = [&](unsigned bits) {
        const float last = to_float((1 << bits) - 1);
        const float scale = last / maximum(range.max - range.min, 1e-20F);
        return [depths, range, scale, last](std::uint32_t index) {
            return static_cast<std::uint32_t>(
                static_cast<std::int32_t>(clamp((range.max - depths[index]) * scale, 0.0F, last)));
        };
    };
    return rank(ids.size(), rough, [&](std::uint32_t index) {
        return std::uint64_t{farthest_first(depths[index])} << 32U | (ids[index] - next_id);
    });
}

} // namespace mote::detail
