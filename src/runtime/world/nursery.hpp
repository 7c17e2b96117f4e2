// Where particles are born. Newborns of many instances fill one tile, so that the stages run on
// full batches; each then plays the rest of its step, and joins its instance.
#pragma once

#include "runtime/world/emission.hpp"

namespace mote::detail {

class Nursery {
public:
    Nursery(const Kernels& kernels, Workspace& work, Memory& memory, Tally& tally)
        : kernels_(kernels), work_(work), tally_(tally), storage_(memory) {}

    /// Makes room for a tile of the layout. False if memory is short.
    [[nodiscard]] bool reserve(const Layout& layout);

    void deliver(const Pool& pool, std::span<const Litter> litters, double dt);

private:
    /// Consecutive lanes that one litter fills.
    struct Brood {
        const Litter* litter;
        std::uint32_t first;
        std::uint32_t end;
    };

    void admit(const Litter& litter);
    void raise();
    void place(const Brood& brood);
    void place_one(const Litter& litter, std::size_t lane, const Basis& still);
    [[nodiscard]] Vec3 carriers_place(const Litter& litter, std::size_t lane) const;
    void tell_carriers_place(const Brood& brood);
    void attach_carrier(InstanceState& instance, std::size_t lane, std::size_t pattern,
                        std::size_t& slot);
    void hand_over(const Brood& brood);
    [[nodiscard]] float* particle(std::size_t lane) const {
        return pool_->effect.layout.particle(storage_.begin(), lane);
    }

    const Kernels& kernels_;
    Workspace& work_;
    Tally& tally_;
    Buffer<float> storage_;

    const Pool* pool_ = nullptr;
    double dt_ = 0;
    std::uint32_t lanes_ = 0;
    std::size_t brood_count_ = 0;
    std::array<Brood, tile_lanes> broods_{};
    std::array<std::uint32_t, tile_lanes> ids_{};
};

/// Notes where a particle that carries an emitter stands after its step.
void follow_carrier(InstanceState& instance, const float* particle, const Layout& layout);

} // namespace mote::detail
