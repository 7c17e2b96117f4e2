#include "runtime/instance/detached_trails.hpp"

#include "runtime/instance/trails.hpp"

namespace mote::detail {

Page detached_trails_of(const SystemState& system) {
    const std::uint32_t count = system.detached_trail_count();
    return {.data = count != 0 ? system.inputs->detached_trails.begin() : nullptr, .count = count};
}

void detach_trail(const SystemState& system, const float* particle) {
    const Layout& layout = system.layout();
    Buffer<float>& blocks = system.inputs->detached_trails;
    std::uint32_t& count = system.inputs->detached_trail_count;
    const std::size_t floats = blocks_in(count + 1) * layout.block_floats;
    if (std::cmp_greater_equal(count / 4, system.description().quota) || !blocks.reserve(floats)) {
        return;
    }
    while (blocks.size() < floats) {
        blocks.push_reserved(0);
    }
    float* copy = layout.particle(blocks.begin(), count++);
    copy_particle(layout, particle, copy);
    copy[column::lifespan] = minimum(copy[column::lifespan], copy[column::age]);
    write_columns(copy + column::velocity, Vec3{0, 0, 0});
    for (std::size_t index = 0; index < system.compiled().extrapolated.size(); ++index) {
        copy[layout.previous + index * block_lanes] = language::not_a_number;
    }
}

void step_detached_trails(const SystemState& system) {
    const Layout& layout = system.layout();
    const Page page = detached_trails_of(system);
    begin_trails(system, page);
    std::uint32_t kept = 0;
    for (std::size_t index = 0; index < page.count; ++index) {
        float* particle = layout.particle(page.data, index);
        const float age = particle[column::age];
        // A very old particle's age must still move on.
        particle[column::age] =
            maximum(age + static_cast<float>(system.instance.timeline.dt), age * (1 + 0x1p-23F));
        if (particle[column::age] - particle[column::lifespan] < system.description().trail.time &&
            kept++ != index) {
            copy_particle(layout, particle, layout.particle(page.data, kept - 1));
        }
    }
    system.inputs->detached_trail_count = kept;
    system.inputs->detached_trails.truncate(blocks_in(kept) * layout.block_floats);
}

} // namespace mote::detail
