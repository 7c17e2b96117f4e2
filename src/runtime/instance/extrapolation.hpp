// Drawing between fixed steps. Particles are drawn ahead of the last step, not behind it, so that
// they keep up with the game and look the same as ever when a frame ends on a step.
#pragma once

#include "runtime/instance/instance_state.hpp"

namespace mote::detail {

/// Before a page's step.
void keep_previous_columns(const SystemState& system, const Page& page);

class Extrapolation {
public:
    explicit Extrapolation(const SystemState& system);

    /// How long after its last step the system is drawn. It is 0 if nothing needs extrapolating.
    [[nodiscard]] float seconds() const { return seconds_; }
    [[nodiscard]] Vec3 position_of(const float* particle) const;
    /// What a column that is `extrapolated` holds by then. Any other holds what it does now.
    [[nodiscard]] float value_of(const float* particle, std::size_t column) const;
    /// Moves a copy of a particle on.
    void apply(float* particle) const;

private:
    [[nodiscard]] float value_at(const float* particle, std::size_t index) const;

    const SystemState& system_;
    float seconds_ = 0;
    /// The same as a fraction of a step.
    float share_ = 0;
};

} // namespace mote::detail
