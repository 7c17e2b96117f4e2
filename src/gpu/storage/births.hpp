// Lists of births on the device. The host's emitters fill one, and sub-emitters another.
#pragma once

#include "gpu/storage/sorter.hpp"
#include "runtime/spawn/birth_rules.hpp"

namespace mote::detail::gpu {

/// A `SpawnBatch`, with what `SpawnTransform` makes of it. The numbers of the system's attributes
/// follow it, each NaN unless it is given.
template <class N>
struct BirthRecord {
    using Whole = LanesOf<N, Word>;

    /// Records are in the order of their keys. The first number is the emitter for the host's, and
    /// the system for a sub-emitter's.
    std::array<Whole, 3> key;
    /// It is 0 for the chance to retry a deferred birth.
    Whole asked;
    Whole emitter;
    Whole can_defer;
    /// How long the first newborn plays for. Each later one has `spacing` less.
    N first_time;
    N spacing;
    N longest_life;
    N most_weight;

    N margin;
    Whole is_short_burst;
    Whole serial;
    Whole ribbon_id;
    Whole loops;
    BirthFactors<N> factors;

    /// Each says whether the member of that name replaces the source's own.
    Whole has_origin;
    Whole has_axes;
    Whole has_mesh_rotation;
    Vector3<N> origin;
    BasisOf<N> axes;
    Vector4<N> mesh_rotation;
    Vector3<N> velocity;
    Vector3<N> own_travel;
    N added_rotation;
};

/// A batch may ask for no more, so that sums fit in a word.
inline constexpr Word most_asked = 1U << 25U;

BirthRecord<float> record_of(const SpawnBatch& batch);

/// The number of records, and then the records.
class RecordList : public DeviceBuffer {
public:
    /// Each record has room for so many numbers of attributes.
    RecordList(Context& context, std::size_t attribute_numbers)
        : DeviceBuffer(context), stride_(words_in<BirthRecord<float>> + attribute_numbers) {}

    [[nodiscard]] std::size_t words_for(std::size_t records) const { return 1 + records * stride_; }

    [[nodiscard]] Bits word_of(Bits index) const { return index * constant(stride_) + literal(1); }
    [[nodiscard]] Bits attribute_word(Bits index, std::size_t number) const {
        return word_of(index) + literal(words_in<BirthRecord<float>> + number);
    }
    [[nodiscard]] BirthRecord<Real> at(Bits index) const {
        return load<BirthRecord<Real>>(word_of(index));
    }
    void set_times(Bits index, Real first_time, Real spacing) const {
        store(word_of(index) + literal(offsetof(BirthRecord<float>, first_time) / sizeof(Word)),
              std::array{first_time, spacing});
    }

private:
    std::size_t stride_;
};

/// The births that a record was granted, counted over all those of one `allot`.
struct Grant {
    Bits begin;
    Bits end;
    Bits record;
};

/// Records, and sorted entries that name them. `allot` writes each grant over the rest of its
/// entry's key.
struct BirthList {
    const RecordList& records;
    const EntryList& entries;

    [[nodiscard]] Grant grant_at(Bits index) const {
        const SortEntry entry = entries.at(index);
        return {entry.key[1], entry.key[2], entry.item};
    }
    void grant(Bits index, Bits begin, Bits end) const {
        entries.store((index + literal(1)) * literal(words_in<SortEntry>) + literal(1),
                      std::array{begin, end});
    }
};

/// The host's batches of one step, for one system.
class HostBirths {
public:
    HostBirths(Context& context, std::size_t attribute_numbers)
        : records_(context, attribute_numbers), entries_(context) {}

    bool upload(Launcher& launcher, std::span<const SpawnBatch> batches);
    void release();
    [[nodiscard]] BirthList list() const { return {records_, entries_}; }

private:
    RecordList records_;
    EntryList entries_;
};

} // namespace mote::detail::gpu
