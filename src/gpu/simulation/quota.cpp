#include "gpu/simulation/quota.hpp"

#include "runtime/spawn/quota_limiter.hpp"

namespace mote::detail::gpu {

namespace {

/// An array in shared memory, with a value for each record.
template <class T>
struct Scratch {
    Word first;

    [[nodiscard]] T operator[](Bits index) const { return shared.load<T>(literal(first) + index); }
    void set(Bits index, T value) const { shared.store(literal(first) + index, value); }
};

class Limiter {
public:
    Limiter(const Job& job, const BirthList& list, Bits first, Bits count, Word scratch)
        : state_(job.store.state), list_(list), first_(first), count_(count),
          dt_(static_cast<float>(job.system.instance.timeline.dt)), wanted_{scratch},
          granted_{scratch + most_demands}, remainders_{scratch + 2 * most_demands},
          by_remainder_{scratch + 3 * most_demands} {}

    Bits limit(Bits room, Bits most) const {
        const Totals totals = add_up();
        const Bits reusable = minimum(totals.wanted - totals.at_once, room * literal(most_reuses));
        const Bits limit = minimum(room + select(totals.at_once <= room, reusable, Bits{}), most);
        const Bits slack = select(totals.is_contested, literal(ample_room), Bits{});
        // While room is short, a deferred birth only ever takes the place of another emitter's.
        when(totals.wanted + slack > limit, [&] { cut_to(minimum(limit, totals.fresh), totals); });

        Bits granted{};
        const auto grant = [&](Bits index) {
            const Bits begin = granted;
            granted += granted_[index];
            list_.grant(first_ + index, begin, granted);
        };
        for_range({}, count_, grant, granted);
        defer_refusals(granted + literal(ample_room) <= room);
        return granted;
    }

private:
    struct Totals {
        Bits wanted{};
        /// Without the deferred births.
        Bits fresh{};
        /// Births that die within their own step hand their slots on to later ones.
        Bits at_once{};
        Bits demands{};
        Truth is_contested = false;
    };

    [[nodiscard]] Bits item_of(Bits index) const { return list_.grant_at(first_ + index).record; }
    [[nodiscard]] BirthRecord<Real> record_at(Bits index) const {
        return list_.records.at(item_of(index));
    }
    [[nodiscard]] Truth has_deferred(const BirthRecord<Real>& record) const {
        return record.can_defer != Bits{} &&
               state_.load(ParticleStore::deferred_word(record.emitter)) != Bits{};
    }
    [[nodiscard]] Real weight_of(Bits index) const {
        return minimum(to_float(wanted_[index]), record_at(index).most_weight);
    }

    [[nodiscard]] Totals add_up() const {
        Totals totals;
        const auto add = [&](Bits index) {
            const BirthRecord<Real> record = record_at(index);
            const Truth is_deferred = has_deferred(record);
            const Bits wanted = maximum(record.asked, one_if(is_deferred));
            const Real at_once = -round_down(record.longest_life / record.spacing * (1e-6F - 1));
            const Truth is_short = record.longest_life < record.spacing * to_float(wanted);
            wanted_.set(index, wanted);
            granted_.set(index, wanted);
            totals = {totals.wanted + wanted, totals.fresh + record.asked,
                      totals.at_once + select(is_short, whole_part_of(at_once), wanted),
                      totals.demands + one_if(wanted != Bits{}),
                      totals.is_contested || is_deferred};
        };
        for_range({}, count_, add, totals);
        return totals;
    }

    void cut_to(Bits room, const Totals& totals) const {
        Bits total = totals.wanted;
        Real weights{};
        // It first gives up births that would be dead by the end of the step anyway.
        const auto skip_short_lived = [&](Bits index) {
            const BirthRecord<Real> record = record_at(index);
            const Real too_early = record.first_time - record.longest_life + dt_ * 1e-6F;
            const Bits most = minimum(wanted_[index], total - minimum(total, room));
            const Bits skipped =
                select(too_early > 0.0F && record.spacing > 0.0F,
                       minimum(whole_part_of(too_early / record.spacing + 1.0F), most), Bits{});
            list_.records.set_times(item_of(index),
                                    record.first_time - to_float(skipped) * record.spacing,
                                    record.spacing);
            wanted_.set(index, wanted_[index] - skipped);
            granted_.set(index, minimum(wanted_[index], room));
            total -= skipped;
            weights += weight_of(index);
        };
        for_range({}, count_, skip_short_lived, total, weights);
        when(totals.demands > literal(1) && room != Bits{},
             [&] { share_out(minimum(room, total), weights); });

        // What is granted is spread over the time that all of it would have taken.
        for_range({}, count_, [&](Bits index) {
            const BirthRecord<Real> record = record_at(index);
            when(granted_[index] != Bits{}, [&] {
                const Real thinning = to_float(wanted_[index]) / to_float(granted_[index]);
                list_.records.set_times(item_of(index), record.first_time,
                                        record.spacing * thinning);
            });
        });
    }

