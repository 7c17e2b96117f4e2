#include "runtime/draw/sprite_writer.hpp"

#include "runtime/common/parallel.hpp"
#include "runtime/instance/detached_trails.hpp"
#include "runtime/instance/extrapolation.hpp"
#include "runtime/instance/parameters.hpp"
#include "runtime/instance/spaces.hpp"
#include "runtime/shaders/shader_plan.hpp"

#include <numeric>

namespace mote::detail {

namespace {

/// Gives a sprite the size on screen that `point_rendering` asks for.
void make_point(Sprite& sprite, const PointSize& points, const DrawContext& context) {
    const Viewpoint& view = context.viewpoint;
    const float half = half_size_of_point(sprite.centre, points, context);
    sprite.right = view.right * half;
    sprite.up = view.up * half;
    sprite.texture_rotation = 0;
}

bool is_in_view(const Sprite& sprite, const Viewpoint& view) {
    const float clearance = view.clearance(sprite.centre);
    return clearance >= 0 || clearance * clearance <=
                                 2 * (dot(sprite.right, sprite.right) + dot(sprite.up, sprite.up));
}

ParticleDataWriter data_writer_for(const SystemState& system, const DrawOutput& output) {
    const float ahead = output.particle_data != nullptr ? Extrapolation(system).seconds() : 0;
    return {system.layout(), system.instance.timeline.time + ahead, output.particle_data};
}

StripTarget strip_target_for(const DrawContext& context, const SpriteProgram& program,
                             const SystemState& system, const DrawOutput& output,
                             ParticleDataWriter& data) {
    return {strip_view_for(context, program, system), output.vertices, data};
}

/// Whether it draws meshes whose Z axes do not follow from their X and Y.
bool needs_z_axes(const SystemState& system) {
    const Description& description = system.description();
    const Vec3 sizes = absolute(system.instance.motion.target.scale);
    return description.renderer == Look::mesh &&
           (system.layout().mesh_scale != 0 ||
            (description.local_space &&
             (is_mirrored(system) || sizes.x != sizes.y || sizes.x != sizes.z)));
}

} // namespace

bool is_plain(const StripStyle& style) {
    return style.uv == StripUv::age && style.facing == StripFacing::camera && style.segments == 1 &&
           style.width_keys.empty() && style.colour_keys.empty();
}

bool are_points(const Description& description) {
    return description.billboard.point_rendering && description.renderer == Look::billboard;
}

DrawLayer layer_of(const SystemState& system, Layer layer, bool is_detailed) {
    const CompiledSystem& compiled = system.compiled();
    const auto& shaders = layer == Layer::trails ? compiled.trail_shaders : compiled.shaders;
    const bool has_data = is_detailed || (shaders && shaders->reads_particles);
    return {&system, has_data ? ParticleDataWriter::floats_for(compiled.layout) : 0, layer,
            layer == Layer::sprites && needs_z_axes(system)};
}

std::span<Sprite> SpriteStore::at_least(std::size_t count) {
    if (count > capacity_) {
        capacity_ = count + count / 4 + 64;
        sprites_.reset(static_cast<Sprite*>(
            ::operator new(capacity_ * sizeof(Sprite), std::align_val_t{sizeof(Sprite)})));
    }
    return {sprites_.get(), count};
}

std::size_t SpriteWriter::write(const DrawContext& context, const DrawItem& item,
                                const DrawOutput& output, Upcoming upcoming, JobSystem* jobs) {
    jobs_ = jobs;
    upcoming_ = upcoming;
    are_trails_ = item.layer == Layer::trails;
    return item.layer == Layer::sprites  ? write_sprites(context, item, output)
           : item.layer == Layer::trails ? write_trails(context, *item.system, output)
                                         : write_ribbons(context, *item.system, output);
}

void SpriteWriter::for_pages(const Layout& layout, std::span<const Page> pages, Upcoming after,
                             const auto& work) {
    constexpr std::size_t per_task = 8;
    in_parallel(jobs_, worker_count(jobs_), (pages.size() + per_task - 1) / per_task,
                [&](std::size_t /*worker*/, std::size_t task) {
                    const std::size_t end = std::min(pages.size(), (task + 1) * per_task);
                    for (std::size_t page = task * per_task; page < end; ++page) {
                        work(page, page + 1 < pages.size()
                                       ? layout.memory_of(pages[page + 1], are_trails_)
                                       : after);
                    }
                    if (jobs_ != nullptr) {
                        end_streaming();
                    }
                });
}

std::size_t SpriteWriter::write_sprites(const DrawContext& context, const DrawItem& item,
                                        const DrawOutput& output) {
    const SystemState& system = *item.system;
    Sprite* sprites = output.sprites;
    Vec3* z_axes = output.z_axes;
    const Description& description = system.description();
    SpriteProgram program = program_for(context, system);
    const std::span<const Page> pages = pages_of(system, false);
    const std::uint32_t* places =
        places_of(context, program, system, pages, system.compiled().material);
    const bool is_ordered = places != nullptr;
    const std::span<const std::uint32_t> starts = page_starts_;
    const bool are_points = detail::are_points(description);
    const bool culls = item.culls_each;
    // The caller's memory may be slow to read, so it gets only finished sprites.
    Sprite* written = are_points || culls || z_axes != nullptr
                          ? unfinished_.at_least(system.live).data()
                          : sprites;
    if (are_points) {
        program.size_scale = 0; // leaves each centre at its particle, whatever the origin
    }
    program.is_local = program.is_local && z_axes == nullptr;
    program.streams = program.streams && written == sprites;
    for_pages(program.layout, pages, upcoming_, [&](std::size_t page, Upcoming upcoming) {
        context.kernels.write_sprites(program, pages[page],
                                      is_ordered ? written : written + starts[page],
                                      is_ordered ? places + starts[page] : nullptr, upcoming);
    });
    ParticleDataWriter data = data_writer_for(system, output);
    const auto particles = data.is_wanted() ? in_drawing_order(system.layout(), pages, places)
                                            : std::span<const float* const>();
    if (written == sprites) {
        for (const float* particle : particles) {
            data.add(particle);
        }
        return system.live;
    }

    std::size_t kept = 0;
    for (Sprite& sprite : std::span(written, system.live)) {
        if (are_points) {
            make_point(sprite, description.material.points, context);
        }
        if (z_axes != nullptr) {
            z_axes[kept] = place_mesh(program, sprite.centre, sprite.right, sprite.up,
                                      sprite.texture_rotation);
        }
        if (!culls || is_in_view(sprite, context.viewpoint)) {
            sprites[kept++] = sprite;
            if (data.is_wanted()) {
                data.add(particles[static_cast<std::size_t>(&sprite - written)]);
            }
        }
    }
    return kept;
}

std::size_t SpriteWriter::most_trail_vertices(const SystemState& system) {
    return (std::size_t{system.live} + system.detached_trail_count()) *
           StripBuilder::vertices_for(system.layout().trail_points + 1,
                                      system.description().trail.style);
}

std::size_t SpriteWriter::write_trails(const DrawContext& context, const SystemState& system,
                                       const DrawOutput& output) {
    const SpriteProgram program = program_for(context, system);
    const TrailProgram trail = trail_program_for(system, eye_of(context));
    const std::span<const Page> pages = pages_of(system, true);
    const std::uint32_t* places =
        places_of(context, program, system, pages, system.compiled().trail_material);
    ParticleDataWriter data = data_writer_for(system, output);
    if (!is_plain(system.description().trail.style)) {
        StripTarget target = strip_target_for(context, program, system, output, data);
        for (const float* particle : in_drawing_order(system.layout(), pages, places)) {
            strips_.write_trail(system, trail, particle, target);
        }
        return static_cast<std::size_t>(target.vertices - output.vertices);
    }
    for_pages(program.layout, pages, upcoming_, [&](std::size_t page, Upcoming upcoming) {
        const std::size_t start = page_starts_[page];
        context.kernels.write_trails(program, trail, pages[page],
                                     output.vertices +
                                         (places != nullptr ? 0 : start * trail.vertices_each()),
                                     places != nullptr ? places + start : nullptr, upcoming);
    });
    if (data.is_wanted()) {
        for (const float* particle : in_drawing_order(system.layout(), pages, places)) {
            data.add(particle, trail.vertices_each());
        }
    }
    return most_trail_vertices(system);
}

std::size_t SpriteWriter::write_ribbons(const DrawContext& context, const SystemState& system,
                                        const DrawOutput& output) {
    const SpriteProgram program = program_for(context, system);
    ParticleDataWriter data = data_writer_for(system, output);
    StripTarget target = strip_target_for(context, program, system, output, data);
    strips_.write_ribbons(system, pages_of(system, false), target);
    return static_cast<std::size_t>(target.vertices - output.vertices);
}

std::span<const Page> SpriteWriter::pages_of(const SystemState& system, bool with_detached_trails) {
    const Page detached = with_detached_trails ? detached_trails_of(system) : Page{};
    const Extrapolation ahead(system);
    const std::span<const Page> own = system.pages.all();
    if (detached.count == 0 && ahead.seconds() == 0) {
        return own;
    }
    const std::span<Page> pages = at_least(pages_, own.size() + 1);
    *std::ranges::copy(own, pages.begin()).out = detached;
    if (ahead.seconds() > 0) {
        const Layout& layout = system.layout();
        const std::size_t most_blocks = blocks_in(system.live + detached.count) + pages.size();
        float* copy = at_least(extrapolated_, most_blocks * layout.block_floats).data();
        for (Page& page : pages) {
            const float* original = std::exchange(page.data, copy);
            copy = std::copy_n(original, blocks_in(page.count) * layout.block_floats, copy);
        }
        for_particles(layout, pages, [&](float* particle) { ahead.apply(particle); });
    }
    return pages;
}

std::span<const float* const> SpriteWriter::in_drawing_order(const Layout& layout,
                                                             std::span<const Page> pages,
                                                             const std::uint32_t* places) {
    const std::span<const float*> ordered =
        at_least(ordered_, page_starts_[pages.size() - 1] + pages.back().count);
    std::size_t index = 0;
    for_particles(layout, pages, [&](const float* particle) {
        ordered[places != nullptr ? places[index] : index] = particle;
        ++index;
    });
    return ordered;
}

const std::uint32_t* SpriteWriter::places_of(const DrawContext& context,
                                             const SpriteProgram& program,
                                             const SystemState& system, std::span<const Page> pages,
                                             const Material& material) {
    const Description& description = system.description();
    std::transform_exclusive_scan(pages.begin(), pages.end(),
                                  at_least(page_starts_, pages.size()).begin(), 0U, std::plus{},
                                  std::mem_fn(&Page::count));
    if (!description.sorted && description.draw_order == DrawOrder::automatic &&
        is_order_free(material)) {
        return nullptr;
    }
    const std::uint32_t count = page_starts_[pages.size() - 1] + pages.back().count;
    const std::span<std::uint32_t> ids = at_least(ids_, count);
    const std::span<float> depths = at_least(depths_, count);
    const std::span<Range> ranges = at_least(page_depths_, pages.size());
    for_pages(program.layout, pages, {}, [&](std::size_t page, Upcoming upcoming) {
        const std::size_t start = page_starts_[page];
        ranges[page] = context.kernels.write_keys(
            program, pages[page], ids.data() + start,
            description.sorted ? depths.data() + start : nullptr, upcoming);
    });

    const auto next_id = static_cast<std::uint32_t>(system.emitted);
    if (!description.sorted) {
        const std::span<std::uint32_t> places = sorter_.oldest_first(ids, next_id);
        if (description.draw_order == DrawOrder::newest_first) {
            std::ranges::transform(places, places.begin(),
                                   [&](std::uint32_t place) { return count - 1 - place; });
        }
        return places.data();
    }
    Range whole = ranges.front();
    for (const Range range : ranges) {
        whole = {minimum(range.min, whole.min), maximum(range.max, whole.max)};
    }
    return sorter_.far_to_near(depths, whole, ids, next_id).data();
}

} // namespace mote::detail
