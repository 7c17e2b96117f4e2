#include "runtime/draw/painter.hpp"

#include "runtime/parallel.hpp"
#include "runtime/world/survey.hpp"

#include <numeric>

namespace mote::detail {

namespace {

/// What strips turn to face. An orthographic camera is as good as endlessly far.
Vec3 eye_of(const Scene& scene) {
    const Viewpoint& view = scene.viewpoint;
    return view.is_orthographic ? view.position - view.forward * 1e12F : view.position;
}

TrailProgram trail_program_for(const InstanceState& instance, Vec3 eye) {
    const Trail& trail = instance.system().description.trail;
    const double interval = instance.system().trail_interval();
    const double since = instance.time - static_cast<double>(instance.trail_sample) * interval;
    return {static_cast<std::size_t>(trail.points),
            static_cast<std::size_t>(instance.trail_sample % trail.points),
            static_cast<float>(std::clamp(since, 0.0, interval)),
            static_cast<float>(interval),
            trail.time,
            trail.width,
            trail.end_width,
            trail.end_colour,
            eye};
}

SpriteProgram program_for(const Scene& scene, const InstanceState& instance) {
    const CompiledSystem& system = instance.system();
    const Description& description = system.description;
    const Billboard& billboard = description.billboard;
    const Viewpoint& view = scene.viewpoint;
    const auto [basis, origin] = placement_of(instance);
    SpriteProgram program{.layout = system.layout,
                          .billboard = billboard,
                          .centring = system.centring,
                          .is_mesh = description.renderer == Look::mesh,
                          .mesh_orientation = description.mesh_orientation,
                          .premultiplies = description.premultiplied_alpha,
                          .colour = system.colour,
                          .size = description.particle_size,
                          .tint = tint_of(instance),
                          .size_scale = description.local_space ? 1 : instance.scale,
                          .camera_position = view.position,
                          .camera_right = view.right,
                          .camera_up = view.up,
                          .camera_forward = view.forward,
                          .is_local = description.local_space,
                          .is_mirrored = is_mirrored(instance),
                          .to_world = basis,
                          .world_origin = origin,
                          .sorts_by_distance =
                              billboard.accurate_facing ||
                              billboard.type == BillboardType::perpendicular_common ||
                              billboard.type == BillboardType::perpendicular_self,
                          .eye = view.position,
                          .gaze = view.forward};
    if (view.is_orthographic) {
        program.billboard.accurate_facing = program.sorts_by_distance = false;
    }
    if (description.local_space) {
        const Basis turn = orientation_of(instance.target);
        const Vec3 sizes = maximum(absolute(instance.target.scale) * instance.scale, 1e-12F);
        const Vec3 stretched = turn.transposed(view.position - origin) / sizes;
        program.camera_position = clamp(stretched, -largest_magnitude, largest_magnitude);
        // The camera's mirror image is made right-handed again, so the pictures come out mirrored.
        program.camera_right = turn.transposed(program.is_mirrored ? -view.right : view.right);
        program.camera_up = turn.transposed(view.up);
        program.camera_forward = turn.transposed(view.forward);
    }
    return program;
}

/// Gives a sprite the size on screen that `point_rendering` asks for.
void make_point(Sprite& sprite, const PointSize& points, const Scene& scene) {
    const Viewpoint& view = scene.viewpoint;
    const Matrix& projection = scene.camera.projection;
    const Vec3 offset = sprite.centre - view.position;
    const float distance = length(offset);
    const float falloff =
        points.constant + (points.linear + points.quadratic * distance) * distance;
    const float share_of_height =
        points.size /
        (points.attenuates ? square_root(maximum(falloff, 1e-12F)) : scene.camera.viewport_height);
    const float clip_w = projection[15] - projection[11] * dot(offset, view.forward);
    const float half =
        clamp(share_of_height * absolute(clip_w) / length(Vec2{projection[1], projection[5]}), 0.0F,
              largest_magnitude);
    sprite.right = view.right * half;
    sprite.up = view.up * half;
    sprite.texture_rotation = 0;
}

bool is_in_view(const Sprite& sprite, const Viewpoint& view) {
    const float clearance = view.clearance(sprite.centre);
    return clearance >= 0 || clearance * clearance <=
                                 2 * (dot(sprite.right, sprite.right) + dot(sprite.up, sprite.up));
}

} // namespace

bool are_points(const Description& description) {
    return description.billboard.point_rendering && description.renderer == Look::billboard;
}

bool is_mirrored(const InstanceState& instance) {
    return instance.system().description.local_space && is_mirroring(instance.target.scale);
}

bool needs_z_axes(const InstanceState& instance) {
    const Description& description = instance.system().description;
    const Vec3 sizes = absolute(instance.target.scale);
    return description.renderer == Look::mesh && description.local_space &&
           (is_mirrored(instance) || sizes.x != sizes.y || sizes.x != sizes.z);
}

bool is_order_free(const Material& material) {
    const BlendFactor source = material.blend.source;
    const bool reads_target =
        source == BlendFactor::dest_colour || source == BlendFactor::one_minus_dest_colour ||
        source == BlendFactor::dest_alpha || source == BlendFactor::one_minus_dest_alpha;
    return material.blend.destination == BlendFactor::one && !reads_target && !material.depth_write;
}

std::span<Sprite> SpriteStore::at_least(std::size_t count) {
    if (count > capacity_) {
        capacity_ = count + count / 4 + 64;
        sprites_.reset(static_cast<Sprite*>(
            ::operator new(capacity_ * sizeof(Sprite), std::align_val_t{sizeof(Sprite)})));
    }
    return {sprites_.get(), count};
}

std::size_t Painter::paint(const Scene& scene, const InstanceState& instance, const Bounds& bounds,
                           Sprite* sprites, Vec3* z_axes, JobSystem* jobs) {
    const Description& description = instance.system().description;
    SpriteProgram program = program_for(scene, instance);
    const std::span<const Page> pages = instance.pages.all();
    const std::uint32_t* places =
        places_of(scene, program, instance, instance.system().material, jobs);
    const bool is_ordered = places != nullptr;
    const std::span<const std::uint32_t> starts = page_starts_;
    const bool are_points = detail::are_points(description);
    const bool culls =
        description.cull_each && !program.is_mesh && !scene.viewpoint.sees_all_of(bounds);
    // The caller's memory may be slow to read, so it gets only finished sprites.
    Sprite* written = are_points || culls || z_axes != nullptr
                          ? unfinished_.at_least(instance.live).data()
                          : sprites;
    if (are_points) {
        program.size_scale = 0; // leaves each centre at its particle, whatever the origin
    }
    program.is_local = program.is_local && z_axes == nullptr;
    in_parallel(jobs, worker_count(jobs), pages.size(),
                [&](std::size_t /*worker*/, std::size_t page) {
                    scene.kernels.write_sprites(program, pages[page],
                                                is_ordered ? written : written + starts[page],
                                                is_ordered ? places + starts[page] : nullptr);
                });
    if (written == sprites) {
        return instance.live;
    }

    std::size_t kept = 0;
    for (Sprite& sprite : std::span(written, instance.live)) {
        if (are_points) {
            make_point(sprite, description.material.points, scene);
        }
        if (z_axes != nullptr) {
            z_axes[kept] = program.to_world(cross(sprite.right, normalise(sprite.up)));
            sprite.centre = program.to_world(sprite.centre) + program.world_origin;
            sprite.right = program.to_world(sprite.right);
            sprite.up = program.to_world(sprite.up);
        }
        if (!culls || is_in_view(sprite, scene.viewpoint)) {
            sprites[kept++] = sprite;
        }
    }
    return kept;
}

std::size_t Painter::trail_vertices(const InstanceState& instance) {
    return instance.live * trail_program_for(instance, {}).vertices_each();
}

std::size_t Painter::paint_trails(const Scene& scene, const InstanceState& instance,
                                  Vertex* vertices, JobSystem* jobs) {
    const SpriteProgram program = program_for(scene, instance);
    const TrailProgram trail = trail_program_for(instance, eye_of(scene));
    const std::span<const Page> pages = instance.pages.all();
    const std::uint32_t* places =
        places_of(scene, program, instance, instance.system().trail_material, jobs);
    in_parallel(jobs, worker_count(jobs), pages.size(),
                [&](std::size_t /*worker*/, std::size_t page) {
                    const std::size_t start = page_starts_[page];
                    scene.kernels.write_trails(
                        program, trail, pages[page],
                        places != nullptr ? vertices : vertices + start * trail.vertices_each(),
                        places != nullptr ? places + start : nullptr);
                });
    return instance.live * trail.vertices_each();
}

std::size_t Painter::paint_ribbons(const Scene& scene, const InstanceState& instance,
                                   Vertex* vertices) {
    return ribbons_.write(program_for(scene, instance), instance, eye_of(scene), vertices);
}

const std::uint32_t* Painter::places_of(const Scene& scene, const SpriteProgram& program,
                                        const InstanceState& instance, const Material& material,
                                        JobSystem* jobs) {
    const Description& description = instance.system().description;
    const std::span<const Page> pages = instance.pages.all();
    std::transform_exclusive_scan(pages.begin(), pages.end(),
                                  at_least(page_starts_, pages.size()).begin(), 0U, std::plus{},
                                  std::mem_fn(&Page::count));
    if (!description.sorted && description.draw_order == DrawOrder::automatic &&
        is_order_free(material)) {
        return nullptr;
    }
    const std::span<std::uint32_t> ids = at_least(ids_, instance.live);
    const std::span<float> depths = at_least(depths_, instance.live);
    const std::span<Range> ranges = at_least(page_depths_, pages.size());
    in_parallel(jobs, worker_count(jobs), pages.size(),
                [&](std::size_t /*worker*/, std::size_t page) {
                    ranges[page] = scene.kernels.write_keys(program, pages[page],
                                                            ids.data() + page_starts_[page],
                                                            depths.data() + page_starts_[page]);
                });

    const auto next_id = static_cast<std::uint32_t>(instance.emitted);
    if (!description.sorted) {
        const std::span<std::uint32_t> places = ranking_.oldest_first(ids, next_id);
        if (description.draw_order == DrawOrder::newest_first) {
            std::ranges::transform(places, places.begin(),
                                   [&](std::uint32_t place) { return instance.live - 1 - place; });
        }
        return places.data();
    }
    Range whole = ranges.front();
    for (const Range range : ranges) {
        whole = {minimum(range.min, whole.min), maximum(range.max, whole.max)};
    }
    return ranking_.far_to_near(depths, whole, ids, next_id).data();
}

} // namespace mote::detail
