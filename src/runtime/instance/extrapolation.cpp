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

Extrapolation::Extrapolation(const SystemState& system, double unplayed) : system_(system) {
    const double interval = system.instance.group.effect.interval;
    // Less than this is only the rounding of frames that are meant to end on a step.
    if (interval > 0 && system.description().draw_between_steps && unplayed > interval / 1024) {
        seconds_ = static_cast<float>(unplayed);
        share_ = static_cast<float>(unplayed / interval);
    }
}

float Extrapolation::value_of(const float* particle, std::size_t column) const {
    const std::vector<std::size_t>& columns = system_.compiled().extrapolated;
    const auto found = std::ranges::find(columns, column);
    return found != columns.end()
               ? value_at<float>(particle, static_cast<std::size_t>(found - columns.begin()))
               : particle[column];
}

} // namespace mote::detail
