// Builds a draw list: culls, orders, writes the sprites and strips, and lists the batches.
#include <mote/runtime/draw_list.hpp>

#include "runtime/draw/batcher.hpp"
#include "runtime/draw/culling.hpp"
#include "runtime/draw/interleaving.hpp"
#include "runtime/draw/reordering.hpp"
#include "runtime/draw/sprite_writer.hpp"

namespace mote {

namespace detail {

class ListWriter {
public:
    explicit ListWriter(const DrawListOptions& options)
        : options_(options), culler_(options), batcher_(options) {}

    void build(const WorldState& world, const Camera& camera,
               std::optional<std::span<Sprite>> memory, std::optional<Instance> only = {}) {
        const StandardFloatMode mode;
        DrawContext context{*kernels_for(world.isa), camera, viewpoint_of(camera)};
        jobs_ = world.workers.jobs();
        writers_.resize(std::max(writers_.size(), worker_count(jobs_)));

        const std::span<DrawItem> items = culler_.cull(world, context.viewpoint, only, lights_);
        runs_.reserve(std::bit_ceil(2 * items.size()));
        stage(items, context);
        order_runs(items, context);
        listed_.make_room(place_runs(memory ? memory->size() : unlimited), memory);
        context.streams =
            listed_.sprites.size_bytes() + listed_.vertices.size_bytes() > cached_bytes;
        write_runs(listed_, context);
        batcher_.list(runs_, listed_.z_axes, listed_.particle_data);
    }

    [[nodiscard]] std::span<const Sprite> sprites() const { return listed_.sprites; }
    [[nodiscard]] std::span<const Vertex> strip_vertices() const { return listed_.vertices; }
    [[nodiscard]] std::span<const Batch> batches() const { return batcher_.batches(); }
    [[nodiscard]] std::span<const PointLight> lights() const { return lights_.lights(); }

private:
    /// A larger list would push the particles out of the caches, so it is written past them.
    static constexpr std::size_t cached_bytes = std::size_t{4} << 20U;

    struct Sizes {
        std::size_t sprites = 0;
        std::size_t vertices = 0;
        std::size_t data = 0;
        bool has_z_axes = false;
    };

    /// What runs are written to. Making room does not keep the contents.
    class Arrays {
    public:
        void make_room(const Sizes& sizes, std::optional<std::span<Sprite>> memory = {}) {
            sprites = memory ? memory->first(sizes.sprites) : sprites_.at_least(sizes.sprites);
            z_axes = at_least(z_axes_, sizes.has_z_axes ? sizes.sprites : 0);
            vertices = at_least(vertices_, sizes.vertices);
            particle_data = at_least(particle_data_, sizes.data);
        }

        [[nodiscard]] DrawOutput at(const DrawItem& item, std::size_t first,
                                    std::size_t first_data) const {
            const bool are_sprites = item.layer == Layer::sprites;
            return {are_sprites ? &sprites[first] : nullptr,
                    item.has_z_axes ? &z_axes[first] : nullptr,
                    are_sprites ? nullptr : &vertices[first],
                    item.data_floats != 0 ? &particle_data[first_data] : nullptr};
        }

        std::span<Sprite> sprites;
        /// Beside the sprites, for the meshes that have them.
        std::span<Vec3> z_axes;
        std::span<Vertex> vertices;
        std::span<float> particle_data;

    private:
        SpriteStore sprites_;
        std::vector<Vec3> z_axes_;
        std::vector<Vertex> vertices_;
        std::vector<float> particle_data_;
    };

    /// Writes the items whose size or order is known only once they are written.
    void stage(std::span<DrawItem> items, const DrawContext& context) {
        runs_.clear();
        for (DrawItem& item : items) {
            if (item.is_staged) {
                runs_.push_back({&item, 0, item.count});
            }
        }
        staged_.make_room(place_runs(unlimited));
        write_runs(staged_, context);
        for (const DrawRun& run : runs_) {
            run.item->count = run.count;
            run.item->staged_first = run.first;
            run.item->staged_data = run.first_data;
        }
    }

