// Chooses the instances to draw and their order, and gathers their sprites into batches.
#include <mote/runtime/draw_list.hpp>

#include "runtime/draw/painter.hpp"
#include "runtime/world/survey.hpp"
#include "runtime/world/world_state.hpp"

#include <cstring>

namespace mote {

namespace detail {

class ListWriter {
public:
    void build(const WorldState& world, const Camera& camera,
               std::optional<std::span<Sprite>> memory, std::optional<Instance> only = {}) {
        const StandardFloatMode mode;
        const Scene scene{*kernels_for(world.isa()), camera, viewpoint_of(camera)};
        choose(world, scene.viewpoint, only);
        put_in_order();
        const std::size_t total = make_room(memory ? memory->size() : unlimited);
        Sprite* sprites = memory ? memory->data() : store_.at_least(total).data();
        paint(scene, sprites, world.jobs());
        sprites_ = {sprites, gather(sprites)};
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
        const InstanceState* instance;
        const Material* material;
        /// Of the whole instance.
        Bounds bounds;
        /// What writes depth comes first; then far to near; then by handle, system and layer.
        std::uint64_t rank;
        std::uint32_t slot;
        std::uint32_t pool;
        std::uint32_t system;
        Layer layer;
        bool is_order_free;
        bool is_mirrored;
        bool has_z_axes;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    void choose(const WorldState& world, const Viewpoint& view, std::optional<Instance> only) {
        items_.clear();
        if (only) {
            if (const InstanceState* root = world.find(*only)) {
                add_instance(*root, view, 0);
            }
            return;
        }
        items_.reserve(std::bit_ceil(world.stats().instances));
        batches_.reserve(items_.capacity());
        for (std::uint32_t index = 0; index < world.pools().size(); ++index) {
            for (const InstanceState* root : world.pools()[index]->active) {
                add_instance(*root, view, index);
            }
        }
    }

    void add_instance(const InstanceState& root, const Viewpoint& view, std::uint32_t pool) {
        const Bounds bounds = bounds_of(root);
        const float remoteness = view.remoteness((bounds.min + bounds.max) * 0.5F);
        const bool is_seen = !bounds.empty() && view.sees(bounds);
        for_systems(root, [&](const InstanceState& instance) {
            // Points have a size on screen, which no bounds can hold.
            if (instance.live != 0 &&
                (is_seen || instance.system().description.billboard.point_rendering)) {
                add_layers(instance, bounds, farthest_first(remoteness), pool);
            }
        });
    }

    void add_layers(const InstanceState& instance, const Bounds& bounds, std::uint32_t depth,
                    std::uint32_t pool) {
        const CompiledSystem& system = instance.system();
        const auto add = [&](Layer layer, const Material& material) {
            const std::uint64_t rank = (material.depth_write ? 0 : std::uint64_t{1} << 32U) | depth;
            const bool are_sprites = layer == Layer::sprites;
            items_.push_back(
                {&instance, &material, bounds, rank, instance.handle.slot, pool, system.index,
                 layer, is_order_free(material),
                 is_mirrored(instance) && !(are_sprites && are_points(system.description)),
                 are_sprites && needs_z_axes(instance)});
        };
        if (system.layout.trail != 0) {
            add(Layer::trails, system.trail_material);
        }
        if (const Look look = system.description.renderer; look != Look::none) {
            add(look == Look::ribbon ? Layer::ribbons : Layer::sprites, system.material);
        }
    }

    void put_in_order() {
        std::ranges::sort(items_, {}, [](const Item& item) {
            return std::tuple(item.rank, item.slot, item.system, item.layer);
        });
        // Additive neighbours can go in any order, so they go in the one with the fewest batches.
        for (auto first = items_.begin(); first != items_.end();) {
            first = std::find_if(first, items_.end(),
                                 [](const Item& item) { return item.is_order_free; });
            const auto last = std::find_if(first, items_.end(),
                                           [](const Item& item) { return !item.is_order_free; });
            std::ranges::sort(first, last, {}, [](const Item& item) {
                return std::tuple(item.pool, item.system, item.layer, item.is_mirrored,
                                  item.has_z_axes, item.slot);
            });
            first = last;
        }
    }

    /// Gives each item its place, drops those that do not fit, and returns how many sprites
    /// there is a place for.
    std::size_t make_room(std::uint64_t room) {
        std::size_t total = 0;
        std::size_t vertices = 0;
        for (Item& item : items_) {
            const std::size_t live = item.instance->live;
            item.count = item.layer == Layer::trails    ? Painter::trail_vertices(*item.instance)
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

    void paint(const Scene& scene, Sprite* sprites, JobSystem* jobs) {
        painters_.resize(std::max(painters_.size(), worker_count(jobs)));
        const auto paint_if = [&](bool is_large, Painter& painter, Item& item) {
            const InstanceState& instance = *item.instance;
            JobSystem* helpers = is_large ? jobs : nullptr;
            Vec3* z_axes = item.has_z_axes ? &z_axes_[item.first] : nullptr;
            if ((instance.live >= large) == is_large) {
                item.count =
                    item.layer == Layer::sprites
                        ? painter.paint(scene, instance, item.bounds, sprites + item.first, z_axes,
                                        helpers)
                    : item.layer == Layer::trails
                        ? painter.paint_trails(scene, instance, &vertices_[item.first], helpers)
                        : painter.paint_ribbons(scene, instance, &vertices_[item.first]);
            }
        };
        for (Item& item : items_) {
            paint_if(true, painters_.front(), item);
        }
        const std::size_t tasks = (items_.size() + items_per_task - 1) / items_per_task;
        in_parallel(jobs, worker_count(jobs), tasks, [&](std::size_t worker, std::size_t task) {
            const std::size_t end = std::min(items_.size(), (task + 1) * items_per_task);
            for (std::size_t index = task * items_per_task; index < end; ++index) {
                paint_if(false, painters_[worker], items_[index]);
            }
        });
    }

    /// Closes the gaps that culling left, lists the batches, and returns how many sprites they
    /// have.
    std::size_t gather(Sprite* sprites) {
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
            const CompiledSystem& system = item.instance->system();
            const std::size_t frame = frame_at(*item.material, item.instance->time);
            if (batches_.empty() || batches_.back().material != item.material ||
                batches_.back().frame != frame || batches_.back().is_mirrored != item.is_mirrored ||
                batches_.back().z_axes.empty() == item.has_z_axes) {
                const Batch::Kind kind = is_strip ? Batch::Kind::strip
                                         : system.description.renderer == Look::mesh
                                             ? Batch::Kind::meshes
                                             : Batch::Kind::sprites;
                batches_.push_back({kind, &system.description, item.material, total, 0, frame,
                                    system.first_cell, system.last_cell, item.is_mirrored});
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
    std::vector<Painter> painters_;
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
