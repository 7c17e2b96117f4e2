// The list of operations that traced numbers record: the IR of a compute shader.
#pragma once

#include <mote/runtime/detail/traced.hpp>

#include <vector>

namespace mote::detail {

struct TraceNode {
    TraceOp op{};
    TraceType type{};
    /// Earlier nodes. Node 0 is the literal zero.
    std::array<std::uint16_t, 3> operands{};
    /// A literal's bits, a constant's place in the table, or a buffer's place in the list.
    std::uint32_t index = 0;
};

/// While it lives, it records what this thread does with traced numbers.
class Trace {
public:
    static constexpr std::size_t most_nodes = 0xFFFF;
    /// As a buffer's place, this stands for the workgroup's shared memory.
    static constexpr std::uint32_t shared_memory = ~0U;

    enum class Fault : std::uint8_t { none, too_long, not_traced };

    /// Records a read from the device's copy of a table.
    using TableReader = std::function<TraceValue(std::span<const std::byte>, TraceValue)>;

    explicit Trace(TableReader tables);
    ~Trace();
    Trace(const Trace&) = delete;
    Trace& operator=(const Trace&) = delete;

    /// Null while nothing is being traced.
    static Trace* current();

    TraceValue add(TraceOp op, TraceType type, std::array<TraceValue, 3> operands,
                   std::uint32_t index = 0);
    /// Returns its place in `buffers`.
    std::uint32_t use_buffer(const void* buffer);

    /// Two traces with equal nodes have the same shader.
    std::vector<TraceNode> nodes;
    std::vector<std::uint32_t> constants;
    std::vector<const void*> buffers;
    TableReader read_table;
    /// While it is set, the plain numbers that are traced are not expected to change.
    bool has_settings = false;
    Fault fault = Fault::none;

private:
    /// What this trace's values have above the node's number. It differs from the last trace's, so
    /// a value that was kept from that is not taken for one of these.
    TraceValue prefix_;
};

} // namespace mote::detail
