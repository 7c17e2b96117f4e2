#include "runtime/trace/trace.hpp"

#include <algorithm>
#include <cassert>

namespace mote::detail {

namespace {

// A traced number is only four bytes, like a float, so it cannot point to its trace.
thread_local Trace* current_trace = nullptr;
thread_local std::uint32_t traces_so_far = 0;

/// A variable for each number of some state, so that it can leave a branch or go round a loop.
class Variables {
public:
    explicit Variables(TraceState state) {
        for (const std::span<std::byte> bytes : state) {
            for (std::size_t at = 0; at < bytes.size(); at += sizeof(TraceValue)) {
                const TraceValue first = value_at(&bytes[at]);
                slots_.push_back({&bytes[at], trace(TraceOp::variable, TraceType::bits, first)});
            }
        }
    }

    void read() const {
        for (const auto& [place, variable] : slots_) {
            const TraceValue value = trace(TraceOp::read, TraceType::bits, variable);
            std::memcpy(place, &value, sizeof value);
        }
    }

    void write() const {
        for (const auto& [place, variable] : slots_) {
            trace(TraceOp::write, TraceType::bits, variable, value_at(place));
        }
    }

private:
    struct Slot {
        std::byte* place;
        TraceValue variable;
    };

    static TraceValue value_at(const std::byte* place) {
        TraceValue value = 0;
        std::memcpy(&value, place, sizeof value);
        return value;
    }

    std::vector<Slot> slots_;
};

} // namespace

Trace::Trace(TableReader tables)
    : nodes(1), read_table(std::move(tables)), prefix_(0x7F800000U | ++traces_so_far % 64 << 16U) {
    assert(current_trace == nullptr);
    current_trace = this;
    nodes.reserve(1024);
}

Trace::~Trace() {
    current_trace = nullptr;
}

Trace* Trace::current() {
    return current_trace;
}

TraceValue Trace::add(TraceOp op, TraceType type, std::array<TraceValue, 3> operands,
                      std::uint32_t index) {
    TraceNode node{op, type, {}, index};
    for (std::size_t at = 0; at < operands.size() && fault == Fault::none; ++at) {
        if (operands[at] != 0 && (operands[at] ^ prefix_) >= nodes.size()) {
            fault = Fault::not_traced;
        }
        node.operands[at] = static_cast<std::uint16_t>(operands[at]);
    }
    if (fault == Fault::none && nodes.size() == most_nodes) {
        fault = Fault::too_long;
    }
    if (fault != Fault::none) {
        return 0;
    }
    nodes.push_back(node);
    return prefix_ | static_cast<TraceValue>(nodes.size() - 1);
}

std::uint32_t Trace::use_buffer(const void* buffer) {
    const auto place = std::ranges::find(buffers, buffer) - buffers.begin();
    if (place == std::ssize(buffers)) {
        buffers.push_back(buffer);
    }
    return static_cast<std::uint32_t>(place);
}

// A plug-in that has its own copy of this library finds no trace. It then gives values that the
// real trace refuses.

TraceValue trace(TraceOp op, TraceType type, TraceValue a, TraceValue b, TraceValue c) {
    return current_trace != nullptr ? current_trace->add(op, type, {a, b, c}) : 1;
}

TraceValue trace_constant(TraceType type, std::uint32_t bits) {
    if (!trace_goes_on()) {
        return 1;
    }
    current_trace->constants.push_back(bits);
    return current_trace->add(current_trace->has_settings ? TraceOp::setting : TraceOp::constant,
                              type, {},
                              static_cast<std::uint32_t>(current_trace->constants.size() - 1));
}

TraceValue trace_literal(TraceType type, std::uint32_t bits) {
    return trace_goes_on() ? current_trace->add(TraceOp::literal, type, {}, bits) : 1;
}

TraceValue trace_table(std::span<const std::byte> table, TraceValue index) {
    return trace_goes_on() ? current_trace->read_table(table, index) : 1;
}

bool trace_goes_on() {
    return current_trace != nullptr && current_trace->fault == Trace::Fault::none;
}

void trace_branch(TraceValue condition, const std::function<void()>& body, TraceState state) {
    const Variables variables(state);
    trace(TraceOp::begin_if, TraceType::truth, condition);
    body();
    variables.write();
    trace(TraceOp::end, TraceType::truth);
    variables.read();
}

void trace_loop(const std::function<TraceValue()>& condition, const std::function<void()>& body,
                TraceState state) {
    const Variables variables(state);
    trace(TraceOp::begin_loop, TraceType::truth);
    variables.read();
    trace(TraceOp::break_unless, TraceType::truth, condition());
    body();
    variables.write();
    trace(TraceOp::end, TraceType::truth);
    variables.read();
}

} // namespace mote::detail
