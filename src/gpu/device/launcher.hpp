// Runs shaders for one instance. A shader is traced afresh each time that it runs, which gathers
// the step's numbers into its table of constants. It is compiled only if its operations are new.
#pragma once

#include "gpu/device/table_store.hpp"

namespace mote::detail::gpu {

/// How many threads a shader runs on.
struct Threads {
    Threads(std::size_t count) : most(count) {}
    /// As many as an earlier shader has asked for, by storing `groups_for` at that word.
    Threads(std::size_t at_most, const DeviceBuffer& buffer, std::size_t word)
        : most(at_most), groups_buffer(&buffer), groups_word(word) {}

    std::size_t most;
    const DeviceBuffer* groups_buffer = nullptr;
    std::size_t groups_word = 0;
};

inline std::array<Bits, 3> groups_for(Bits threads) {
    const Bits groups = group_of(threads + literal(group_size - 1));
    const Bits in_a_row = literal(most_groups_in_a_row);
    return {minimum(groups, in_a_row), groups / in_a_row + literal(1), literal(1)};
}

class Launcher {
public:
    explicit Launcher(Context& shared_context) : context(shared_context), tables(shared_context) {}

    /// Traces what one thread does, and queues it for so many threads. With none, it only compiles.
    /// Returns how many words of `watched` each thread reads and writes outside loops.
    std::size_t queue(std::string_view job, const Threads& threads,
                      const std::function<void()>& thread, const DeviceBuffer* watched = nullptr);
    /// Runs all that is queued, or none of it if something has failed.
    bool run();

    /// As `DeviceBuffer::reserve`, and if memory is short it fails.
    bool reserve(DeviceBuffer& buffer, std::size_t words, std::size_t kept = 0,
                 std::size_t most = ~std::size_t{0});
    /// Fails if no buffer can be so large.
    void check_size(std::size_t words);
    /// Returns where a table is in `tables.buffer`.
    Bits place(std::span<const std::byte> table);

    /// The first cause is kept. It is a phrase that can follow "because".
    void fail(std::string_view cause);
    [[nodiscard]] bool has_failed() const { return !problem.empty(); }

    Context& context;
    TableStore tables;
    std::string problem;

private:
    struct Queued {
        std::shared_ptr<const Shader> shader;
        Threads threads;
        std::vector<Word> constants;
        std::vector<const DeviceBuffer*> buffers;
    };

    void fail_for_memory();

    std::vector<Queued> queued_;
};

inline constexpr std::string_view lost_context = "the graphics context was lost";

} // namespace mote::detail::gpu
