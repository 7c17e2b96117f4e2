#include "runtime/draw/painter.hpp"

#include "runtime/parallel.hpp"

namespace mote::detail {

namespace {

/// Sprites that one thread copies at a time.
constexpr std::size_t sprites_per_task = 4096;

template <class T>
std::span<T> at_least(std::vector<T>& scratch, std::size_t count) {
    if (scratch.size() < count) {
        scratch.resize(count + count / 4 + 64);
    }
    return std::span(scratch).first(count);
}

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
    const bool are_points = description.billboard.point_rendering;
    const bool culls = description.cull_each && !scene.viewpoint.sees_all_of(bounds);
    const bool is_ordered = description.sorted || !is_order_free(description.material);
    // The caller's memory may be slow to read, so it gets only finished sprites.
    if (!is_ordered && !culls && !are_points) {
        write_pages(scene, program, instance, sprites, jobs);
        return instance.live;
    }

    const std::span<Sprite> unordered = unordered_.at_least(instance.live);
    write_pages(scene, program, instance, unordered.data(), jobs);
    for (std::size_t index = 0; are_points && index < unordered.size(); ++index) {
        make_point(unordered[index], description.material.points, scene);
    }
    const std::span<const Entry> order =
        is_ordered ? order_of(instance, unordered) : std::span<const Entry>{};
    const auto in_order = [&](std::size_t index) -> const Sprite& {
        return unordered[is_ordered ? index_of(order[index]) : index];
    };

    if (culls) {
        std::size_t kept = 0;
        for (std::size_t index = 0; index < unordered.size(); ++index) {
            if (is_in_view(in_order(index), scene.viewpoint)) {
                sprites[kept++] = in_order(index);
            }
        }
        return kept;
    }
    const std::size_t tasks = (unordered.size() + sprites_per_task - 1) / sprites_per_task;
    in_parallel(jobs, worker_count(jobs), tasks, [&](std::size_t /*worker*/, std::size_t task) {
        const std::size_t end = std::min(unordered.size(), (task + 1) * sprites_per_task);
        for (std::size_t index = task * sprites_per_task; index < end; ++index) {
            sprites[index] = in_order(index);
        }
    });
    return unordered.size();
}

void Painter::write_pages(const Scene& scene, const SpriteProgram& program,
                          const InstanceState& instance, Sprite* sprites, JobSystem* jobs) {
    const std::span<const Page> pages = instance.pages.all();
    const std::span<std::uint32_t> starts = at_least(page_starts_, pages.size());
    std::uint32_t total = 0;
    for (std::size_t index = 0; index < pages.size(); ++index) {
        starts[index] = std::exchange(total, total + pages[index].count);
    }
    float* depths =
        instance.pool->effect.description.sorted ? at_least(depths_, total).data() : nullptr;
    in_parallel(
        jobs, worker_count(jobs), pages.size(), [&](std::size_t /*worker*/, std::size_t index) {
            scene.kernels.write_sprites(program, pages[index], sprites + starts[index],
                                        depths != nullptr ? depths + starts[index] : nullptr);
        });
}

/// Far to near if the effect is sorted; otherwise, and among equals, oldest first.
std::span<const Entry> Painter::order_of(const InstanceState& instance,
                                         std::span<const Sprite> sprites) {
    const std::size_t count = sprites.size();
    const std::span<Entry> scratch = at_least(entries_, 2 * count);
    const bool by_depth = instance.pool->effect.description.sorted;
    const auto next_id = static_cast<std::uint32_t>(instance.emitted);
    const auto youth = [&](std::size_t index) { return sprites[index].id - next_id; };
    for (std::size_t index = 0; index < count; ++index) {
        scratch[index] = entry_of(by_depth ? farthest_first(depths_[index]) : youth(index), index);
    }
    const std::span<Entry> order = sort_by_key(scratch.first(count), scratch.last(count));

    for (std::size_t first = 0; by_depth && first + 1 < count;) {
        std::size_t end = first + 1;
        while (end < count && key_of(order[end]) == key_of(order[first])) {
            ++end;
        }
        if (end - first > 1) {
            std::ranges::sort(order.subspan(first, end - first), {},
                              [&](Entry entry) { return youth(index_of(entry)); });
        }
        first = end;
    }
    return order;
}

} // namespace mote::detail
