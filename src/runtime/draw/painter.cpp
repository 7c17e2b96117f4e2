#include "runtime/draw/painter.hpp"

#include "runtime/parallel.hpp"

#include <numeric>

namespace mote::detail {

namespace {

SpriteProgram program_for(const Scene& scene, const InstanceState& instance) {
    const CompiledEffect& effect = instance.pool->effect;
    const Description& description = effect.description;
    const Billboard& billboard = description.billboard;
    const Viewpoint& view = scene.viewpoint;
    const auto [basis, origin] = placement_of(instance, effect);
    SpriteProgram program{.layout = effect.layout,
                          .billboard = billboard,
                          .colour = effect.colour,
                          .size = description.particle_size,
                          .tint = instance.tint,
                          .size_scale = description.local_space ? 1 : instance.scale,
                          .camera_position = view.position,
                          .camera_right = view.right,
                          .camera_up = view.up,
                          .camera_forward = view.forward,
                          .is_local = description.local_space,
                          .to_world = basis,
                          .world_origin = origin,
                          .sorts_by_distance =
                              billboard.accurate_facing ||
                              billboard.type == BillboardType::perpendicular_common ||
                              billboard.type == BillboardType::perpendicular_self,
                          .eye = view.position,
                          .gaze = view.forward};
    if (billboard.point_rendering) {
        program.size_scale = 0; // leaves each centre at its particle, whatever the origin
    }
    if (description.local_space) {
        const Basis turn = basis_of(instance.target.rotation);
        const Vec3 stretched =
            turn.transposed(view.position - origin) / (instance.target.scale * instance.scale);
        program.camera_position = clamp(stretched, -largest_magnitude, largest_magnitude);
        program.camera_right = turn.transposed(view.right);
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
        clamp(share_of_height * absolute(clip_w / projection[5]), 0.0F, largest_magnitude);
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
                           Sprite* sprites, JobSystem* jobs) {
    const Description& description = instance.pool->effect.description;
    const SpriteProgram program = program_for(scene, instance);
    const std::span<const Page> pages = instance.pages.all();
    const std::span<std::uint32_t> starts = at_least(page_starts_, pages.size());
    std::transform_exclusive_scan(pages.begin(), pages.end(), starts.begin(), 0U, std::plus{},
                                  std::mem_fn(&Page::count));

    const bool is_ordered = description.sorted || !is_order_free(description.material);
    const std::uint32_t* places = is_ordered ? places_of(scene, program, instance, jobs) : nullptr;
    const bool are_points = description.billboard.point_rendering;
    const bool culls = description.cull_each && !scene.viewpoint.sees_all_of(bounds);
    // The caller's memory may be slow to read, so it gets only finished sprites.
    Sprite* written = are_points || culls ? unfinished_.at_least(instance.live).data() : sprites;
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
        if (!culls || is_in_view(sprite, scene.viewpoint)) {
            sprites[kept++] = sprite;
        }
    }
    return kept;
}

const std::uint32_t* Painter::places_of(const Scene& scene, const SpriteProgram& program,
                                        const InstanceState& instance, JobSystem* jobs) {
    const std::span<const Page> pages = instance.pages.all();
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
    if (!instance.pool->effect.description.sorted) {
        return ranking_.oldest_first(ids, next_id).data();
    }
    Range whole = ranges.front();
    for (const Range range : ranges) {
        whole = {minimum(range.min, whole.min), maximum(range.max, whole.max)};
    }
    return ranking_.far_to_near(depths, whole, ids, next_id).data();
}

} // namespace mote::detail
