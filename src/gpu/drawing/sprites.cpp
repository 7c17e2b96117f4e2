#include "gpu/drawing/draw_job.hpp"
#include "runtime/draw/sprite_writer.hpp"
#include "runtime/kernels/sprite_kernel.hpp"

namespace mote::detail::gpu {

namespace {

struct TracedSprite {
    Vector centre;
    Real texture_rotation;
    Vector right;
    Real cell;
    Vector up;
    Bits id;
    Channels<Real> colour;
};
static_assert(sizeof(TracedSprite) == sizeof(Sprite));

/// As `SpriteWriter::write_sprites`.
void write_sprite(const DrawJob& job, const WrittenBatch& batch, Bits place, Bits slot) {
    const Description& description = job.system.description();
    SpriteProgram program = program_for(job.context, job.system);
    program.size_scale = are_points(description) ? 0 : program.size_scale;
    program.is_local = program.is_local && !job.layer.has_z_axes;

    const TracedParticle particle = job.particle_at(slot);
    auto sprite =
        std::bit_cast<TracedSprite>(SpriteKernel<Real, void>::record_at(program, particle.data()));
    if (are_points(description)) {
        const Real half =
            half_size_of_point(sprite.centre, description.material.points, job.context);
        sprite.right = job.context.viewpoint.right * half;
        sprite.up = job.context.viewpoint.up * half;
        sprite.texture_rotation = {};
    }
    if (job.layer.has_z_axes) {
        job.buffers.geometry.store(
            constant(batch.z_axes) + place * literal(words_in<Vec3>),
            place_mesh(program, sprite.centre, sprite.right, sprite.up, sprite.texture_rotation));
    }
    const Truth is_dead = job.store.load(slot).is_dead();
    sprite.right = select(is_dead, Vector{}, sprite.right);
    sprite.up = select(is_dead, Vector{}, sprite.up);
    job.buffers.geometry.store(
        literal(WrittenBatch::first_record) + place * literal(words_in<Sprite>), sprite);
    job.store_data(batch, place, job.data_of(particle));
}

} // namespace

WrittenBatch queue_sprites(const DrawJob& job) {
    const Description& description = job.system.description();
    const WrittenBatch batch(job.layer, job.store.slots());
    job.launcher.reserve(job.buffers.geometry, batch.end);
    const EntryList* order = job.queue_order(job.system.compiled().material, true);
    job.launcher.queue("sprites", job.store.slot_threads(), [&] {
        job.store_command(
            constant(description.renderer == Look::mesh ? description.mesh.corners().size() : 4),
            job.store.get(order != nullptr ? &StateHeader::live : &StateHeader::occupied));
        job.for_each_drawn(order,
                           [&](Bits place, Bits slot) { write_sprite(job, batch, place, slot); });
    });
    return batch;
}

} // namespace mote::detail::gpu
