// Sorts on the device. No two entries are equal, so the order never depends on the threads.
#pragma once

#include "gpu/device/launcher.hpp"

namespace mote::detail::gpu {

template <class Whole>
struct SortEntryOf {
    /// The first counts most. `item` settles a tie.
    std::array<Whole, 3> key;
    Whole item;
};

using SortEntry = SortEntryOf<Bits>;

/// The number of entries, three words for the workgroups that sort them, and then the entries.
class EntryList : public DeviceBuffer {
public:
    using DeviceBuffer::DeviceBuffer;

    static constexpr std::size_t words_for(std::size_t entries) {
        return (entries + 1) * words_in<SortEntry>;
    }

    [[nodiscard]] Bits count() const { return load(Bits{}); }
    void set_count(Bits count) const { store(Bits{}, count); }
    [[nodiscard]] SortEntry at(Bits index) const { return load<SortEntry>(word_of(index)); }
    void set(Bits index, const SortEntry& entry) const { store(word_of(index), entry); }
    /// In a sorted list, the first entry whose key starts with at least that.
    [[nodiscard]] Bits first_from(Bits key) const {
        return first_where({}, count(), [&](Bits index) { return at(index).key[0] >= key; });
    }

private:
    static Bits word_of(Bits index) { return (index + literal(1)) * literal(words_in<SortEntry>); }
};

class Sorter {
public:
    explicit Sorter(Context& context) : unsorted(context), other_(context) {}

    /// Makes room for so many entries in `unsorted`.
    bool reserve(Launcher& launcher, std::size_t most);
    void release();
    /// Queues the sorting, with a thread for each entry, and returns the list that will hold the
    /// result.
    const EntryList& sort(Launcher& launcher, const Threads& threads) const;

    EntryList unsorted;

private:
    EntryList other_;
};

} // namespace mote::detail::gpu
