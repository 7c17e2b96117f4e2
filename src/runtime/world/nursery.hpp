// Where particles are born. Newborns of many instances fill one tile, so that the stages run on
// full batches; each then plays the rest of its step, and joins its instance.
#pragma once

#include "runtime/world/rationing.hpp"

namespace mote::detail {

class Nursery {
public:
    Nursery(const Kernels& kernels, Workspace& work, Memory& memory, Journal& journal, Tally& tally)
        : kernels_(kernels), work_(work), journal_(journal), tally_(tally), storage_(memory) {}

    /// Makes room for a tile of the layout. False if memory is short.
    [[nodiscard]] bool reserve(const Layout& layout);

    /// There is at least one, and all are of one system.
    void deliver(std::span<const Litter> litters);

private:
    void admit(const Litter& litter);
    void raise();
    void endow(const Brood& brood);
    void keep_burst_in_sight(const Brood& brood);
    void give_head_start(const Brood& brood);
    void place(const Brood& brood);
    void attach_carrier(InstanceState& instance, std::size_t lane, std::size_t pattern,
                        std::size_t& slot);
    void before_step(const Brood& brood);
    void after_step(const Brood& brood);
    void hand_over(std::span<const Brood> broods);

    [[nodiscard]] const CompiledSystem& system() const { return bound_->system; }
    [[nodiscard]] float* particle(std::size_t lane) const {
        return bound_->program.layout.particle(storage_.begin() + overreach, lane);
    }

    const Kernels& kernels_;
    Workspace& work_;
    Journal& journal_;
    Tally& tally_;
    Buffer<float> storage_;

    const BoundSystem* bound_ = nullptr;
    EventKinds watched_ = 0;
    /// Of every litter in the tile: see `Birthplace::is_plain`.
    bool is_plain_ = true;
    bool has_short_burst_ = false;
    std::uint32_t lanes_ = 0;
    std::size_t brood_count_ = 0;
    std::array<Brood, tile_lanes> broods_{};
    std::array<Arrival, tile_lanes> arrivals_{};
};

/// Notes where a particle that carries an emitter stands after its step.
void follow_carrier(InstanceState& instance, const float* particle);

} // namespace mote::detail
