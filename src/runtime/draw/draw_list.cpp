// Culls and sorts the instances to draw, and gathers their sprites into batches.
#include <mote/runtime/draw_list.hpp>

#include "runtime/draw/light_list.hpp"
#include "runtime/draw/sprite_writer.hpp"
#include "runtime/visibility/bounds.hpp"
#include "runtime/world/world_state.hpp"

#include <cstring>

namespace mote {

namespace detail {

class ListWriter {
public:
    explicit ListWriter(const DrawListOptions& options) : options_(options) {}

    void build(const WorldState& world, const Camera& camera,
               std::optional<std::span<Sprite>> memory, std::optional<Instance> only = {}) {
        const StandardFloatMode mode;
        const DrawContext context{*kernels_for(world.isa), camera, viewpoint_of(camera)};
        cull(world, context.viewpoint, only);
        lights_.sort();
        sort_items();
        const std::size_t total = place_items(memory ? memory->size() : unlimited);
        Sprite* sprites = memory ? memory->data() : store_.at_least(total).data();
        write_items(context, sprites, world.workers.jobs());
        sprites_ = {sprites, list_batches(sprites)};
    }

    [[nodiscard]] std::span<const Sprite> sprites() const { return sprites_; }
    [[nodiscard]] std::span<const Vertex> strip_vertices() const {
        return std::span(vertices_).first(vertex_count_);
    }
    [[nodiscard]] std::span<const Batch> batches() const { return batches_; }
    [[nodiscard]] std::span<const PointLight> lights() const { return lights_.lights(); }

private:
    /// From this size on, an instance is worth sharing among threads.
    static constexpr std::size_t large = 8192;
    static constexpr std::size_t items_per_task = 16;

    /// One system of an instance is drawn in up to two layers.
    enum class Layer : std::uint8_t { trails, ribbons, sprites };

    struct Item {
        const SystemState* system;
        const Material* material;
        const ShaderPlan* shaders;
        /// Of the whole instance.
        Bounds bounds;
        /// What writes depth comes first, and then what refracts; then far to near; then by handle,
        /// system and layer.
        std::uint64_t rank;
        std::uint32_t slot;
        std::uint32_t group;
        std::uint32_t system_index;
        Layer layer;
        bool is_order_free;
        bool is_mirrored;
        bool has_z_axes;
        /// For each sprite or vertex; 0 if it has no particle data.
        std::size_t data_floats;
        std::size_t first = 0;
        std::size_t first_data = 0;
        std::size_t count = 0;
    };

    void cull(const WorldState& world, const Viewpoint& view, std::optional<Instance> only) {
        items_.clear();
        lights_.clear();
        if (only) {
            if (const InstanceState* instance = world.instances.find(*only)) {
                add_instance(*instance, view, 0);
            }
            return;
        }
        items_.reserve(std::bit_ceil(world.instances.count));
        batches_.reserve(items_.capacity());
        for (std::uint32_t index = 0; index < world.instances.groups.size(); ++index) {
            for (const InstanceState* instance : world.instances.groups[index]->active) {
                add_instance(*instance, view, index);
            }
        }
    }

    void add_instance(const InstanceState& instance, const Viewpoint& view, std::uint32_t group) {
        const Bounds bounds = bounds_of(instance);
        const float remoteness = view.remoteness((bounds.min + bounds.max) * 0.5F);
        const bool is_seen = !bounds.empty() && view.sees(bounds);
        for (const SystemState& system : instance.systems) {
            // Points have a size on screen, which no bounds can hold.
            if (!system.is_empty() && (is_seen || system.description().billboard.point_rendering)) {
                add_layers(system, bounds, farthest_first(remoteness), group);
            }
            if (system.description().lights.range > 0) {
                lights_.add(system, view);
            }
        }
    }

    void add_layers(const SystemState& system, const Bounds& bounds, std::uint32_t depth,
                    std::uint32_t group) {
        const CompiledSystem& compiled = system.compiled();
        const auto add = [&](Layer layer, const Material& material, const ShaderPlan* shaders) {
            const std::uint64_t pass = material.depth_write                      ? 0
                                       : shaders != nullptr && shaders->refracts ? 1
                                                                                 : 2;
            const bool has_data =
                options_.is_detailed || (shaders != nullptr && shaders->reads_particles);
            const bool are_sprites = layer == Layer::sprites;
            items_.push_back(
                {&system, &material, shaders, bounds, pass << 32U | depth,
                 system.instance.handle.slot, group, compiled.index, layer, is_order_free(material),
                 is_mirrored(system) && !(are_sprites && are_points(compiled.description)),
                 are_sprites && needs_z_axes(system),
                 has_data ? ParticleDataWriter::floats_for(compiled.layout) : 0});
        };
        if (compiled.layout.trail != 0) {
            add(Layer::trails, compiled.trail_material, compiled.trail_shaders.get());
        }
        if (const Look look = compiled.description.renderer;
            look != Look::none && system.live != 0) {
            add(look == Look::ribbon ? Layer::ribbons : Layer::sprites, compiled.material,
                compiled.shaders.get());
        }
    }

