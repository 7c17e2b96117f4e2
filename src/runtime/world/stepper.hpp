// Plays instances of one effect. Each thread has one, with all the memory that a step needs.
#pragma once

#include "runtime/world/emission.hpp"
#include "runtime/world/nursery.hpp"
#include "runtime/world/tiler.hpp"

namespace mote::detail {

class Crew;

/// What the host asks to have played.
struct Turn {
    double dt;
    std::span<const Viewpoint> viewers{};
    /// For one instance, in its own time, with no events for the host.
    bool is_alone = false;
    /// Only instances whose priority is in this range play.
    std::int64_t lowest_priority = std::numeric_limits<int>::min();
    std::int64_t highest_priority = std::numeric_limits<int>::max();
    bool is_by_priority = false;
};

class Stepper {
public:
    static constexpr std::size_t most_instances = 128;

    Stepper(const Kernels& kernels, Memory& memory)
        : journal_(memory), tiler_(kernels, work_, journal_, tally_), emission_(memory, tally_),
          nursery_(kernels, work_, memory, journal_, tally_), due_(memory) {}

    /// Makes room to play an effect. False if memory is short.
    [[nodiscard]] bool reserve(const CompiledEffect& effect);

    /// Plays at most `most_instances` roots. With a crew, which must be idle, each instance's pages
    /// are shared among its steppers.
    Tally play(const Pool& pool, std::span<InstanceState* const> roots, const Turn& turn,
               Crew* crew);

    Journal& journal() { return journal_; }

private:
    using Group = std::span<InstanceState* const>;

    void play_fixed_steps(Group roots, const Turn& turn);
    void step(Group roots);
    void step_particles(Group group);
    void step_particles_together(InstanceState& instance);
    void give_births(Group group);
    void answer_summonses();
    void deliver_with_carriers(InstanceState& instance);
    void deliver();

    Workspace work_{};
    Tally tally_;
    Journal journal_;
    Tiler tiler_;
    Emission emission_;
    Nursery nursery_;
    Buffer<Summons> due_;
    const Pool* pool_ = nullptr;
    Crew* crew_ = nullptr;
};

} // namespace mote::detail