    void share_out(Bits room, Real weights) const {
        Bits granted{};
        const auto give_share = [&](Bits index) {
            const BirthRecord<Real> record = record_at(index);
            const Bits word = ParticleStore::credit_word(record.emitter);
            const Truth takes_part = record.asked != Bits{} || has_deferred(record);
            const Real credit = state_.load<Real>(word);
            const Real share =
                select(weights > 0.0F, weight_of(index) / weights, 0.0F) * to_float(room) +
                select(takes_part, credit, 0.0F);
            state_.store(word, select(takes_part, 0.0F, credit));
            granted_.set(index, minimum(whole_part_of(maximum(share, 0.0F)), wanted_[index]));
            remainders_.set(index, share - to_float(granted_[index]));
            granted += granted_[index];
        };
        for_range({}, count_, give_share, granted);
        order_by_remainder();
        settle(granted, room);
        for_range({}, count_, [&](Bits turn) {
            const Bits index = by_remainder_[turn];
            const Bits word = ParticleStore::credit_word(record_at(index).emitter);
            state_.store(word, clamp(state_.load<Real>(word) + remainders_[index], -2.0F, 2.0F));
        });
    }

    void order_by_remainder() const {
        for_range({}, count_, [&](Bits index) {
            const Real own = rank_of_remainder(remainders_[index]);
            Bits rank{};
            const auto count_earlier = [&](Bits other) {
                const Real theirs = rank_of_remainder(remainders_[other]);
                rank += one_if(theirs > own || (theirs == own && other < index));
            };
            for_range({}, count_, count_earlier, rank);
            by_remainder_.set(rank, index);
        });
    }

    /// Gives or takes in turns until exactly `room` is granted. A round does the work of as many of
    /// the CPU's as it can.
    void settle(Bits granted, Bits room) const {
        const Truth gives = granted < room;
        Bits gap = select(gives, room - granted, granted - room);
        const auto play_round = [&] {
            const Bits each = maximum(gap / count_, literal(1));
            const auto take_turn = [&](Bits turn) {
                const Bits index = by_remainder_[select(gives, turn, count_ - literal(1) - turn)];
                const Bits own = granted_[index];
                const Bits amount =
                    minimum(minimum(each, gap), select(gives, wanted_[index] - own, own));
                granted_.set(index, select(gives, own + amount, own - amount));
                remainders_.set(index,
                                remainders_[index] + to_float(amount) * select(gives, -1.0F, 1.0F));
                gap -= amount;
            };
            for_range({}, count_, take_turn, gap);
        };
        repeat([&] { return gap != Bits{}; }, play_round, gap);
    }

    void defer_refusals(Truth is_ample) const {
        for_range({}, count_, [&](Bits index) {
            const BirthRecord<Real> record = record_at(index);
            when(record.can_defer != Bits{}, [&] {
                const Bits word = ParticleStore::deferred_word(record.emitter);
                const Bits owed = state_.load(word) + record.asked - granted_[index];
                state_.store(word, select(is_ample, Bits{}, minimum(owed, literal(most_deferred))));
            });
        });
    }

    const DeviceBuffer& state_;
    const BirthList& list_;
    Bits first_;
    Bits count_;
    Real dt_;
    Scratch<Bits> wanted_;
    Scratch<Bits> granted_;
    Scratch<Real> remainders_;
    Scratch<Bits> by_remainder_;
};

} // namespace

Bits limit_births(const Job& job, const BirthList& list, Bits first, Bits count, Bits room,
                  Bits most, Word scratch) {
    return Limiter(job, list, first, count, scratch).limit(room, most);
}

} // namespace mote::detail::gpu
