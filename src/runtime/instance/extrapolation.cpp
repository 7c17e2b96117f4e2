#include "runtime/instance/extrapolation.hpp"

#include "runtime/instance/effect_group.hpp"

namespace mote::detail {

void keep_previous_columns(const SystemState& system, const Page& page) {
    const Layout& layout = system.layout();
    for (std::size_t first = 0; first < page.count; first += block_lanes) {
        float* block = layout.particle(page.data, first);
        float* previous = block + layout.previous;
        for (const std::size_t column : system.compiled().extrapolated) {
            previous = std::copy_n(block + column, block_lanes, previous);
        }
    }
}

Extrapolation::Extrapolation(const SystemState& system) : system_(system) {
    const double interval = system.instance.group.effect.interval;
    const double unplayed = system.instance.timeline.unplayed;
    // Less than this is only the rounding of frames that are meant to end on a step.
    if (interval > 0 && system.description().draw_between_steps && unplayed > interval / 1024) {
        seconds_ = static_cast<float>(unplayed);
        share_ = static_cast<float>(unplayed / interval);
    }
}

Vec3 Extrapolation::position_of(const float* particle) const {
    const auto position = read_columns<Vec3>(particle + column::position);
    if (seconds_ == 0) {
        return position;
    }
    if (system_.compiled().code_sets_position) {
        return assemble<Vec3>([&](auto i) { return value_at(particle, i); });
    }
    const float scale = system_.description().local_space ? 1 : system_.instance.motion.scale;
    return clamp(position + moving_velocity(particle, system_.layout()) * (seconds_ * scale),
                 -largest_magnitude, largest_magnitude);
}

float Extrapolation::value_of(const float* particle, std::size_t column) const {
    const std::vector<std::size_t>& columns = system_.compiled().extrapolated;
    const auto found = std::ranges::find(columns, column);
    return found != columns.end()
               ? value_at(particle, static_cast<std::size_t>(found - columns.begin()))
               : particle[column];
}

float Extrapolation::value_at(const float* particle, std::size_t index) const {
    const Layout& layout = system_.layout();
    const std::size_t column = system_.compiled().extrapolated[index];
    const auto is_among = [&](std::size_t first, std::size_t count) {
        return first != 0 && column >= first && column < first + count * block_lanes;
    };
    const float now = particle[column];
    float change = now - particle[layout.previous + index * block_lanes];
    if (std::isnan(change)) {
        return now;
    }
    if (is_among(layout.rotation, 1)) {
        change -= 360 * round_down(change / 360 + 0.5F);
    }
    const float ahead = now + change * share_;
    if (is_among(layout.cell, 1)) {
        // Whole cells change in steps anyway, and a flipbook that does not loop stops at its last.
        const float last = to_float(system_.cell_range().y);
        return now == round_down(now) || change < 0
                   ? now
                   : minimum(ahead, now <= last ? last : last + 0.999F);
    }
    // What is shrinking or fading stops at zero.
    const bool keeps_sign =
        is_among(layout.size, 2) || is_among(layout.colour, 4) || is_among(layout.mesh_scale, 3);
    return keeps_sign && ahead * now <= 0 ? 0 : ahead;
}

void Extrapolation::apply(float* particle) const {
    const Layout& layout = system_.layout();
    const CompiledSystem& compiled = system_.compiled();
    write_columns(particle + column::position, position_of(particle));
    for (std::size_t index = compiled.code_sets_position ? 3 : 0;
         index < compiled.extrapolated.size(); ++index) {
        particle[compiled.extrapolated[index]] = value_at(particle, index);
    }
    if (layout.mesh_rotation != 0) {
        const auto turn = read_columns<Vec4>(particle + layout.mesh_rotation);
        const float size = length(Vec2{length(Vec3{turn.x, turn.y, turn.z}), turn.w});
        write_columns(particle + layout.mesh_rotation, turn / maximum(size, 1e-6F));
    }
    particle[column::age] += seconds_;
}

} // namespace mote::detail