    void sort_items() {
        std::ranges::sort(items_, {}, [](const Item& item) {
            return std::tuple(item.rank, item.slot, item.system_index, item.layer);
        });
        // Additive neighbours can go in any order, so they go in the one with the fewest batches.
        for (auto first = items_.begin(); first != items_.end();) {
            first = std::find_if(first, items_.end(),
                                 [](const Item& item) { return item.is_order_free; });
            const auto last = std::find_if(first, items_.end(),
                                           [](const Item& item) { return !item.is_order_free; });
            std::ranges::sort(first, last, {}, [](const Item& item) {
                return std::tuple(item.group, item.system_index, item.layer, item.is_mirrored,
                                  item.has_z_axes, item.slot);
            });
            first = last;
        }
    }

    /// Gives each item its place, drops those that do not fit, and returns how many sprites
    /// there is a place for.
    std::size_t place_items(std::uint64_t room) {
        std::size_t total = 0;
        std::size_t vertices = 0;
        std::size_t data = 0;
        for (Item& item : items_) {
            const std::size_t live = item.system->live;
            item.count =
                item.layer == Layer::trails    ? SpriteWriter::most_trail_vertices(*item.system)
                : item.layer == Layer::ribbons ? StripWriter::most_ribbon_vertices(*item.system)
                : total + live <= room         ? live
                                               : 0;
            std::size_t& taken = item.layer == Layer::sprites ? total : vertices;
            item.first = std::exchange(taken, taken + item.count);
            item.first_data = std::exchange(data, data + item.count * item.data_floats);
        }
        if (vertices != 0) {
            at_least(vertices_, vertices);
        }
        at_least(particle_data_, data);
        if (std::ranges::any_of(items_, &Item::has_z_axes)) {
            at_least(z_axes_, total);
        }
        std::erase_if(items_, [](const Item& item) { return item.count == 0; });
        return total;
    }

    void write_items(const DrawContext& context, Sprite* sprites, JobSystem* jobs) {
        writers_.resize(std::max(writers_.size(), worker_count(jobs)));
        const auto write_if = [&](bool is_large, SpriteWriter& writer, Item& item) {
            const SystemState& system = *item.system;
            if ((system.live >= large) != is_large) {
                return;
            }
            JobSystem* helpers = is_large ? jobs : nullptr;
            const bool are_sprites = item.layer == Layer::sprites;
            const DrawOutput output{are_sprites ? sprites + item.first : nullptr,
                                    item.has_z_axes ? &z_axes_[item.first] : nullptr,
                                    are_sprites ? nullptr : &vertices_[item.first],
                                    item.data_floats != 0 ? &particle_data_[item.first_data]
                                                          : nullptr};
            item.count = are_sprites
                             ? writer.write_sprites(context, system, item.bounds, output, helpers)
                         : item.layer == Layer::trails
                             ? writer.write_trails(context, system, output, helpers)
                             : writer.write_ribbons(context, system, output);
        };
        for (Item& item : items_) {
            write_if(true, writers_.front(), item);
        }
        const std::size_t tasks = (items_.size() + items_per_task - 1) / items_per_task;
        in_parallel(jobs, worker_count(jobs), tasks, [&](std::size_t worker, std::size_t task) {
            const std::size_t end = std::min(items_.size(), (task + 1) * items_per_task);
            for (std::size_t index = task * items_per_task; index < end; ++index) {
                write_if(false, writers_[worker], items_[index]);
            }
        });
    }

