// Culls and sorts the instances to draw, and gathers their sprites into batches.
#include <mote/runtime/draw_list.hpp>

#include "runtime/draw/sprite_writer.hpp"
#include "runtime/visibility/bounds.hpp"
#include "runtime/world/world_state.hpp"

#include <cstring>

namespace mote {

namespace detail {

class ListWriter {
public:
    void build(const WorldState& world, const Camera& camera,
               std::optional<std::span<Sprite>> memory, std::optional<Instance> only = {}) {
        const StandardFloatMode mode;
        const DrawContext context{*kernels_for(world.isa), camera, viewpoint_of(camera)};
        cull(world, context.viewpoint, only);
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

private:
    /// From this size on, an instance is worth sharing among threads.
    static constexpr std::size_t large = 8192;
    static constexpr std::size_t items_per_task = 16;

    /// One system of an instance is drawn in up to two layers.
    enum class Layer : std::uint8_t { trails, ribbons, sprites };

    struct Item {
        const SystemState* system;
        const Material* material;
        /// Of the whole instance.
        Bounds bounds;
        /// What writes depth comes first; then far to near; then by handle, system and layer.
        std::uint64_t rank;
        std::uint32_t slot;
        std::uint32_t group;
        std::uint32_t system_index;
        Layer layer;
        bool is_order_free;
        bool is_mirrored;
        bool has_z_axes;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    void cull(const WorldState& world, const Viewpoint& view, std::optional<Instance> only) {
        items_.clear();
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
            if (system.live != 0 && (is_seen || system.description().billboard.point_rendering)) {
                add_layers(system, bounds, farthest_first(remoteness), group);
            }
        }
    }

    void add_layers(const SystemState& system, const Bounds& bounds, std::uint32_t depth,
                    std::uint32_t group) {
        const CompiledSystem& compiled = system.compiled();
        const auto add = [&](Layer layer, const Material& material) {
            const std::uint64_t rank = (material.depth_write ? 0 : std::uint64_t{1} << 32U) | depth;
            const bool are_sprites = layer == Layer::sprites;
            items_.push_back(
                {&system, &material, bounds, rank, system.instance.handle.slot, group,
                 compiled.index, layer, is_order_free(material),
                 is_mirrored(system) && !(are_sprites && are_points(compiled.description)),
                 are_sprites && needs_z_axes(system)});
        };
        if (compiled.layout.trail != 0) {
            add(Layer::trails, compiled.trail_material);
        }
        if (const Look look = compiled.description.renderer; look != Look::none) {
            add(look == Look::ribbon ? Layer::ribbons : Layer::sprites, compiled.material);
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
        for (Item& item : items_) {
            const std::size_t live = item.system->live;
            item.count = item.layer == Layer::trails    ? SpriteWriter::trail_vertices(*item.system)
                         : item.layer == Layer::ribbons ? RibbonWriter::most_vertices(live)
                         : total + live <= room         ? live
                                                        : 0;
            std::size_t& taken = item.layer == Layer::sprites ? total : vertices;
            item.first = std::exchange(taken, taken + item.count);
        }
        if (vertices != 0) {
            at_least(vertices_, vertices);
        }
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
            JobSystem* helpers = is_large ? jobs : nullptr;
            Vec3* z_axes = item.has_z_axes ? &z_axes_[item.first] : nullptr;
            if ((system.live >= large) == is_large) {
                item.count =
                    item.layer == Layer::sprites
                        ? writer.write_sprites(context, system, item.bounds, sprites + item.first,
                                               z_axes, helpers)
                    : item.layer == Layer::trails
                        ? writer.write_trails(context, system, &vertices_[item.first], helpers)
                        : writer.write_ribbons(context, system, &vertices_[item.first]);
            }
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
            const CompiledSystem& compiled = item.system->compiled();
            const std::size_t frame = frame_at(*item.material, item.system->instance.timeline.time);
            const Vector2<int> cells = item.system->cell_range();
            if (batches_.empty() || batches_.back().material != item.material ||
                batches_.back().frame != frame || batches_.back().is_mirrored != item.is_mirrored ||
                batches_.back().first_cell != cells.x || batches_.back().last_cell != cells.y ||
                batches_.back().z_axes.empty() == item.has_z_axes) {
                const Batch::Kind kind = is_strip ? Batch::Kind::strip
                                         : compiled.description.renderer == Look::mesh
                                             ? Batch::Kind::meshes
                                             : Batch::Kind::sprites;
                batches_.push_back({kind, &compiled.description, item.material, total, 0, frame,
                                    cells.x, cells.y, item.is_mirrored});
            }
            Batch& batch = batches_.back();
            batch.count += item.count;
            if (item.has_z_axes) {
                batch.z_axes = std::span(z_axes_).subspan(batch.first, batch.count);
            }
            total += item.count;
        }
        return sprite_count;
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

    std::vector<Item> items_;
    std::vector<SpriteWriter> writers_;
    SpriteStore store_;
    std::span<const Sprite> sprites_;
    /// Beside the sprites, for the meshes that have them.
    std::vector<Vec3> z_axes_;
    std::vector<Vertex> vertices_;
    std::size_t vertex_count_ = 0;
    std::vector<Batch> batches_;
};

} // namespace detail

DrawList::DrawList() : writer_(std::make_unique<detail::ListWriter>()) {}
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

} // namespace mote
