// A number that records what is done with it. Running a behaviour on such numbers gives a list of
// operations, which is then printed as a compute shader.
#pragma once

#include <mote/core/vector.hpp>

#include <cstring>
#include <functional>
#include <span>

namespace mote::detail {

enum class TraceType : std::uint8_t { real, integer, bits, truth };

enum class TraceOp : std::uint8_t {
    /// Written into the shader.
    literal,
    /// Read from the table of constants, so that another value needs no other shader.
    constant,
    /// A constant that is written into the shader, until it is seen to have another value.
    setting,
    thread,
    negate,
    complement,
    square_root,
    to_float,
    to_int,
    count_bits,
    lowest_bit,
    add,
    subtract,
    multiply,
    divide,
    bit_and,
    bit_or,
    bit_xor,
    shift_left,
    shift_right,
    less,
    less_equal,
    equal,
    select,
    fetch_depth,
    load,
    variable,
    read,
    write,
    // From here on they have an effect, so they are kept even if nothing uses their result.
    store,
    atomic_add,
    atomic_or,
    atomic_max,
    barrier,
    begin_if,
    begin_loop,
    break_unless,
    end
};

/// Names an operation's result in the trace that this thread is recording. It has the bits of a
/// signalling NaN, so a behaviour that takes it for a float and computes with it is found out.
/// The value 0 stands for zero.
using TraceValue = std::uint32_t;

/// `type` is that of the operands. One that was made as another type is reinterpreted.
TraceValue trace(TraceOp op, TraceType type, TraceValue a = 0, TraceValue b = 0, TraceValue c = 0);
TraceValue trace_constant(TraceType type, std::uint32_t bits);
TraceValue trace_literal(TraceType type, std::uint32_t bits);
/// Reads the word at `index` from the device's copy of a table.
TraceValue trace_table(std::span<const std::byte> table, TraceValue index);
/// False once the trace has failed. That ends a behaviour's `while (any(…))`.
bool trace_goes_on();

/// The traced numbers that a branch or a loop may change.
using TraceState = std::initializer_list<std::span<std::byte>>;
void trace_branch(TraceValue condition, const std::function<void()>& body, TraceState state);
void trace_loop(const std::function<TraceValue()>& condition, const std::function<void()>& body,
                TraceState state);

template <class T>
std::span<std::byte> bytes_of(T& state) {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) % sizeof(TraceValue) == 0);
    return std::as_writable_bytes(std::span(&state, 1));
}

template <class Lane>
class Traced;

class TracedTruth {
public:
    static constexpr bool is_traced = true;

    TracedTruth(bool truth) : value_(trace_constant(TraceType::truth, truth ? 1 : 0)) {}
    static TracedTruth of(TraceValue value) { return std::bit_cast<TracedTruth>(value); }
    [[nodiscard]] TraceValue value() const { return value_; }

    friend TracedTruth operator&&(TracedTruth a, TracedTruth b) {
        return of(trace(TraceOp::bit_and, TraceType::truth, a.value_, b.value_));
    }
    friend TracedTruth operator||(TracedTruth a, TracedTruth b) {
        return of(trace(TraceOp::bit_or, TraceType::truth, a.value_, b.value_));
    }
    friend TracedTruth operator!(TracedTruth a) {
        return of(trace(TraceOp::complement, TraceType::truth, a.value_));
    }

    /// It may be true for some particle, so no work is skipped.
    [[nodiscard]] static std::uint32_t bits() { return trace_goes_on() ? 1 : 0; }
    [[nodiscard]] Traced<std::uint32_t> lanes() const;

    template <class A, class B>
    [[nodiscard]] auto choose(A a, B b) const {
        using Sum = decltype(a + b);
        using Plainest = std::conditional_t<std::is_floating_point_v<Sum>, float, Sum>;
        using Result = std::conditional_t<Batched<Sum>, Sum, Traced<Plainest>>;
        const Result yes = Result(a);
        const Result no = Result(b);
        return Result::of(trace(TraceOp::select, Result::type, value_, yes.value(), no.value()));
    }

    /// For `repeat_while`.
    static void repeat(int most, TracedTruth& goes_on, const auto& body, auto&... state);

private:
    TraceValue value_;
};

/// It offers what `Wide` does, so that whatever compiles with one compiles with the other.
template <class Lane>
class Traced {
public:
    template <class Other>
    using Of = Traced<Other>;
    static constexpr std::size_t lane_count = 1;
    static constexpr bool is_traced = true;
    static constexpr TraceType type = std::is_same_v<Lane, float> ? TraceType::real
                                      : std::is_signed_v<Lane>    ? TraceType::integer
                                                                  : TraceType::bits;

    Traced() = default;
    Traced(Lane plain) : value_(trace_constant(type, std::bit_cast<std::uint32_t>(plain))) {}
    /// For a number that is the same whenever its kernel is traced.
    static Traced literal(Lane plain) {
        return of(trace_literal(type, std::bit_cast<std::uint32_t>(plain)));
    }
    static Traced of(TraceValue value) { return std::bit_cast<Traced>(value); }
    [[nodiscard]] TraceValue value() const { return value_; }

