// Joins consecutive runs into batches.
#pragma once

#include "runtime/draw/draw_item.hpp"

namespace mote::detail {

class Batcher {
public:
    explicit Batcher(const DrawListOptions& options) : options_(options) {}

    /// The runs have their places among the sprites and vertices, and in these two arrays.
    void list(std::span<const DrawRun> runs, std::span<const Vec3> z_axes,
              std::span<const float> particle_data);

    [[nodiscard]] std::span<const Batch> batches() const { return batches_; }

private:
    /// What a merged batch has that others do not.
    struct Merged {
        std::size_t batch;
        std::size_t first_part;
        std::size_t part_count;
        std::size_t first_index;
        std::size_t texture_count;
        Material material;
    };

    /// Each of these is false if the item cannot go in the last batch in that way.
    bool join(const DrawItem& item);
    bool merge(const DrawRun& run);
    void start_batch(const DrawRun& run);
    void start_merging();
    /// In the last batch, which it adds the part to if need be. It is empty if that is full.
    std::optional<std::uint8_t> part_for(const DrawItem& item);
    [[nodiscard]] bool is_merging() const {
        return !merged_.empty() && merged_.back().batch + 1 == batches_.size();
    }

    DrawListOptions options_;
    std::vector<Batch> batches_;
    /// Of the last batch.
    std::uint32_t merge_state_ = 0;
    std::vector<Merged> merged_;
    std::vector<BatchPart> parts_;
    std::vector<std::uint8_t> part_indices_;
    std::size_t index_count_ = 0;
};

} // namespace mote::detail