    /// Closes the gaps that culling left, lists the batches, and returns how many sprites they
    /// have.
    std::size_t list_batches(Sprite* sprites) {
        batches_.clear();
        std::size_t sprite_count = 0;
        std::size_t data = 0;
        vertex_count_ = 0;
        for (const Item& item : items_) {
            if (item.count == 0) {
                continue;
            }
            const bool is_strip = item.layer != Layer::sprites;
            std::size_t& total = is_strip ? vertex_count_ : sprite_count;
            if (item.first != total && is_strip) {
                std::memmove(&vertices_[total], &vertices_[item.first],
                             item.count * sizeof(Vertex));
            } else if (item.first != total) {
                std::memmove(sprites + total, sprites + item.first, item.count * sizeof(Sprite));
                if (item.has_z_axes) {
                    std::memmove(&z_axes_[total], &z_axes_[item.first], item.count * sizeof(Vec3));
                }
            }
            const std::size_t floats = item.count * item.data_floats;
            if (floats != 0 && item.first_data != data) {
                std::memmove(&particle_data_[data], &particle_data_[item.first_data],
                             floats * sizeof(float));
            }
            data += floats;
            Batch& batch = batch_for(item, total);
            batch.count += item.count;
            batch.particle_data =
                std::span(particle_data_).first(data).last(batch.count * item.data_floats);
            if (item.has_z_axes) {
                batch.z_axes = std::span(z_axes_).subspan(batch.first, batch.count);
            }
            total += item.count;
        }
        return sprite_count;
    }

    /// The last batch if the item can join it, or else a new one that starts at `first`.
    Batch& batch_for(const Item& item, std::size_t first) {
        const SystemState& system = *item.system;
        const std::size_t frame = frame_at(*item.material, system.instance.timeline.time);
        const Vector2<int> cells = system.cell_range();
        const auto shaded = item.shaders != nullptr ? std::span(item.shaders->parameters)
                                                    : std::span<const std::size_t>();
        if (Batch* last = batches_.empty() || options_.is_detailed ? nullptr : &batches_.back();
            last != nullptr && last->material == item.material && last->frame == frame &&
            last->is_mirrored == item.is_mirrored && last->first_cell == cells.x &&
            last->last_cell == cells.y && last->z_axes.empty() != item.has_z_axes &&
            std::ranges::all_of(shaded, [&](std::size_t index) {
                return last->parameters[index] == system.parameters[index];
            })) {
            last->instance = {};
            last->parameters = last->parameters.first(shaded.empty() ? 0 : last->parameters.size());
            return *last;
        }
        return batches_.emplace_back(Batch{.kind = item.layer == Layer::trails
                                                       ? Batch::Kind::strip
                                                       : system.compiled().batch_kind(),
                                           .system = &system.description(),
                                           .material = item.material,
                                           .first = first,
                                           .count = 0,
                                           .frame = frame,
                                           .first_cell = cells.x,
                                           .last_cell = cells.y,
                                           .is_mirrored = item.is_mirrored,
                                           .instance = system.instance.handle,
                                           .parameters = system.parameters,
                                           .particle_floats = item.data_floats,
                                           .shader_plan = item.shaders});
    }

    static std::size_t frame_at(const Material& material, double time) {
        if (material.frames.size() > 1 && material.animation_duration > 0) {
            const double loops = time / material.animation_duration;
            const double frame =
                (loops - std::floor(loops)) * static_cast<double>(material.frames.size());
            return std::min(static_cast<std::size_t>(frame), material.frames.size() - 1);
        }
        return 0;
    }

    DrawListOptions options_;
    std::vector<Item> items_;
    std::vector<SpriteWriter> writers_;
    SpriteStore store_;
    std::span<const Sprite> sprites_;
    /// Beside the sprites, for the meshes that have them.
    std::vector<Vec3> z_axes_;
    std::vector<Vertex> vertices_;
    std::size_t vertex_count_ = 0;
    std::vector<float> particle_data_;
    std::vector<Batch> batches_;
    LightList lights_;
};

} // namespace detail

DrawList::DrawList() : DrawList(DrawListOptions{}) {}
DrawList::DrawList(const DrawListOptions& options)
    : writer_(std::make_unique<detail::ListWriter>(options)) {}
DrawList::~DrawList() = default;
DrawList::DrawList(DrawList&& other) noexcept = default;
DrawList& DrawList::operator=(DrawList&& other) noexcept = default;

void DrawList::build(const World& world, const Camera& camera) {
    writer_->build(detail::Access::state(world), camera, std::nullopt);
}

void DrawList::build(const World& world, const Camera& camera, std::span<Sprite> memory) {
    writer_->build(detail::Access::state(world), camera, memory);
}

void DrawList::build(const World& world, const Camera& camera, Instance instance) {
    writer_->build(detail::Access::state(world), camera, std::nullopt, instance);
}

std::span<const Sprite> DrawList::sprites() const {
    return writer_->sprites();
}

std::span<const Vertex> DrawList::strip_vertices() const {
    return writer_->strip_vertices();
}

std::span<const Batch> DrawList::batches() const {
    return writer_->batches();
}

std::span<const PointLight> DrawList::lights() const {
    return writer_->lights();
}

} // namespace mote
