#include "gpu/drawing/draw_job.hpp"
#include "runtime/draw/light_list.hpp"
#include "runtime/draw/sorting.hpp"
#include "runtime/instance/parameters.hpp"
#include "runtime/kernels/sprite_kernel.hpp"

namespace mote::detail::gpu {

void queue_lights(Launcher& launcher, const SystemState& system, const ParticleStore& store,
                  Sorter& sorter, const DeviceBuffer& report, std::size_t first_word) {
    const EntryList& order = queue_sorted_slots(launcher, store, sorter, [&](Bits slot) {
        const TracedParticle particle = store.load(slot);
        const SpriteProgram program{.layout = system.layout(),
                                    .billboard = {},
                                    .colour = system.compiled().colour,
                                    .tint = tint_of(system),
                                    .to_world = {}};
        const Vector light = light_of(tinted_colour<Real>(program, particle.data()), 1);
        return SortKey{one_if(particle.is_dead()), farthest_first(light.x + light.y + light.z),
                       particle.bits(column::id)};
    });
    const auto most = static_cast<std::size_t>(system.description().lights.count);
    launcher.queue("lights", std::min(most, store.slots()), [&] {
        const Bits place = thread_index();
        const Bits count = minimum(store.get(&StateHeader::live), constant(most));
        when(place == Bits{}, [&] { report.store(constant(first_word), count); });
        when(place < count, [&] {
            const TracedParticle particle = store.load(order.at(place).item);
            const Bits first = constant(first_word + 1) + place * literal(particle.columns());
            for (std::size_t column = 0; column < particle.columns(); ++column) {
                report.store(first + literal(column), particle.bits(column * block_lanes));
            }
        });
    });
}

} // namespace mote::detail::gpu
