#include "gpu/instance/accounts.hpp"

#include "core/digest.hpp"
#include "gpu/simulation/job.hpp"

namespace mote::detail::gpu {

namespace {

template <class T>
T read_at(const Report& report, std::size_t first) {
    std::array<Word, words_in<T>> words{};
    std::copy_n(&report.words[first], words.size(), words.begin());
    return std::bit_cast<T>(words);
}

void read_extremes(const StateHeader& header, GpuReadings& readings) {
    auto numbers =
        std::bit_cast<std::array<float, words_in<Extremes<float>>>>(Extremes<float>{{}, 0, 1});
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        if (header.extremes[index] != 0) {
            numbers[index] = maximum(number_of_key(header.extremes[index]), numbers[index]);
        }
    }
    const auto extremes = std::bit_cast<Extremes<float>>(numbers);
    readings.extent = extremes.extent;
    readings.greatest_speed = extremes.speed;
    readings.largest_mesh_scale = extremes.mesh_scale;
}

void read_lights(const Report& report, std::size_t first, const Layout& layout,
                 ParticleCopy& lights) {
    const std::size_t columns = TracedParticle(layout).columns();
    lights.count = report.words[first];
    lights.blocks.resize(blocks_in(lights.count) * layout.block_floats);
    for (std::size_t index = 0; index < lights.count * columns; ++index) {
        layout.particle(lights.blocks.data(), index / columns)[index % columns * block_lanes] =
            read_at<float>(report, first + 1 + index);
    }
}

void count(const StateHeader& header, const Sent& sent, Account& account, SystemState& system,
           StepCounters& counters) {
    const Word emitted = header.next_id - static_cast<Word>(system.emitted);
    // A birth that is retried after it was dropped makes this negative, as on the CPU.
    const std::uint64_t dropped = sent.asked - account.counted.asked +
                                  (header.offspring_asked - account.offspring_asked) - emitted;
    counters.emitted += emitted;
    counters.died += std::uint64_t{system.live} + emitted - header.live;
    counters.dropped += dropped;
    system.emitted += emitted;
    system.dropped += dropped;
    system.live = header.live;
    account.counted = {std::max(sent.births, account.counted.births), sent.asked, sent.allowed};
    account.occupied = header.occupied;
    account.offspring_asked = header.offspring_asked;
}

void read_events(const Report& report, const ReportLayout& layout, const InstanceState& instance,
                 Arrivals& arrivals) {
    const std::size_t listed = std::min<std::size_t>(report.words[0], report.most_events);
    arrivals.lost_events += report.words[0] - listed;
    for (std::size_t index = 0; index < listed; ++index) {
        const std::size_t first = layout.first_event + index * layout.event_words;
        const auto record = read_at<EventRecord<float>>(report, first);
        const Event event{instance.handle,
                          record.system,
                          record.id,
                          report.step_times[record.step] - record.time_left,
                          record.position + report.shift,
                          record.normal,
                          record.velocity};
        arrivals.events.push_back({event, record.hit == 0, static_cast<std::uint16_t>(record.hit)});
        for (const AttributeColumn& attribute :
             instance.systems[record.system].compiled().attributes) {
            std::array<float, 4> numbers{};
            for (std::size_t number = 0; number < attribute.size; ++number) {
                numbers[number] = read_at<float>(report, first + words_in<EventRecord<float>> +
                                                             attribute.first + number);
            }
            arrivals.values.emplace_back(EventValue::Key(event, attribute.digest),
                                         Floats::from(numbers.data(), attribute.size));
        }
    }
}

} // namespace

ReportLayout::ReportLayout(const CompiledEffect& effect) {
    for (const CompiledSystem& system : effect.systems) {
        const ParticleLights& lights = system.description.lights;
        const std::size_t most_lights =
            lights.range > 0 ? static_cast<std::size_t>(lights.count) : 0;
        headers.push_back(first_event);
        first_event +=
            words_in<StateHeader> + 1 + most_lights * TracedParticle(system.layout).columns();
        event_words =
            std::max(event_words, words_in<EventRecord<float>> + system.layout.attribute_numbers);
    }
}

void Arrivals::hand_over(EventLog& log, StepCounters& total) {
    total.emitted += counters.emitted;
    total.died += counters.died;
    total.dropped += counters.dropped;
    log.lost += lost_events;
    for (const LoggedEvent& event : events) {
        log.lost += log.events.push_back(event) ? 0U : 1U;
    }
    for (const EventValue& value : values) {
        log.lost += log.event_values.push_back(value) ? 0U : 1U;
    }
    *this = {};
}

void Account::shift(Vec3 by, const Layout& layout) {
    readings.extent.negated_low -= by;
    readings.extent.high += by;
    for (std::size_t index = 0; index < readings.lights.count; ++index) {
        float* position = layout.particle(readings.lights.blocks.data(), index) + column::position;
        write_columns(position, read_columns<Vec3>(position) + by);
    }
}

bool apply_report(const Report& report, std::span<Account> accounts, const InstanceState& instance,
                  Arrivals& arrivals) {
    const ReportLayout layout(instance.group.effect);
    const auto shows_nothing = [&](const SystemState& system) {
        const Account& account = accounts[system.compiled().index];
        return system.compiled().keeps_detached_trails() ? account.occupied == 0 : system.live == 0;
    };
    bool is_empty = true;
    bool is_idle = true;
    for (std::size_t index = 0; index < accounts.size(); ++index) {
        Account& account = accounts[index];
        SystemState& system = instance.systems[index];
        if (report.sent[index].births != 0) {
            const auto header = read_at<StateHeader>(report, layout.headers[index]);
            count(header, report.sent[index], account, system, arrivals.counters);
            read_extremes(header, account.readings);
            read_lights(report, layout.headers[index] + words_in<StateHeader>, system.layout(),
                        account.readings.lights);
            account.shift(system.description().local_space ? Vec3{0, 0, 0} : report.shift,
                          system.layout());
        }
        is_empty = is_empty && (account.sent.births == 0 || shows_nothing(system));
        is_idle = is_idle && is_empty && account.sent.asked == account.counted.asked;
    }
    for (std::size_t index = 0; index < accounts.size(); ++index) {
        Account& account = accounts[index];
        // With no particles and nothing new from the host, sub-emitters can have had no births.
        account.counted.births = is_idle ? account.sent.births : account.counted.births;
        account.readings.is_empty =
            account.counted.births == account.sent.births && shows_nothing(instance.systems[index]);
    }
    arrivals.lost_events += report.words[1];
    if (!report.is_silent) {
        read_events(report, layout, instance, arrivals);
    }
    return is_empty;
}

} // namespace mote::detail::gpu