    /// The memory holds traced numbers, where a block would hold plain ones.
    static Traced load(const Lane* from) {
        Traced loaded{};
        std::memcpy(&loaded.value_, from, sizeof(Lane));
        return loaded;
    }
    void store(Lane* to) const { std::memcpy(to, &value_, sizeof(Lane)); }

    friend Traced operator+(Traced a, Traced b) { return make(TraceOp::add, a, b); }
    friend Traced operator-(Traced a, Traced b) { return make(TraceOp::subtract, a, b); }
    friend Traced operator*(Traced a, Traced b) { return make(TraceOp::multiply, a, b); }
    friend Traced operator/(Traced a, Traced b) { return make(TraceOp::divide, a, b); }
    friend Traced operator-(Traced a) { return make(TraceOp::negate, a); }
    friend Traced operator~(Traced a) { return make(TraceOp::complement, a); }
    friend Traced operator&(Traced a, Traced b) { return make(TraceOp::bit_and, a, b); }
    friend Traced operator|(Traced a, Traced b) { return make(TraceOp::bit_or, a, b); }
    friend Traced operator^(Traced a, Traced b) { return make(TraceOp::bit_xor, a, b); }
    friend Traced operator<<(Traced a, Traced b) { return make(TraceOp::shift_left, a, b); }
    friend Traced operator>>(Traced a, Traced b) { return make(TraceOp::shift_right, a, b); }
    friend Traced operator<<(Traced a, int bits) { return a << literal(static_cast<Lane>(bits)); }
    friend Traced operator>>(Traced a, int bits) { return a >> literal(static_cast<Lane>(bits)); }

    Traced& operator+=(Traced other) { return *this = *this + other; }
    Traced& operator-=(Traced other) { return *this = *this - other; }
    Traced& operator*=(Traced other) { return *this = *this * other; }
    Traced& operator/=(Traced other) { return *this = *this / other; }

    friend TracedTruth operator<(Traced a, Traced b) { return test(TraceOp::less, a, b); }
    friend TracedTruth operator<=(Traced a, Traced b) { return test(TraceOp::less_equal, a, b); }
    friend TracedTruth operator>(Traced a, Traced b) { return b < a; }
    friend TracedTruth operator>=(Traced a, Traced b) { return b <= a; }
    friend TracedTruth operator==(Traced a, Traced b) { return test(TraceOp::equal, a, b); }
    friend TracedTruth operator!=(Traced a, Traced b) { return !(a == b); }

    static Traced lesser(Traced a, Traced b) { return (a < b).choose(a, b); }
    static Traced greater(Traced a, Traced b) { return (a > b).choose(a, b); }

    [[nodiscard]] Traced square_root() const { return make(TraceOp::square_root, *this); }
    [[nodiscard]] Of<float> to_float() const {
        return Of<float>::of(trace(TraceOp::to_float, type, value_));
    }
    [[nodiscard]] Of<std::int32_t> to_int() const {
        return Of<std::int32_t>::of(trace(TraceOp::to_int, type, value_));
    }

    /// For `look_up`, with this as an index that is within the table.
    template <class Entry>
    [[nodiscard]] auto look_up([[maybe_unused]] const auto& table) const {
        const Traced first = *this * literal(component_count<Entry>);
        return assemble<Entry>([&](auto i) {
            if constexpr (std::is_convertible_v<decltype(table), std::span<const Entry>> &&
                          std::is_same_v<Entry, decltype(assemble<Entry>(as_float))>) {
                return Of<float>::of(trace_table(std::as_bytes(std::span<const Entry>(table)),
                                                 (first + literal(i)).value_));
            } else {
                // Only an array of floats can be copied to the device, so the trace must fail.
                return Of<float>::of(1);
            }
        });
    }

private:
    static constexpr auto as_float = [](auto /*component*/) { return 0.0F; };

    static Traced make(TraceOp op, Traced a, Traced b = {}) {
        return of(trace(op, type, a.value_, b.value_));
    }
    static TracedTruth test(TraceOp op, Traced a, Traced b) {
        return TracedTruth::of(trace(op, type, a.value_, b.value_));
    }

    TraceValue value_;
};

inline Traced<std::uint32_t> TracedTruth::lanes() const {
    return choose(Traced<std::uint32_t>::literal(~0U), Traced<std::uint32_t>{});
}

void TracedTruth::repeat(int most, TracedTruth& goes_on, const auto& body, auto&... state) {
    Traced<std::int32_t> rounds{};
    trace_loop([&] { return (goes_on && rounds < most).value(); },
               [&] {
                   body();
                   rounds += 1;
               },
               {bytes_of(rounds), bytes_of(goes_on), bytes_of(state)...});
}

} // namespace mote::detail
