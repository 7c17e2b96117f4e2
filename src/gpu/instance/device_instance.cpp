#include "gpu/instance/device_instance.hpp"

#include "core/text.hpp"
#include "runtime/common/float_mode.hpp"
#include "runtime/draw/sprite_writer.hpp"
#include "runtime/spawn/quota_limiter.hpp"

namespace mote::detail::gpu {

namespace {

/// The host cannot see when a cycle of sub-emitters has died out. So each step has as many
/// generations as its cycles allow, but for at most 16 times round each.
std::size_t most_generations(const InstanceState& instance) {
    int cyclic = 0;
    int loops = 0;
    for (const SystemState& system : instance.systems) {
        cyclic += std::ranges::any_of(system.compiled().edges, &SystemEdge::is_in_cycle) ? 1 : 0;
        for (const SystemEdge& edge : system.compiled().edges) {
            loops = std::max(loops, edge.closes_cycle ? most_loops(system, edge) : 0);
        }
    }
    return instance.systems.size() + static_cast<std::size_t>(cyclic * std::min(loops, 16));
}

std::uint64_t quota_of(const SystemState& system) {
    return static_cast<std::uint64_t>(system.description().quota);
}

} // namespace

std::string lost_message() {
    return concat("particles play on the CPU, because ", lost_context);
}

std::string fallback_message(const SystemState& system, std::string_view cause) {
    return cause == lost_context ? lost_message()
                                 : concat("the system ", quote(system.description().name),
                                          " plays on the CPU, because ", cause);
}

DeviceInstance::DeviceInstance(std::shared_ptr<SharedDevice> device, InstanceState& instance,
                               Memory& memory)
    : device_(std::move(device)), instance_(instance), memory_(memory), launcher_(device_->context),
      accounts_(instance.systems.size()), requests_(launcher_, instance.group.effect),
      reports_(launcher_, instance.group.effect) {
    for (const SystemState& system : instance.systems) {
        systems_.emplace_back(device_->context, system.compiled());
    }
}

std::string DeviceInstance::rehearse(const SystemState& system) {
    const ContextScope scope(device_->context);
    const Job job = job_for(system);
    const BirthRange births{own(system).births.list(), 0, 0};
    queue_step(job);
    queue_allot(job, births, 0, false);
    for (std::size_t emitter = 0; emitter < system.emitters.size(); ++emitter) {
        queue_spawn(job, births, emitter, 0);
    }
    if (!system.compiled().edges.empty()) {
        requests_.take(reports_.buffer(), false);
    }
    for_layers(system.compiled(), [&](Layer layer) {
        queue_layer(layer_of(system, layer, false), Camera::look_at({0, 0, 1}, {0, 0, 0}));
    });
    queue_lights_of(system);
    return std::exchange(launcher_.problem, {});
}

void DeviceInstance::hold(SystemState& system) {
    system.gpu = &account_of(system).readings;
    instance_.group.uses_gpu = true;
}

bool DeviceInstance::is_playing() const {
    return std::ranges::any_of(instance_.systems, &SystemState::gpu);
}

Job DeviceInstance::job_for(const SystemState& system) {
    const Report* report = reports_.current();
    return {system,
            own(system).store,
            launcher_,
            {requests_.next(), requests_.room(), reports_.buffer(), reports_.layout.first_event,
             reports_.layout.event_words, report != nullptr ? report->most_events : 0,
             report != nullptr ? report->step_times.size() - 1 : 0}};
}

bool DeviceInstance::expect_events(const SystemState& system, std::size_t particles,
                                   bool are_newborn) {
    const auto is_reported = [&](SubEmitter::On kind) {
        return (instance_.reported & kind_bit(kind)) != 0;
    };
    const std::size_t each = (is_reported(SubEmitter::On::death) ? 1U : 0U) +
                             (is_reported(SubEmitter::On::collision) ? most_hits : 0U);
    return reports_.open(instance_.timeline.time, particles * each) &&
           requests_.expect(system, particles, are_newborn);
}

bool DeviceInstance::expect_births(const SystemState& system, std::uint64_t births,
                                   std::uint64_t slack) {
    const std::uint64_t most =
        quota_of(system) * (system.compiled().keeps_detached_trails() ? 5 : 1) +
        std::min(births, slack);
    const std::uint64_t slots =
        std::clamp<std::uint64_t>(account_of(system).most_occupied() + births, 1, most + 1);
    ParticleStore& store = own(system).store;
    if (slots > store.slots()) {
        // It is better to find out now than in a frame, which would then lack the system.
        for_layers(system.compiled(), [&](Layer layer) {
            launcher_.check_size(
                WrittenBatch(layer_of(system, layer, false), slots + group_size).end);
        });
    }
    return store.reserve(launcher_, slots, most, static_cast<Word>(system.emitted)) &&
           expect_events(system, std::min<std::uint64_t>(births, store.slots()), true);
}

bool DeviceInstance::simulate(const SystemState& system) {
    const ContextScope scope(device_->context);
    generations_ = 0;
    const ParticleStore& store = own(system).store;
    const std::size_t most =
        std::min<std::uint64_t>(account_of(system).most_occupied(), store.slots());
    if (most != 0 && expect_events(system, most, false)) {
        queue_step(job_for(system));
        if (!launcher_.has_failed()) {
            store.clear_extremes();
        }
    }
    return run_or_fall_back(system);
}

bool DeviceInstance::spawn(const SystemState& system, std::span<const SpawnBatch> batches) {
    const ContextScope scope(device_->context);
    Account& account = account_of(system);
    Sent added;
    std::vector<std::uint64_t> by_emitter(system.emitters.size());
    for (const SpawnBatch& batch : batches) {
        by_emitter[batch.emitter] += batch.births.count;
        added.births += batch.births.count;
        added.asked += batch.asked;
    }
    // With nothing asked for, there is no birth that a deferred one could take the place of.
    if (added.asked == 0 && account.most_occupied() == 0) {
        return true;
    }
    const std::uint64_t allowance = instance_.budget.allowance;
    const std::uint64_t slack = most_reuses * quota_of(system);
    added.births = std::min({added.asked != 0 ? added.births : 0, quota_of(system) + slack + 1});

    HostBirths& births = own(system).births;
    if (expect_births(system, added.births, slack) && births.upload(launcher_, batches)) {
        const Job job = job_for(system);
        queue_allot(job, {births.list(), 0, by_emitter.size()}, allowance, false);
        for (std::size_t emitter = 0; emitter < by_emitter.size(); ++emitter) {
            if (const std::uint64_t most = std::min(by_emitter[emitter], added.births); most != 0) {
                queue_spawn(job, {births.list(), emitter, emitter + 1}, emitter, most);
            }
        }
    }
    if (!run_or_fall_back(system)) {
        return false;
    }
    added.allowed = std::min(added.births, allowance);
    note_sent(system, added);
    return true;
}

void DeviceInstance::note_sent(const SystemState& system, const Sent& added) {
    Account& account = account_of(system);
    account.sent = {account.sent.births + added.births, account.sent.asked + added.asked,
                    account.sent.allowed + added.allowed};
    account.readings.is_empty = account.readings.is_empty && added.births == 0;
    std::uint64_t& allowance = instance_.budget.allowance;
    allowance -= allowance != unlimited ? added.allowed : 0;
}

bool DeviceInstance::spawn_offspring() {
    if (requests_.room() == 0) {
        return false;
    }
    const ContextScope scope(device_->context);
    const bool is_last = ++generations_ > most_generations(instance_);
    const RequestQueue::Generation generation = requests_.take(reports_.buffer(), is_last);
    if (!run_or_fall_back(instance_.systems.front())) {
        return false;
    }
    for (const SystemState& target : is_last ? std::span<SystemState>() : instance_.systems) {
        const std::size_t index = target.compiled().index;
        const std::uint64_t births = std::min(generation.births[index], quota_of(target) + 1);
        // What they may take is lost to the budget until a report comes, so some is kept for the
        // steps before that.
        const std::uint64_t allowed =
            std::min(births, instance_.budget.allowance - instance_.budget.allowance / 2);
        if (births != 0 && expect_births(target, births, quota_of(target) / 4 + group_size)) {
            const BirthRange range{generation.list, index, index + 1};
            queue_allot(job_for(target), range, allowed, true);
            queue_spawn(job_for(target), range, 0, births);
        }
        if (!run_or_fall_back(target)) {
            return false;
        }
        note_sent(target, {births, 0, allowed});
    }
    return true;
}

void DeviceInstance::queue_lights_of(const SystemState& system) {
    if (system.description().lights.range > 0) {
        queue_lights(launcher_, system, own(system).store, device_->draw_buffers.sorter,
                     reports_.buffer(),
                     reports_.layout.headers[system.compiled().index] + words_in<StateHeader>);
    }
}

void DeviceInstance::close_report(bool is_silent) {
    if (reports_.current() == nullptr) {
        return;
    }
    for (const SystemState& system : instance_.systems) {
        if (const ParticleStore& store = own(system).store; store.pages() != 0) {
            store.state.copy_to(reports_.buffer(), reports_.layout.headers[system.compiled().index],
                                words_in<StateHeader>);
            queue_lights_of(system);
            launcher_.run();
        }
    }
    reports_.close(accounts_, instance_.timeline, is_silent);
    launcher_.tables.tidy();
}

bool DeviceInstance::take_reports(Reports wanted) {
    // A budget and sleeping go by the reports, so those must come at the same time in every run.
    const bool punctual = instance_.budget.allowance != unlimited || instance_.lod.sleep_after > 0;
    return reports_.collect(wanted, punctual, [&](const Report& report) {
        ending_.note_report(report.clock, apply_report(report, accounts_, instance_, arrivals_));
    });
}

void DeviceInstance::exchange_reports(Reports wanted, EventLog& log, StepCounters& counters) {
    if (is_playing()) {
        const ContextScope scope(device_->context);
        close_report(!log.reports_to_host);
        if (!take_reports(wanted)) {
            launcher_.fail(lost_context);
        }
        run_or_fall_back(*std::ranges::find_if(instance_.systems, &SystemState::gpu));
    }
    arrivals_.hand_over(log, counters);
}

bool DeviceInstance::finish(bool has_played) {
    if (has_played) {
        ending_.note_update(instance_);
    }
    const bool has_finished = ending_.is_host_done() && instance_.has_nothing_left();
    if (has_finished) {
        ending_.put_clock_back(instance_);
    }
    return has_finished;
}

bool DeviceInstance::run_or_fall_back(const SystemState& system) {
    if (device_->context.device() == nullptr) {
        launcher_.fail(lost_context);
    }
    if (launcher_.run()) {
        return true;
    }
    device_->context.report(
        fallback_message(failed_ != nullptr ? *failed_ : system, launcher_.problem));
    close_report(false);
    const bool is_counted = take_reports(Reports::all);
    for (SystemState& moved : instance_.systems) {
        if (std::exchange(moved.gpu, nullptr) != nullptr) {
            move_to_pages(is_counted ? own(moved).store.read() : std::nullopt, moved, memory_,
                          arrivals_.counters);
        }
    }
    release();
    return false;
}

std::uint64_t DeviceInstance::unreported_births() const {
    std::uint64_t total = 0;
    for (const SystemState& system : instance_.systems) {
        const Account& account = accounts_[system.compiled().index];
        total += std::min({account.sent.allowed - account.counted.allowed,
                           account.sent.births - account.counted.births,
                           quota_of(system) - system.live});
    }
    return total;
}

void DeviceInstance::release() {
    for (System& system : systems_) {
        system.store.release();
        system.births.release();
    }
    std::ranges::fill(accounts_, Account{});
    ending_ = {};
    requests_.release();
    reports_.clear();
    launcher_.tables.release();
}

void DeviceInstance::shift(Vec3 by) {
    const ContextScope scope(device_->context);
    reports_.shift(by);
    for (const SystemState& system : instance_.systems) {
        if (system.gpu != nullptr && !system.description().local_space) {
            account_of(system).shift(by, system.layout());
            queue_shift(launcher_, system, own(system).store, by);
        }
    }
    // The world then shifts any particles that have moved to their pages.
    if (is_playing()) {
        run_or_fall_back(*std::ranges::find_if(instance_.systems, &SystemState::gpu));
    }
}

WrittenBatch DeviceInstance::queue_layer(const DrawLayer& item, const Camera& camera) {
    const SystemState& system = *item.system;
    const DrawContext context{*kernels_for(Isa::scalar), camera, viewpoint_of(camera)};
    const DrawJob job{system, item, own(system).store, launcher_, device_->draw_buffers, context};
    return item.layer == Layer::sprites  ? queue_sprites(job)
           : item.layer == Layer::trails ? queue_trails(job)
                                         : queue_ribbons(job);
}

std::optional<WrittenBatch> DeviceInstance::draw(const DrawLayer& item, const Camera& camera) {
    const StandardFloatMode mode;
    const ContextScope scope(device_->context);
    if (launcher_.has_failed() || own(*item.system).store.pages() == 0) {
        return std::nullopt;
    }
    WrittenBatch batch = queue_layer(item, camera);
    batch.buffer = device_->draw_buffers.geometry.id();
    if (launcher_.run()) {
        return batch;
    }
    failed_ = item.system;
    device_->context.report(fallback_message(*failed_, launcher_.problem));
    return std::nullopt;
}

} // namespace mote::detail::gpu
