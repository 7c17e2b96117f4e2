// Plays instances of one effect. Each thread has one, with all the memory that a step needs.
#pragma once

#include "runtime/world/nursery.hpp"

namespace mote::detail {

class Crew;

class Stepper {
public:
    static constexpr std::size_t most_instances = 128;

    Stepper(const Kernels& kernels, Memory& memory)
        : kernels_(kernels), emission_(memory, tally_), nursery_(kernels, work_, memory, tally_) {}

    /// Makes room to play an effect. False if memory is short.
    [[nodiscard]] bool reserve(const CompiledEffect& effect) {
        return emission_.reserve(4 * most_instances) && nursery_.reserve(effect.layout);
    }

    /// Plays `dt` of the host's time for at most `most_instances`. With a crew, which must be idle,
    /// each instance's pages are shared among its steppers.
    Tally play(const Pool& pool, std::span<InstanceState* const> instances, double dt,
               std::span<const Viewpoint> viewers, Crew* crew);

private:
    using Group = std::span<InstanceState* const>;

    void play_fixed_steps(Group group, double dt);
    void step(Group group, double dt);
    void step_particles_together(InstanceState& instance, double dt);
    void queue(InstanceState& instance, Page& page, const Page& upcoming, double dt);
    void run_tile();
    std::uint32_t remove_dead(Page& page, const std::uint8_t* dead) const;
    void give_births(Group group, double dt);
    void give_births_with_carriers(InstanceState& instance, double dt);
    void deliver(double dt);

    Workspace work_{};
    const Kernels& kernels_;
    Tally tally_;
    Emission emission_;
    Nursery nursery_;
    const Pool* pool_ = nullptr;
    Crew* crew_ = nullptr;

    std::array<PageStep, tile_blocks> queued_{};
    /// Of the queued pages.
    std::array<InstanceState*, tile_blocks> owners_{};
    std::size_t queued_pages_ = 0;
    std::size_t queued_blocks_ = 0;
    bool shares_instance_ = false;
};

} // namespace mote::detail
