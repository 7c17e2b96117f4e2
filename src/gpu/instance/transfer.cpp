// Moves particles between the device and the host: for tools, for snapshots, and to play on.
#include "gpu/instance/device_instance.hpp"
#include "runtime/instance/detached_trails.hpp"

namespace mote::detail::gpu {

void move_to_pages(const std::optional<StoreImage>& image, SystemState& system, Memory& memory,
                   StepCounters& counters) {
    const Layout& layout = system.layout();
    const std::uint32_t counted = std::exchange(system.live, 0);
    const std::size_t room = image ? system.pages.make_room(counted, system.compiled(), memory) : 0;
    const auto take = [&](const float* particle) {
        if (!is_alive(particle) && system.compiled().keeps_detached_trails()) {
            detach_trail(system, particle);
        } else if (is_alive(particle) && system.live < room) {
            Page& page = system.pages.page_with_room();
            const auto position = read_columns<Vec3>(particle + column::position);
            const Extent before = page.count != 0 ? page.extent : Extent{};
            page.extent = {
                maximum(-position, before.negated_low), maximum(position, before.high),
                maximum(absolute(columns_or(particle, layout.size, Vec2{})), before.size)};
            copy_particle(layout, particle, layout.particle(page.data, page.count++));
            ++system.live;
        }
    };
    if (image) {
        ParticleStore::for_each(*image, system.compiled(), take);
    }
    counters.died += counted - system.live;
}

ParticleCopy DeviceInstance::read(const SystemState& system) {
    const ContextScope scope(device_->context);
    const Layout& layout = system.layout();
    const StoreImage image = own(system).store.read().value_or(StoreImage{});
    ParticleCopy copy{.blocks = {}, .next_id = image.header().next_id};
    copy.blocks.reserve(blocks_in(image.header().live) * layout.block_floats);
    ParticleStore::for_each(image, system.compiled(), [&](const float* particle) {
        if (is_alive(particle)) {
            copy.blocks.resize(blocks_in(copy.count + 1) * layout.block_floats);
            copy_particle(layout, particle, layout.particle(copy.blocks.data(), copy.count++));
        }
    });
    return copy;
}

std::shared_ptr<const SavedGpuInstance> DeviceInstance::save() {
    const ContextScope scope(device_->context);
    const auto pending = reports_.save();
    InstanceImage image{
        {}, accounts_, pending.value_or(std::deque<ReportQueue::Pending>()), ending_};
    bool is_whole = pending.has_value();
    for (const SystemState& system : instance_.systems) {
        image.stores.push_back(system.gpu != nullptr ? own(system).store.read() : std::nullopt);
        is_whole = is_whole && (system.gpu == nullptr || image.stores.back());
    }
    return is_whole ? saved_instance_of(std::move(image)) : nullptr;
}

bool DeviceInstance::load(const InstanceImage& image) {
    const ContextScope scope(device_->context);
    for (const SystemState& system : instance_.systems) {
        const std::optional<StoreImage>& store = image.stores[system.compiled().index];
        if (store && !own(system).store.write(launcher_, *store)) {
            device_->context.report(fallback_message(system, launcher_.problem));
            return false;
        }
    }
    std::ranges::copy(image.accounts, accounts_.begin());
    reports_.restore(image.pending);
    ending_ = image.ending;
    for (SystemState& system : instance_.systems) {
        if (image.stores[system.compiled().index]) {
            hold(system);
        }
    }
    return true;
}

} // namespace mote::detail::gpu
