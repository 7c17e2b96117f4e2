#include "runtime/draw/strip_writer.hpp"

#include "runtime/draw/sorting.hpp"
#include "runtime/instance/trails.hpp"

namespace mote::detail {

namespace {

Vec3 point_in_world(const SpriteProgram& program, const float* columns) {
    return program.point_in_world(read_columns<Vec3>(columns));
}

StripPoint point_at(const SpriteProgram& program, const float* particle, Vec3 axis) {
    return {{point_in_world(program, particle + column::position), program.axis_in_world(axis),
             absolute(columns_or(particle, program.layout.size, program.size).x),
             read_colour(particle, program.layout, program.colour) * program.tint,
             clamp(particle[column::age] / particle[column::lifespan], 0.0F, 1.0F)},
            particle};
}

} // namespace

void StripWriter::write_ribbons(const SystemState& system, std::span<const Page> pages,
                                StripTarget& target) {
    const Layout& layout = system.layout();
    const StripStyle& style = system.description().ribbon;
    const std::span<RibbonParticle> particles = at_least(particles_, system.live);
    auto next = particles.begin();
    for_particles(layout, pages, [&](const float* at) {
        const std::uint32_t births_since = static_cast<std::uint32_t>(system.emitted) -
                                           std::bit_cast<std::uint32_t>(at[column::id]);
        *next++ = {std::uint64_t{std::bit_cast<std::uint32_t>(at[layout.ribbon_id])} << 32U |
                       births_since,
                   at};
    });
    std::ranges::sort(particles, {}, &RibbonParticle::rank);

    const std::span<StripPoint> points = at_least(points_, particles.size());
    const Vec3 axis = normalise(style.axis);
    for (std::size_t index = 0, first = 0; index < particles.size(); ++index) {
        const auto [rank, particle] = particles[index];
        points[index] =
            point_at(target.program, particle, columns_or(particle, layout.ribbon_axis, axis));
        if (index + 1 == particles.size() || particles[index + 1].rank >> 32U != rank >> 32U) {
            builder_.write(points.subspan(first, index + 1 - first), style, target);
            first = index + 1;
        }
    }
}

void StripWriter::write_trail(const SystemState& system, const TrailProgram& trail,
                              const float* particle, StripTarget& target) {
    const SpriteProgram& program = target.program;
    const StripStyle& style = system.description().trail.style;
    const bool turns = system.compiled().keeps_trail_axes();
    const float age = particle[column::age];
    const StripPoint head =
        point_at(program, particle,
                 turns ? source_axis(style, system.instance.motion.pose) : normalise(style.axis));

    const std::span<StripPoint> points = at_least(points_, trail.points + 1);
    std::size_t count = 0;
    TrailPoint<float> here{head.position, 0};
    // The axis is sampled and cut short just as the position is.
    TrailPoint<float> axis{head.axis, 0};
    for (std::size_t sample = 0; sample <= trail.points; ++sample) {
        const float u = clamp(here.lag / minimum(age, trail.time), 0.0F, 1.0F);
        // A point that repeats the last would give the strip no direction.
        if (count == 0 || here.position != points[count - 1].position ||
            axis.position != points[count - 1].axis) {
            points[count++] = {trail_sample<float>(head, here.position, axis.position, u,
                                                   system.description().trail),
                               particle};
        }
        if (sample == trail.points || here.lag >= minimum(age, trail.time)) {
            break;
        }
        const std::size_t slot = trail.slot_of(sample);
        here =
            trail.behind(here, sample,
                         point_in_world(program, particle + program.layout.trail_point(slot)), age);
        if (turns) {
            axis = trail.behind(axis, sample,
                                program.axis_in_world(system.inputs->trail_axes[slot]), age);
        }
    }
    builder_.write(points.first(count), style, target);
}

} // namespace mote::detail
