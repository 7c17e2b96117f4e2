#include "runtime/draw/batcher.hpp"

#include "runtime/draw/sorting.hpp"
#include "runtime/shaders/merged_shaders.hpp"

namespace mote::detail {

namespace {

/// For a `Batch` or a `BatchPart`.
bool looks_like(const auto& batch, const DrawItem& item) {
    return batch.material == item.material && batch.frame == item.frame &&
           batch.first_cell == item.cells.x && batch.last_cell == item.cells.y;
}

} // namespace

void Batcher::list(std::span<const DrawRun> runs, std::span<const Vec3> z_axes,
                   std::span<const float> particle_data) {
    batches_.clear();
    merged_.clear();
    parts_.clear();
    index_count_ = 0;
    // How many there are of each varies with the order, so there is room to spare.
    const std::size_t room = std::bit_ceil(std::min<std::size_t>(2 * runs.size(), 8192));
    batches_.reserve(room);
    if (options_.merges_batches) {
        merged_.reserve(room / 4 + 1);
        parts_.reserve(room);
        std::size_t total = 0;
        for (const DrawRun& run : runs) {
            total += run.count;
        }
        at_least(part_indices_, total);
    }

    for (const DrawRun& run : runs) {
        const DrawItem& item = *run.item;
        if (batches_.empty() || options_.is_detailed || item.is_on_gpu ||
            !(join(item) || merge(run))) {
            start_batch(run);
        }
        Batch& batch = batches_.back();
        batch.count += run.count;
        batch.instance = batch.instance == item.instance ? batch.instance : Instance{};
        batch.particle_data = particle_data.first(run.first_data + run.count * item.data_floats)
                                  .last(batch.count * item.data_floats);
        if (item.has_z_axes) {
            batch.z_axes = z_axes.subspan(batch.first, batch.count);
        }
    }

    for (const Merged& merged : merged_) {
        Batch& batch = batches_[merged.batch];
        batch.material = &merged.material;
        batch.frame = 0;
        batch.parameters = {};
        batch.parts = std::span(parts_).subspan(merged.first_part, merged.part_count);
        batch.part_indices = std::span(part_indices_).subspan(merged.first_index, batch.count);
    }
}

bool Batcher::join(const DrawItem& item) {
    Batch& last = batches_.back();
    const auto shaded = item.shaders != nullptr ? std::span(item.shaders->parameters)
                                                : std::span<const std::size_t>();
    const bool joins = !is_merging() && last.on_gpu == nullptr && looks_like(last, item) &&
                       last.is_mirrored == item.is_mirrored &&
                       last.z_axes.empty() != item.has_z_axes &&
                       std::ranges::all_of(shaded, [&](std::size_t index) {
                           return last.parameters[index] == item.system->parameters[index];
                       });
    if (joins && shaded.empty() && last.instance != item.instance) {
        last.parameters = {};
    }
    return joins;
}

bool Batcher::merge(const DrawRun& run) {
    if (merge_state_ == 0 || merge_state_ != run.item->merge_state) {
        return false;
    }
    if (!is_merging()) {
        start_merging();
    }
    const std::optional<std::uint8_t> part = part_for(*run.item);
    if (part) {
        std::fill_n(&part_indices_[index_count_], run.count, *part);
        index_count_ += run.count;
    }
    return part.has_value();
}

void Batcher::start_batch(const DrawRun& run) {
    const DrawItem& item = *run.item;
    merge_state_ = item.merge_state;
    batches_.push_back({.kind = item.kind,
                        .system = &item.system->description(),
                        .material = item.material,
                        .first = run.first,
                        .count = 0,
                        .frame = item.frame,
                        .first_cell = item.cells.x,
                        .last_cell = item.cells.y,
                        .is_mirrored = item.is_mirrored,
                        .instance = item.instance,
                        .parameters = item.system->parameters,
                        .particle_floats = item.data_floats,
                        .shader_plan = item.shaders,
                        .on_gpu = item.is_on_gpu ? &item : nullptr});
}

void Batcher::start_merging() {
    const Batch& last = batches_.back();
    merged_.push_back(
        {batches_.size() - 1, parts_.size(), 1, index_count_, 1, merged_material(*last.material)});
    parts_.push_back({last.system, last.material, last.frame, last.first_cell, last.last_cell, 0});
    std::fill_n(&part_indices_[index_count_], last.count, std::uint8_t{0});
    index_count_ += last.count;
}

std::optional<std::uint8_t> Batcher::part_for(const DrawItem& item) {
    Merged& merged = merged_.back();
    const std::span<const BatchPart> parts = std::span(parts_).last(merged.part_count);
    const auto known =
        std::ranges::find_if(parts, [&](const BatchPart& part) { return looks_like(part, item); });
    const auto index = static_cast<std::uint8_t>(known - parts.begin());
    if (known != parts.end()) {
        return index;
    }
    BatchPart added{
        &item.system->description(), item.material, item.frame, item.cells.x, item.cells.y, 0};
    const auto twin = std::ranges::find_if(
        parts, [&](const BatchPart& part) { return have_one_texture(part, added); });
    added.texture = twin != parts.end() ? twin->texture : merged.texture_count;
    if (parts.size() == BatchPart::most || added.texture == BatchPart::most_textures) {
        return std::nullopt;
    }
    merged.texture_count = std::max(merged.texture_count, added.texture + 1);
    ++merged.part_count;
    parts_.push_back(added);
    return index;
}

} // namespace mote::detail
