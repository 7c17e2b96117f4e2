// What the shaders that draw one layer of a system work on. They write the same sprites and
// vertices as the CPU, so every material draws them with its usual shaders.
#pragma once

#include "gpu/storage/particle_store.hpp"
#include "gpu/storage/sorter.hpp"
#include "runtime/draw/draw_context.hpp"
#include "runtime/shaders/draw_layer.hpp"

namespace mote::detail::gpu {

/// Each batch is drawn as soon as it is written, so all of them share these.
struct DrawBuffers {
    explicit DrawBuffers(Context& context) : geometry(context), points(context), sorter(context) {}

    DeviceBuffer geometry;
    /// Scratch for strips.
    DeviceBuffer points;
    Sorter sorter;
};

/// Where a batch is in a buffer, in words. The buffer starts with the command that draws it.
struct WrittenBatch {
    static constexpr std::size_t first_record = 4;

    Word buffer = 0;
    std::size_t z_axes = 0;
    std::size_t particle_data = 0;
    std::size_t end = 0;

    /// With room for a layer of so many slots.
    WrittenBatch(const DrawLayer& layer, std::size_t slots);
};

struct DrawJob {
    const SystemState& system;
    const DrawLayer& layer;
    const ParticleStore& store;
    Launcher& launcher;
    DrawBuffers& buffers;
    const DrawContext& context;

    /// The particle as it is drawn, which between fixed steps is ahead of its last one.
    [[nodiscard]] TracedParticle particle_at(Bits slot) const;
    /// What `Batch::particle_data` has for it.
    [[nodiscard]] std::vector<Real> data_of(const TracedParticle& particle) const;
    void store_data(const WrittenBatch& batch, Bits index, std::span<const Real> data) const;
    /// Has the first thread write the command.
    void store_command(Bits vertices, Bits instances) const;

    /// Queues the sorting that a material needs, and returns the slots in that order. It is null if
    /// any order will do. With `dead_last`, the living come first.
    [[nodiscard]] const EntryList* queue_order(const Material& material, bool dead_last) const;
    /// Calls `visit(place, slot)` in a thread for each occupied slot.
    void for_each_drawn(const EntryList* order, const std::function<void(Bits, Bits)>& visit) const;
};

using SortKey = std::array<Bits, 3>;

/// Queues the sorting of a store's occupied slots by `key_of(particle)`.
const EntryList& queue_sorted_slots(Launcher& launcher, const ParticleStore& store, Sorter& sorter,
                                    const std::function<SortKey(Bits slot)>& key_of);

/// How many vertices each slot has room for, in a system's trails or its ribbons.
std::size_t strip_vertices_for(const DrawLayer& layer);

WrittenBatch queue_sprites(const DrawJob& job);
WrittenBatch queue_trails(const DrawJob& job);
WrittenBatch queue_ribbons(const DrawJob& job);

/// Queues the copying of the brightest particles to `report`, from `first_word` on: their number,
/// and then the columns of each.
void queue_lights(Launcher& launcher, const SystemState& system, const ParticleStore& store,
                  Sorter& sorter, const DeviceBuffer& report, std::size_t first_word);

} // namespace mote::detail::gpu
