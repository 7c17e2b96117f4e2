#include "gpu/drawing/draw_job.hpp"

#include "runtime/draw/sorting.hpp"
#include "runtime/instance/effect_group.hpp"
#include "runtime/instance/extrapolation.hpp"

namespace mote::detail::gpu {

WrittenBatch::WrittenBatch(const DrawLayer& layer, std::size_t slots) {
    const bool are_sprites = layer.layer == Layer::sprites;
    const std::size_t count = are_sprites ? slots : slots * strip_vertices_for(layer);
    z_axes = first_record + count * (are_sprites ? words_in<Sprite> : words_in<Vertex>);
    particle_data = z_axes + (layer.has_z_axes ? count * words_in<Vec3> : 0);
    end = particle_data + count * layer.data_floats;
}

TracedParticle DrawJob::particle_at(Bits slot) const {
    TracedParticle particle = store.load(slot);
    if (system.instance.group.effect.interval > 0 && system.description().draw_between_steps) {
        Extrapolation(system).apply<Real>(particle.data());
    }
    return particle;
}

std::vector<Real> DrawJob::data_of(const TracedParticle& particle) const {
    const Real lifespan = particle.number(column::lifespan);
    std::vector<Real> data{
        minimum(particle.number(column::age), lifespan), lifespan,
        to_float(particle.bits(column::id) & literal(0xFFFFFF)),
        static_cast<float>(system.instance.timeline.time + Extrapolation(system).seconds())};
    for (std::size_t number = 0; number < system.layout().attribute_numbers; ++number) {
        data.push_back(particle.number(system.layout().attributes + number * block_lanes));
    }
    data.resize(layer.data_floats);
    return data;
}

void DrawJob::store_data(const WrittenBatch& batch, Bits index, std::span<const Real> data) const {
    const Bits first = constant(batch.particle_data) + index * literal(layer.data_floats);
    for (std::size_t number = 0; number < data.size(); ++number) {
        buffers.geometry.store(first + literal(number), data[number]);
    }
}

void DrawJob::store_command(Bits vertices, Bits instances) const {
    when(thread_index() == Bits{},
         [&] { buffers.geometry.store(Bits{}, std::array{vertices, instances, Bits{}, Bits{}}); });
}

const EntryList& queue_sorted_slots(Launcher& launcher, const ParticleStore& store, Sorter& sorter,
                                    const std::function<SortKey(Bits slot)>& key_of) {
    sorter.reserve(launcher, store.slots());
    launcher.queue("keys", store.slot_threads(), [&] {
        when(thread_index() == Bits{},
             [&] { sorter.unsorted.set_count(store.get(&StateHeader::occupied)); });
        store.for_occupied(
            [&](Bits slot) { sorter.unsorted.set(store.rank_of(slot), {key_of(slot), slot}); });
    });
    return sorter.sort(launcher, store.slot_threads());
}

const EntryList* DrawJob::queue_order(const Material& material, bool dead_last) const {
    const Description& description = system.description();
    if (!description.sorted && description.draw_order == DrawOrder::automatic &&
        is_order_free(material)) {
        return nullptr;
    }
    return &queue_sorted_slots(launcher, store, buffers.sorter, [&](Bits slot) {
        const TracedParticle particle = particle_at(slot);
        const Bits youth = particle.bits(column::id) - store.get(&StateHeader::next_id);
        SortKey key{dead_last ? one_if(store.load(slot).is_dead()) : Bits{}, {}, youth};
        if (description.sorted) {
            key[1] = farthest_first(
                program_for(context, system).depth_of(particle.vector(column::position)));
        } else if (description.draw_order == DrawOrder::newest_first) {
            key[2] = ~youth;
        }
        return key;
    });
}

void DrawJob::for_each_drawn(const EntryList* order,
                             const std::function<void(Bits, Bits)>& visit) const {
    if (order == nullptr) {
        store.for_occupied([&](Bits slot) { visit(store.rank_of(slot), slot); });
    } else {
        const Bits place = thread_index();
        when(place < order->count(), [&] { visit(place, order->at(place).item); });
    }
}

} // namespace mote::detail::gpu
