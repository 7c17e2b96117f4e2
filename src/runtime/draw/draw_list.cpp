// Chooses the instances to draw and their order, and gathers their sprites into batches.
#include <mote/runtime/draw_list.hpp>

#include "runtime/draw/painter.hpp"
#include "runtime/world/world_state.hpp"

#include <cstring>

namespace mote {

namespace detail {

class SpriteWriter {
public:
    void build(const WorldState& world, const Camera& camera,
               std::optional<std::span<Sprite>> memory) {
        const StandardFloatMode mode;
        const Scene scene{*kernels_for(world.isa()), camera, viewpoint_of(camera)};
        choose(world, scene.viewpoint);
        put_in_order();
        const std::size_t total = make_room(memory ? memory->size() : unlimited);
        Sprite* sprites = memory ? memory->data() : store_.at_least(total).data();
        paint(scene, sprites, world.jobs());
        sprites_ = {sprites, gather(sprites)};
    }

    [[nodiscard]] std::span<const Sprite> sprites() const { return sprites_; }
    [[nodiscard]] std::span<const Batch> batches() const { return batches_; }

private:
    /// From this size on, an instance is worth sharing among threads.
    static constexpr std::size_t large = 8192;
    static constexpr std::size_t items_per_task = 16;

    struct Item {
        const InstanceState* instance;
        Bounds bounds;
        /// What writes depth comes first; then far to near; then by handle.
        std::uint64_t rank;
        std::uint32_t slot;
        std::uint32_t pool;
        bool is_order_free;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    void choose(const WorldState& world, const Viewpoint& view) {
        items_.clear();
        items_.reserve(std::bit_ceil(world.stats().instances));
        batches_.reserve(items_.capacity());
        for (std::uint32_t index = 0; index < world.pools().size(); ++index) {
            const Pool& pool = *world.pools()[index];
            const Description& description = pool.effect.description;
            const std::uint64_t layer =
                description.material.depth_write ? 0 : std::uint64_t{1} << 32U;
            for (const InstanceState* instance : pool.active) {
                const Bounds bounds = bounds_of(*instance, pool.effect);
                // Points have a size on screen, which no bounds can hold.
                if (!bounds.empty() &&
                    (description.billboard.point_rendering || view.sees(bounds))) {
                    const Vec3 offset = (bounds.min + bounds.max) * 0.5F - view.position;
                    items_.push_back({instance, bounds, layer | farthest_first(dot(offset, offset)),
                                      instance->slot, index, is_order_free(description.material)});
                }
            }
        }
    }

    void put_in_order() {
        std::ranges::sort(items_, {},
                          [](const Item& item) { return std::pair(item.rank, item.slot); });
        // Additive neighbours can go in any order, so they go in the one with the fewest batches.
        for (auto first = items_.begin(); first != items_.end();) {
            first = std::find_if(first, items_.end(),
                                 [](const Item& item) { return item.is_order_free; });
            const auto last = std::find_if(first, items_.end(),
                                           [](const Item& item) { return !item.is_order_free; });
            std::ranges::sort(first, last, {},
                              [](const Item& item) { return std::pair(item.pool, item.slot); });
            first = last;
        }
    }

    /// Gives each item its place, drops those that do not fit, and returns how much is taken.
    std::size_t make_room(std::uint64_t room) {
        std::size_t total = 0;
        for (Item& item : items_) {
            item.first = total;
            item.count = total + item.instance->live <= room ? item.instance->live : 0;
            total += item.count;
        }
        std::erase_if(items_, [](const Item& item) { return item.count == 0; });
        return total;
    }

    void paint(const Scene& scene, Sprite* sprites, JobSystem* jobs) {
        painters_.resize(std::max(painters_.size(), worker_count(jobs)));
        const auto paint_if = [&](bool is_large, Painter& painter, Item& item) {
            if ((item.instance->live >= large) == is_large) {
                item.count = painter.paint(scene, *item.instance, item.bounds, sprites + item.first,
                                           is_large ? jobs : nullptr);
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
        std::size_t total = 0;
        for (const Item& item : items_) {
            if (item.count == 0) {
                continue;
            }
            if (item.first != total) {
                std::memmove(sprites + total, sprites + item.first, item.count * sizeof(Sprite));
            }
            const Effect* effect = &item.instance->pool->handle;
            const std::size_t frame = frame_at(effect->description().material, item.instance->time);
            if (batches_.empty() || batches_.back().effect != effect ||
                batches_.back().frame != frame) {
                batches_.push_back({effect, total, 0, frame});
            }
            batches_.back().count += item.count;
            total += item.count;
        }
        return total;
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
    std::vector<Batch> batches_;
};

} // namespace detail

DrawList::DrawList() : writer_(std::make_unique<detail::SpriteWriter>()) {}
DrawList::~DrawList() = default;
DrawList::DrawList(DrawList&& other) noexcept = default;
DrawList& DrawList::operator=(DrawList&& other) noexcept = default;

void DrawList::build(const World& world, const Camera& camera) {
    writer_->build(detail::Access::state(world), camera, std::nullopt);
}

void DrawList::build(const World& world, const Camera& camera, std::span<Sprite> memory) {
    writer_->build(detail::Access::state(world), camera, memory);
}

std::span<const Sprite> DrawList::sprites() const {
    return writer_->sprites();
}

std::span<const Batch> DrawList::batches() const {
    return writer_->batches();
}

} // namespace mote
