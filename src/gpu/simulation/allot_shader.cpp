// One workgroup does it all. Each thread takes a stretch of the pages, and one of the records.
#include "gpu/simulation/quota.hpp"
#include "gpu/simulation/shaders.hpp"

namespace mote::detail::gpu {

namespace {

// What lies where in shared memory.
constexpr Word side = 16;
static_assert(side * side == group_size);
/// Each has a number for each thread, and then a total for each row of `side` of those.
constexpr Word free_sums = 0;
constexpr Word asked_sums = free_sums + group_size + side;
constexpr Word granted_word = asked_sums + group_size + side;
constexpr Word used_pages_word = granted_word + 1;
constexpr Word limiter_scratch = used_pages_word + 1;
static_assert(limiter_scratch + limiter_words <= SharedMemory::words);

/// Sums stop here, so that they cannot wrap round.
constexpr Word greatest_sum = 1U << 30U;

Bits capped_sum(Bits a, Bits b) {
    return minimum(a + b, literal(greatest_sum));
}

/// This thread's part of a range.
struct Stretch {
    Stretch(Bits all_first, Bits all_end) {
        const Bits each = group_of(all_end - all_first + literal(group_size - 1));
        first = minimum(all_first + each * thread_index(), all_end);
        end = minimum(first + each, all_end);
    }

    [[nodiscard]] Bits sum(const auto& term) const {
        Bits total{};
        for_range(first, end, [&](Bits index) { total = capped_sum(total, term(index)); }, total);
        return total;
    }

    Bits first{};
    Bits end{};
};

struct PrefixSum {
    /// Of the threads before this one.
    Bits before;
    Bits total;
};

Bits sum_of_shared(Bits first, Bits count) {
    Bits total{};
    for_range(
        first, first + count, [&](Bits word) { total = capped_sum(total, shared.load(word)); },
        total);
    return total;
}

void add_up_rows(Word first) {
    const Bits row = thread_index();
    when(row < literal(side), [&] {
        shared.store(literal(first + group_size) + row,
                     sum_of_shared(literal(first) + row * literal(side), literal(side)));
    });
}

/// Of the numbers that the threads have put in shared memory, after `add_up_rows`.
PrefixSum prefix_sum(Word first) {
    const Bits column = thread_index() & literal(side - 1);
    const Bits rows = literal(first + group_size);
    return {capped_sum(sum_of_shared(rows, thread_index() / literal(side)),
                       sum_of_shared(literal(first) + thread_index() - column, column)),
            sum_of_shared(rows, literal(side))};
}

/// For too many records to share out one by one: each gets its part of what is granted.
void grant_in_proportion(const BirthList& list, const Stretch& own, PrefixSum asked, Bits granted) {
    const Real ratio = to_float(granted) / to_float(asked.total);
    const auto scaled = [&](Bits sum) {
        return select(sum == asked.total || granted == asked.total, minimum(sum, granted),
                      minimum(whole_part_of(to_float(sum) * ratio), granted));
    };
    const auto grant = [&](Bits index) {
        const Bits begin = scaled(asked.before);
        asked.before = capped_sum(asked.before, list.records.at(list.grant_at(index).record).asked);
        list.grant(index, begin, scaled(asked.before));
    };
    for_range(own.first, own.end, grant, asked.before);
}

/// The births fill the first free slots.
void fill_pages(const ParticleStore& store, const Stretch& own, Bits free_before, Bits granted) {
    Bits used{};
    const auto fill = [&](Bits page) {
        const Bits count = store.state.load(store.count_word(page));
        const Bits free = literal(group_size) - count;
        const Bits taken = minimum(granted - minimum(free_before, granted), free);
        free_before += free;
        used = select(count + taken != Bits{}, page + literal(1), used);
        store.state.store(store.count_word(page), std::array{count + taken, free_before});
    };
    for_range(own.first, own.end, fill, free_before, used);
    shared.raise(literal(used_pages_word), used);
}

void allot(const Job& job, const BirthRange& births, Word allowance, bool are_offspring) {
    const ParticleStore& store = job.store;
    const BirthList& list = births.list;
    const Bits thread = thread_index();
    const Bits first = list.entries.first_from(constant(births.first_key));
    const Bits end = list.entries.first_from(constant(births.end_key));
    const Stretch pages({}, store.pages());
    const Stretch records(first, end);
    const Bits live = store.get(&StateHeader::live);
    shared.store(literal(free_sums) + thread, pages.sum([&](Bits page) {
        return literal(group_size) - store.state.load(store.count_word(page));
    }));
    shared.store(literal(asked_sums) + thread, records.sum([&](Bits index) {
        return list.records.at(list.grant_at(index).record).asked;
    }));
    when(thread == Bits{}, [&] { shared.store(literal(used_pages_word), literal(1)); });
    barrier();
    add_up_rows(free_sums);
    add_up_rows(asked_sums);
    barrier();

    const PrefixSum free = prefix_sum(free_sums);
    const PrefixSum asked = prefix_sum(asked_sums);
    const Bits room = static_cast<Word>(job.system.description().quota) - live;
    const Bits most = minimum(free.total, allowance);
    const Truth are_few = end - first <= literal(most_demands);
    when(are_few && thread == Bits{}, [&] {
        shared.store(literal(granted_word),
                     limit_births(job, list, first, end - first, room, most, limiter_scratch));
    });
    barrier();

    const Bits granted = select(are_few, shared.load(literal(granted_word)),
                                minimum(asked.total, minimum(room, most)));
    when(!are_few, [&] { grant_in_proportion(list, records, asked, granted); });
    fill_pages(store, pages, free.before, granted);
    barrier();

    when(thread == Bits{}, [&] {
        const auto set = [&](Word StateHeader::* member, Bits value) {
            store.state.store(ParticleStore::word_of(member), value);
        };
        const Bits first_id = store.get(&StateHeader::next_id);
        set(&StateHeader::live, live + granted);
        set(&StateHeader::occupied, constant(store.slots()) - free.total + granted);
        set(&StateHeader::next_id, first_id + granted);
        set(&StateHeader::offspring_asked, store.get(&StateHeader::offspring_asked) +
                                               select(Truth(are_offspring), asked.total, Bits{}));
        set(&StateHeader::granted, granted);
        set(&StateHeader::first_id, first_id);
        store.state.store(literal(ParticleStore::page_groups_word),
                          groups_for(shared.load(literal(used_pages_word)) * literal(group_size)));
        store.state.store(literal(ParticleStore::birth_groups_word), groups_for(granted));
    });
}

} // namespace

void queue_allot(const Job& job, const BirthRange& births, std::uint64_t allowance,
                 bool are_offspring) {
    const auto most = static_cast<Word>(std::min<std::uint64_t>(allowance, greatest_sum));
    job.launcher.queue("allot", job.store.pages() != 0 ? group_size : 0,
                       [&] { allot(job, births, most, are_offspring); });
}

} // namespace mote::detail::gpu
