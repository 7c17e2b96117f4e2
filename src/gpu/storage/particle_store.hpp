// How one system's particles lie on the device. A page has `group_size` slots, and is filled from
// its start. Each of its columns has the slots' values side by side. A slot may still hold a
// particle that has died: a newborn until the next step, and any other while its trail shows.
#pragma once

#include "gpu/device/launcher.hpp"
#include "runtime/instance/instance_state.hpp"

namespace mote::detail::gpu {

/// The start of a system's state, which is also what a report has of it.
struct StateHeader {
    Word live;
    Word occupied;
    Word next_id;
    /// The births that sub-emitters on the device have asked for. It wraps round.
    Word offspring_asked;
    /// How many births the latest `allot` granted, and the id of the first.
    Word granted;
    Word first_id;
    /// The numbers of `Extremes`, each as `order_key` gives it.
    std::array<Word, 10> extremes;
    /// The workgroups for the pages up to the last that is in use, and for those births.
    std::array<Word, 3> page_groups;
    std::array<Word, 3> birth_groups;
};

/// Of the particles that the step under way leaves alive.
template <class N>
struct Extremes {
    ExtentOf<N> extent;
    N speed;
    N mesh_scale;
};

/// Keys ascend as the numbers do, and are above 0.
inline Bits order_key(Real number) {
    const Bits bits = reinterpret<Word>(number);
    return select(bits < literal(0x80000000), bits | literal(0x80000000), ~bits);
}
inline float number_of_key(Word key) {
    return std::bit_cast<float>(key >= 0x80000000U ? key & 0x7FFFFFFFU : ~key);
}

/// A particle's columns before its trail, laid out as in a block, so that the CPU's code can work
/// on them.
class TracedParticle {
public:
    explicit TracedParticle(const Layout& layout)
        : block_(layout.trail != 0 ? layout.trail : layout.block_floats) {}

    [[nodiscard]] float* data() { return block_.data(); }
    [[nodiscard]] const float* data() const { return block_.data(); }
    [[nodiscard]] std::size_t columns() const { return block_.size() / block_lanes; }

    /// `column` is where it starts in a block.
    [[nodiscard]] Real number(std::size_t column) const { return Real::load(&block_[column]); }
    [[nodiscard]] Bits bits(std::size_t column) const { return reinterpret<Word>(number(column)); }
    [[nodiscard]] Vector vector(std::size_t column) const {
        return load_vector<Real>(&block_[column]);
    }
    /// As the CPU's `columns_or`.
    [[nodiscard]] auto value_or(std::size_t column, const auto& otherwise) const {
        return column_or<Real>(data(), column, otherwise);
    }
    void set(std::size_t column, const auto& value) { store_columns(&block_[column], value); }
    void set(std::size_t column, Bits value) { set(column, reinterpret<float>(value)); }

    [[nodiscard]] Truth is_dead() const {
        return has_died(number(column::age), number(column::lifespan));
    }

private:
    std::vector<float> block_;
};

/// A copy of all that a store holds.
struct StoreImage {
    Word pages = 0;
    std::vector<Word> state;
    std::vector<Word> particles;

    [[nodiscard]] StateHeader header() const;
};

class ParticleStore {
public:
    static constexpr std::size_t extremes_word = offsetof(StateHeader, extremes) / sizeof(Word);
    static constexpr std::size_t page_groups_word =
        offsetof(StateHeader, page_groups) / sizeof(Word);
    static constexpr std::size_t birth_groups_word =
        offsetof(StateHeader, birth_groups) / sizeof(Word);

    ParticleStore(Context& context, const CompiledSystem& compiled)
        : particles(context), state(context), compiled_(compiled),
          columns_(compiled.layout.block_floats / block_lanes) {}

    /// Makes room for `slots`, and perhaps for as many as `most`. A new store starts at `next_id`.
    bool reserve(Launcher& launcher, std::size_t slots, std::size_t most, Word next_id);
    void release();
    [[nodiscard]] Word pages() const { return pages_; }
    [[nodiscard]] std::size_t slots() const { return std::size_t{pages_} * group_size; }
    /// A thread for each slot of the pages in use, which is at least one page.
    [[nodiscard]] Threads slot_threads() const { return {slots(), state, page_groups_word}; }
    /// One for each of the latest births, of which there are at most so many.
    [[nodiscard]] Threads birth_threads(std::size_t most) const {
        return {std::min(most, slots()), state, birth_groups_word};
    }
    /// Makes ready to measure a step's `Extremes`.
    void clear_extremes() const;

    /// It waits. It gives nothing if the context has been lost.
    [[nodiscard]] std::optional<StoreImage> read() const;
    bool write(Launcher& launcher, const StoreImage& image);
    /// Calls `visit(particle)` with the first column of a copy of each, the dead too.
    static void for_each(const StoreImage& image, const CompiledSystem& compiled,
                         const std::function<void(const float*)>& visit);

    // The rest are for shaders. These give the places of words in `state`.
    static Bits word_of(Word StateHeader::* member);
    static Bits credit_word(Bits emitter) {
        return literal(words_in<StateHeader>) + (emitter << 1);
    }
    static Bits deferred_word(Bits emitter) { return credit_word(emitter) + literal(1); }
    [[nodiscard]] Bits count_word(Bits page) const {
        return constant(first_page_word(compiled_)) + (page << 1);
    }
    /// It holds how many slots were free in this page and those before it, before the latest
    /// `allot`.
    [[nodiscard]] Bits free_word(Bits page) const { return count_word(page) + literal(1); }

    [[nodiscard]] Bits get(Word StateHeader::* member) const { return state.load(word_of(member)); }
    /// 0 for a page beyond the last.
    [[nodiscard]] Bits count_in(Bits page) const;
    /// How many occupied slots come before this one.
    [[nodiscard]] Bits rank_of(Bits slot) const;
    /// Calls `visit(slot)` in the threads whose slots are occupied.
    void for_occupied(const std::function<void(Bits)>& visit) const;

    /// The word in `particles` of a slot's first column. The others follow every `group_size`.
    [[nodiscard]] Bits first_word(Bits slot) const {
        return group_of(slot) * literal(columns_ * group_size) + lane_of(slot);
    }
    [[nodiscard]] TracedParticle load(Bits slot) const;
    /// With `before`, it stores only the columns that differ from those.
    void store(Bits slot, const TracedParticle& particle,
               const TracedParticle* before = nullptr) const;
    void copy(Bits from, Bits to) const;
    [[nodiscard]] Vector trail_point(Bits slot, Bits point) const;
    void set_trail_point(Bits slot, Bits point, const Vector& position) const;

    DeviceBuffer particles;
    /// The header, two words for each emitter, and two for each page.
    DeviceBuffer state;

private:
    static std::size_t first_page_word(const CompiledSystem& compiled) {
        return words_in<StateHeader> + 2 * compiled.emitters.size();
    }
    [[nodiscard]] std::size_t state_words(std::size_t pages) const {
        return first_page_word(compiled_) + 2 * pages;
    }
    [[nodiscard]] Bits trail_word(Bits slot, Bits point) const;

    const CompiledSystem& compiled_;
    std::size_t columns_;
    Word pages_ = 0;
};

} // namespace mote::detail::gpu
