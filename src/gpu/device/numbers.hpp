// What shaders are written in. They are C++ functions that run on traced numbers: a plain `if` or
// `for` chooses what the shader holds, and `when` and `repeat` are its own branches and loops.
#pragma once

#include "gpu/device/compute_device.hpp"
#include "runtime/trace/trace.hpp"

#include <algorithm>
#include <utility>

namespace mote::detail::gpu {

using Real = Traced<float>;
using Bits = Traced<Word>;
using Truth = TracedTruth;
using Vector = Vector3<Real>;

/// For a number that is part of the shader, and so never changes from step to step.
inline Bits literal(std::size_t whole) {
    return Bits::literal(static_cast<Word>(whole));
}

/// A plain number that meets a traced one is read from the table of constants. While one of these
/// lives, it is written into the shader instead, which then compiles several times as fast. If it
/// ever differs, the shader is compiled once more, with that number in the table.
class Settings {
public:
    explicit Settings(bool are_fixed = true)
        : before_(std::exchange(Trace::current()->has_settings, are_fixed)) {}
    ~Settings() { Trace::current()->has_settings = before_; }
    Settings(const Settings&) = delete;
    Settings& operator=(const Settings&) = delete;

private:
    bool before_;
};

/// For a number that may change, even among `Settings`.
inline Bits constant(std::size_t whole) {
    const Settings varying(false);
    return static_cast<Word>(whole);
}
/// The value must be within 0 and 2³⁰.
inline Bits whole_part_of(Real value) {
    return reinterpret<Word>(to_int(value));
}
inline Bits bit_count(Bits bits) {
    return Bits::of(trace(TraceOp::count_bits, TraceType::bits, bits.value()));
}
inline Bits lowest_bit(Bits bits) {
    return Bits::of(trace(TraceOp::lowest_bit, TraceType::bits, bits.value()));
}
inline Bits one_if(Truth condition) {
    return select(condition, literal(1), Bits{});
}
inline Truth is_zero(const Vector& vector) {
    return vector.x == Real{} && vector.y == Real{} && vector.z == Real{};
}

template <class T>
inline constexpr std::size_t words_in = sizeof(T) / sizeof(Word);

/// The same for a struct of plain numbers, which becomes the same struct of traced ones.
template <class To, class From>
To constants_of(const From& plain) {
    const Settings varying(false);
    std::array<Bits, words_in<To>> traced{};
    std::ranges::copy(std::bit_cast<std::array<Word, words_in<To>>>(plain), traced.begin());
    return std::bit_cast<To>(traced);
}

/// Counted over the whole dispatch. The last workgroups may have more than were asked for.
inline Bits thread_index() {
    return Bits::of(trace(TraceOp::thread, TraceType::bits));
}
inline Bits lane_of(Bits thread) {
    return thread & literal(group_size - 1);
}
inline Bits group_of(Bits thread) {
    return thread >> std::countr_zero(group_size);
}
/// Every thread of the workgroup must reach it. They then see each other's shared memory.
inline void barrier() {
    trace(TraceOp::barrier, TraceType::bits);
}

/// Of what was made outside it, `body` may change only `state`. The same goes for the loops.
void when(Truth condition, const auto& body, auto&... state) {
    trace_branch(condition.value(), body, {bytes_of(state)...});
}

void repeat(const auto& goes_on, const auto& body, auto&... state) {
    trace_loop([&] { return Truth(goes_on()).value(); }, body, {bytes_of(state)...});
}

void for_range(Bits first, Bits end, const auto& body, auto&... state) {
    repeat([&] { return first < end; },
           [&] {
               body(first);
               first += literal(1);
           },
           first, state...);
}

/// A binary search for the first index that `is_past` something. It gives `end` if there is none.
Bits first_where(Bits first, Bits end, const auto& is_past) {
    repeat([&] { return first < end; },
           [&] {
               const Bits middle = (first + end) >> 1;
               const Truth past = is_past(middle);
               end = select(past, middle, end);
               first = select(past, first, middle + literal(1));
           },
           first, end);
    return first;
}

/// Memory as a shader sees it. A `T` is a traced number, or a struct of them.
class TracedMemory {
public:
    template <class T = Bits>
    [[nodiscard]] T load(Bits first) const {
        std::array<TraceValue, words_in<T>> words{};
        for (std::size_t index = 0; index < words.size(); ++index) {
            words[index] = access(TraceOp::load, after(first, index)).value();
        }
        return std::bit_cast<T>(words);
    }

    template <class T>
    void store(Bits first, const T& value) const {
        static_assert(!Plain<T>);
        const auto words = std::bit_cast<std::array<Bits, words_in<T>>>(value);
        for (std::size_t index = 0; index < words.size(); ++index) {
            access(TraceOp::store, after(first, index), words[index]);
        }
    }

    // These three are atomic. What they leave does not depend on the threads' order.
    /// Returns what the word held before, which does depend on it.
    Bits add(Bits word, Bits amount) const { return access(TraceOp::atomic_add, word, amount); }
    void set_bits(Bits word, Bits bits) const { access(TraceOp::atomic_or, word, bits); }
    void raise(Bits word, Bits least) const { access(TraceOp::atomic_max, word, least); }

protected:
    explicit constexpr TracedMemory(bool is_shared) : is_shared_(is_shared) {}

private:
    static Bits after(Bits first, std::size_t index) {
        return index != 0 ? first + literal(index) : first;
    }

    Bits access(TraceOp op, Bits word, Bits value = {}) const {
        Trace& trace = *Trace::current();
        return Bits::of(trace.add(op, TraceType::bits, {word.value(), value.value()},
                                  is_shared_ ? Trace::shared_memory : trace.use_buffer(this)));
    }

    bool is_shared_;
};

/// A workgroup's own memory.
struct SharedMemory : TracedMemory {
    static constexpr std::size_t words = std::size_t{4} * group_size;

    constexpr SharedMemory() : TracedMemory(true) {}
};

inline constexpr SharedMemory shared;

} // namespace mote::detail::gpu
