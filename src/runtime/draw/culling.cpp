#include "runtime/draw/culling.hpp"

#include "runtime/draw/sprite_writer.hpp"
#include "runtime/shaders/merged_shaders.hpp"
#include "runtime/visibility/bounds.hpp"

namespace mote::detail {

namespace {

std::size_t frame_at(const Material& material, double time) {
    if (material.frames.size() > 1 && material.animation_duration > 0) {
        const double loops = time / material.animation_duration;
        const double frame =
            (loops - std::floor(loops)) * static_cast<double>(material.frames.size());
        return std::min(static_cast<std::size_t>(frame), material.frames.size() - 1);
    }
    return 0;
}

void sort_items(std::span<DrawItem> items) {
    std::ranges::sort(items, {}, [](const DrawItem& item) {
        return std::tuple(item.rank, item.instance.slot, item.system_index, item.layer);
    });
    // Additive neighbours can go in any order, so they go in the one with the fewest batches.
    for (auto first = items.begin(); first != items.end();) {
        first = std::ranges::find(first, items.end(), true, &DrawItem::is_order_free);
        const auto last = std::ranges::find(first, items.end(), false, &DrawItem::is_order_free);
        std::ranges::sort(first, last, {}, [](const DrawItem& item) {
            return std::tuple(item.group, item.system_index, item.layer, item.is_mirrored,
                              item.has_z_axes, item.instance.slot);
        });
        first = last;
    }
}

} // namespace

std::span<DrawItem> Culler::cull(const WorldState& world, const Viewpoint& view,
                                 std::optional<Instance> only, LightList& lights) {
    candidates_.clear();
    lights.clear();
    std::size_t room = 0;
    if (!only) {
        candidates_.reserve(std::bit_ceil(world.instances.count));
        for (std::uint32_t group = 0; group < world.instances.groups.size(); ++group) {
            room = add_candidates(world.instances.groups[group]->active, group, room, view, lights);
        }
    } else if (const InstanceState* instance = world.instances.find(*only)) {
        room = add_candidates({&instance, 1}, 0, 0, view, lights);
    }
    lights.sort();

    const std::span<DrawItem> items = at_least(items_, room);
    constexpr std::size_t per_task = 16;
    JobSystem* jobs = world.workers.jobs();
    in_parallel(jobs, worker_count(jobs), (candidates_.size() + per_task - 1) / per_task,
                [&](std::size_t /*worker*/, std::size_t task) {
                    const std::size_t end = std::min(candidates_.size(), (task + 1) * per_task);
                    for (std::size_t index = task * per_task; index < end; ++index) {
                        fill_items(candidates_[index], view);
                    }
                });
    const std::span drawn(items.begin(),
                          std::ranges::remove(items, nullptr, &DrawItem::system).begin());
    sort_items(drawn);
    return drawn;
}

std::size_t Culler::add_candidates(std::span<const InstanceState* const> instances,
                                   std::uint32_t group, std::size_t first_item,
                                   const Viewpoint& view, LightList& lights) {
    if (instances.empty()) {
        return first_item;
    }
    std::size_t layers = 0;
    for (const CompiledSystem& system : instances.front()->group.effect.systems) {
        for_layers(system, [&](Layer /*layer*/) { ++layers; });
        if (system.description.lights.range > 0) {
            for (const InstanceState* instance : instances) {
                lights.add(instance->systems[system.index], view);
            }
        }
    }
    for (const InstanceState* instance : instances) {
        candidates_.push_back({instance, std::exchange(first_item, first_item + layers), group});
    }
    return first_item;
}

void Culler::fill_items(const Candidate& candidate, const Viewpoint& view) {
    DrawItem* const first = items_.data() + candidate.first_item;
    DrawItem* end = first;
    Bounds whole;
    for (const SystemState& system : candidate.instance->systems) {
        Bounds bounds = bounds_of(system);
        if (system.gpu != nullptr && bounds.empty() && !system.is_empty()) {
            bounds.min = bounds.max = system.instance.motion.target.position;
        }
        whole.include(bounds);
        for_layers(system.compiled(), [&](Layer layer) {
            const bool is_empty = layer == Layer::trails || system.gpu != nullptr
                                      ? system.is_empty()
                                      : system.live == 0;
            *end = is_empty ? DrawItem{} : item_for(system, layer);
            end++->bounds = bounds;
        });
    }
    const std::uint32_t depth = farthest_first(view.remoteness((whole.min + whole.max) * 0.5F));
    const bool is_seen = !whole.empty() && view.sees(whole);
    for (DrawItem& item : std::span(first, end)) {
        if (!is_seen && !item.may_exceed_bounds) {
            item.system = nullptr;
            continue;
        }
        item.rank |= depth;
        item.group = candidate.group;
        item.culls_each = item.culls_each && !view.sees_all_of(whole);
        item.is_staged = item.is_staged || item.culls_each;
    }
}

DrawItem Culler::item_for(const SystemState& system, Layer layer) const {
    constexpr std::size_t large = 8192;
    const CompiledSystem& compiled = system.compiled();
    const Description& description = compiled.description;
    const bool are_trails = layer == Layer::trails;
    const bool are_sprites = layer == Layer::sprites;
    const Material& material = are_trails ? compiled.trail_material : compiled.material;
    const ShaderPlan* shaders = (are_trails ? compiled.trail_shaders : compiled.shaders).get();
    const DrawPass pass = material.depth_write                      ? DrawPass::writes_depth
                          : shaders != nullptr && shaders->refracts ? DrawPass::refracts
                                                                    : DrawPass::translucent;
    DrawItem item{layer_of(system, layer, options_.is_detailed)};
    item.material = &material;
    item.shaders = shaders;
    item.rank = std::uint64_t{static_cast<std::uint8_t>(pass)} << 32U;
    item.instance = system.instance.handle;
    item.system_index = compiled.index;
    item.frame = static_cast<std::uint32_t>(frame_at(material, system.instance.timeline.time));
    item.cells = system.cell_range();
    item.kind = are_trails ? Batch::Kind::strip : compiled.batch_kind();
    item.is_order_free = is_order_free(material);
    item.is_mirrored = is_mirrored(system) && !(are_sprites && are_points(description));
    if (system.gpu != nullptr) {
        item.is_on_gpu = item.may_exceed_bounds = true;
        return item;
    }
    item.may_exceed_bounds = description.billboard.point_rendering;
    item.is_large = system.live >= large;
    item.count = are_sprites  ? system.live
                 : are_trails ? SpriteWriter::most_trail_vertices(system)
                              : StripWriter::most_ribbon_vertices(system);
    item.first_page = compiled.layout.memory_of(system.pages.all().front(), are_trails);
    if (options_.merges_batches && !options_.is_detailed && shaders == nullptr) {
        item.merge_state = merge_state_of(description, material, item.kind, item.is_mirrored);
    }
    item.culls_each = description.cull_each && item.kind == Batch::Kind::sprites;
    item.is_interleaved = options_.sorts_across_instances && item.kind == Batch::Kind::sprites &&
                          pass == DrawPass::translucent && !item.is_order_free;
    item.is_staged = item.is_interleaved || layer == Layer::ribbons ||
                     (are_trails && !is_plain(description.trail.style));
    return item;
}

} // namespace mote::detail
