#include "gpu/storage/sorter.hpp"

namespace mote::detail::gpu {

namespace {

/// Each pass merges so many sorted runs into one.
constexpr Word merged_runs = 4;

Truth comes_before(const SortEntry& a, const SortEntry& b) {
    Truth is_less = a.item < b.item;
    for (std::size_t part = a.key.size(); part-- > 0;) {
        is_less = a.key[part] < b.key[part] || (a.key[part] == b.key[part] && is_less);
    }
    return is_less;
}

/// Each thread finds its entry's place by counting those that come before it in each of the runs.
void merge_runs(const EntryList& from, const EntryList& to, Bits run_length) {
    const Bits index = thread_index();
    const Bits count = from.count();
    when(index == Bits{}, [&] { to.set_count(count); });
    when(index < count, [&] {
        const SortEntry own = from.at(index);
        const Bits first = index & ~(run_length * literal(merged_runs) - literal(1));
        Bits place = first;
        const auto count_run = [&](Bits run) {
            const Bits start = minimum(first + run * run_length, count);
            const auto is_past = [&](Bits other) { return !comes_before(from.at(other), own); };
            place += first_where(start, minimum(start + run_length, count), is_past) - start;
        };
        for_range({}, literal(merged_runs), count_run, place);
        to.set(place, own);
    });
}

} // namespace

bool Sorter::reserve(Launcher& launcher, std::size_t most) {
    return launcher.reserve(unsorted, EntryList::words_for(most)) &&
           launcher.reserve(other_, EntryList::words_for(most));
}

void Sorter::release() {
    unsorted.release();
    other_.release();
}

const EntryList& Sorter::sort(Launcher& launcher, const Threads& threads) const {
    const EntryList* from = &unsorted;
    const EntryList* to = &other_;
    for (std::size_t length = 1; length == 1 || length < threads.most; length *= merged_runs) {
        launcher.queue("sort", threads, [&] { merge_runs(*from, *to, constant(length)); });
        std::swap(from, to);
    }
    return *from;
}

} // namespace mote::detail::gpu