    void order_runs(std::span<DrawItem> items, const DrawContext& context) {
        runs_.clear();
        for (DrawItem& item : items) {
            if (item.count != 0 || item.is_on_gpu) {
                runs_.push_back({&item, 0, item.count});
            }
        }
        if (options_.sorts_across_instances) {
            interleaver_.interleave(runs_, staged_.sprites, context.viewpoint);
        } else if (options_.merges_batches) {
            reorderer_.reorder(runs_, context.camera);
        }
    }

    /// Gives each run its place, and drops those whose sprites do not fit in `room`.
    Sizes place_runs(std::uint64_t room) {
        Sizes sizes;
        for (DrawRun& run : runs_) {
            const bool are_sprites = run.item->layer == Layer::sprites;
            run.count = !are_sprites || sizes.sprites + run.count <= room ? run.count : 0;
            std::size_t& taken = are_sprites ? sizes.sprites : sizes.vertices;
            run.first = std::exchange(taken, taken + run.count);
            run.first_data =
                std::exchange(sizes.data, sizes.data + run.count * run.item->data_floats);
            sizes.has_z_axes = sizes.has_z_axes || run.item->has_z_axes;
        }
        std::erase_if(runs_,
                      [](const DrawRun& run) { return run.count == 0 && !run.item->is_on_gpu; });
        return sizes;
    }

    /// A large item is shared among the threads. The others are dealt out to them.
    void write_runs(const Arrays& arrays, const DrawContext& context) {
        const auto is_copied = [&](const DrawRun& run) {
            return run.item->is_staged && &arrays != &staged_;
        };
        const auto write = [&](SpriteWriter& writer, DrawRun& run, JobSystem* jobs) {
            const DrawItem& item = *run.item;
            if (item.is_on_gpu) {
                return;
            }
            const DrawItem& next = *(&run != &runs_.back() ? (&run)[1] : run).item;
            run.count =
                writer.write(context, item, arrays.at(item, run.first, run.first_data),
                             next.system != item.system ? next.first_page : Upcoming{}, jobs);
        };
        for (DrawRun& run : runs_) {
            if (run.item->is_large && !is_copied(run)) {
                write(writers_.front(), run, jobs_);
            }
        }
        const std::size_t per_task = std::max<std::size_t>(runs_.size() / 1024, 16);
        const std::size_t tasks = (runs_.size() + per_task - 1) / per_task;
        in_parallel(jobs_, worker_count(jobs_), tasks, [&](std::size_t worker, std::size_t task) {
            const std::span<DrawRun> rest = std::span(runs_).subspan(task * per_task);
            for (DrawRun& run : rest.first(std::min(per_task, rest.size()))) {
                if (is_copied(run)) {
                    copy_staged(run);
                } else if (!run.item->is_large) {
                    write(writers_[worker], run, nullptr);
                }
            }
            end_streaming();
        });
    }

    void copy_staged(const DrawRun& run) const {
        const DrawItem& item = *run.item;
        const DrawOutput from = staged_.at(item, item.staged_first + run.offset,
                                           item.staged_data + run.offset * item.data_floats);
        const DrawOutput to = listed_.at(item, run.first, run.first_data);
        if (item.layer == Layer::sprites) {
            std::copy_n(from.sprites, run.count, to.sprites);
        } else {
            std::copy_n(from.vertices, run.count, to.vertices);
        }
        std::copy_n(from.particle_data, run.count * item.data_floats, to.particle_data);
    }

    DrawListOptions options_;
    JobSystem* jobs_ = nullptr;
    Culler culler_;
    Reorderer reorderer_;
    Interleaver interleaver_;
    Batcher batcher_;
    LightList lights_;
    std::vector<DrawRun> runs_;
    std::vector<SpriteWriter> writers_;
    Arrays staged_;
    Arrays listed_;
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
