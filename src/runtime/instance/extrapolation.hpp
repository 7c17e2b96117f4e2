// Drawing between fixed steps. Particles are drawn ahead of the last step, not behind it, so that
// they keep up with the game and look the same as ever when a frame ends on a step.
#pragma once

#include "runtime/instance/instance_state.hpp"

namespace mote::detail {

/// Before a page's step.
void keep_previous_columns(const SystemState& system, const Page& page);

class Extrapolation {
public:
    explicit Extrapolation(const SystemState& system)
        : Extrapolation(system, system.instance.timeline.unplayed) {}
    /// As if the host had given it so much time that it has not played.
    Extrapolation(const SystemState& system, double unplayed);

    /// How long after its last step the system is drawn. It is 0 if nothing needs extrapolating.
    [[nodiscard]] float seconds() const { return seconds_; }
    template <class N = float>
    [[nodiscard]] Vector3<N> position_of(const float* particle) const;
    /// What a column that is `extrapolated` holds by then. Any other holds what it does now.
    [[nodiscard]] float value_of(const float* particle, std::size_t column) const;
    /// Moves a copy of a particle on.
    template <class N = float>
    void apply(float* particle) const;

private:
    template <class N>
    [[nodiscard]] N value_at(const float* particle, std::size_t index) const;

    const SystemState& system_;
    float seconds_ = 0;
    /// The same as a fraction of a step.
    float share_ = 0;
};

template <class N>
Vector3<N> Extrapolation::position_of(const float* particle) const {
    const Vector3<N> position = load_vector<N>(particle + column::position);
    if (Plain<N> && seconds_ == 0) {
        return position;
    }
    if (system_.compiled().code_sets_position) {
        return assemble<Vec3>([&](auto i) { return value_at<N>(particle, i); });
    }
    const float scale = system_.description().local_space ? 1 : system_.instance.motion.scale;
    const Vector3<N> velocity = load_vector<N>(particle + column::velocity) *
                                column_or<N>(particle, system_.layout().pace, 1.0F);
    return clamp(position + velocity * (seconds_ * scale), -largest_magnitude, largest_magnitude);
}

template <class N>
N Extrapolation::value_at(const float* particle, std::size_t index) const {
    const Layout& layout = system_.layout();
    const std::size_t column = system_.compiled().extrapolated[index];
    const auto is_among = [&](std::size_t first, std::size_t count) {
        return first != 0 && column >= first && column < first + count * block_lanes;
    };
    const N now = load<N>(particle + column);
    N change = now - load<N>(particle + layout.previous + index * block_lanes);
    // A newborn's is NaN.
    const auto has_previous = absolute(change) <= Bounds::endless;
    if (is_among(layout.rotation, 1)) {
        change -= 360 * round_down(change / 360 + 0.5F);
    }
    N ahead = now + change * share_;
    if (is_among(layout.cell, 1)) {
        // Whole cells change in steps anyway, and a flipbook that does not loop stops at its last.
        const float last = to_float(system_.cell_range().y);
        ahead = select(now == round_down(now) || change < 0.0F, now,
                       minimum(ahead, select(now <= last, last, last + 0.999F)));
    } else if (is_among(layout.size, 2) || is_among(layout.colour, 4) ||
               is_among(layout.mesh_scale, 3)) {
        // What is shrinking or fading stops at zero.
        ahead = select(ahead * now <= 0.0F, 0.0F, ahead);
    }
    return select(has_previous, ahead, now);
}

template <class N>
void Extrapolation::apply(float* particle) const {
    const Layout& layout = system_.layout();
    const CompiledSystem& compiled = system_.compiled();
    store_vector(particle + column::position, position_of<N>(particle));
    for (std::size_t index = compiled.code_sets_position ? 3 : 0;
         index < compiled.extrapolated.size(); ++index) {
        store(particle + compiled.extrapolated[index], value_at<N>(particle, index));
    }
    if (layout.mesh_rotation != 0) {
        const Vector4<N> turn = column_or<N>(particle, layout.mesh_rotation, Vec4{});
        const N size = length(Vector2<N>{length(Vector3<N>{turn.x, turn.y, turn.z}), turn.w});
        store_columns(particle + layout.mesh_rotation, turn / maximum(size, 1e-6F));
    }
    store(particle + column::age, load<N>(particle + column::age) + seconds_);
}

} // namespace mote::detail
