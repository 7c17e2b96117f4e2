#include "gpu/storage/births.hpp"

#include "runtime/spawn/quota_limiter.hpp"
#include "runtime/spawn/spawn_transform.hpp"

namespace mote::detail::gpu {

BirthRecord<float> record_of(const SpawnBatch& batch) {
    const SystemState& system = *batch.system;
    const SpawnTransform transform(batch);
    const auto asked = static_cast<Word>(std::min<std::uint64_t>(batch.asked, most_asked));
    const double thinning = asked != 0 ? static_cast<double>(batch.asked) / asked : 1;
    const auto finite = [](double value) { return static_cast<float>(std::min(value, 1e30)); };
    return {.key = {batch.emitter, 0, 0},
            .asked = asked,
            .emitter = batch.emitter,
            .can_defer = can_defer(batch) ? 1U : 0U,
            .first_time = static_cast<float>(system.instance.timeline.dt - batch.births.first),
            .spacing = finite(batch.births.spacing * thinning),
            .longest_life = lives_of(system, batch.emitter).max,
            .most_weight = finite(most_weight_of(batch)),
            .margin = may_need_margin(system.compiled(), batch.compiled_emitter())
                          ? rounding_margin_of(batch)
                          : 0,
            .is_short_burst = is_short_burst(batch) ? 1U : 0U,
            .serial = batch.serial,
            .ribbon_id = batch.ribbon_id,
            .loops = batch.request != nullptr ? batch.request->loops : 0,
            .factors = factors_of(batch),
            .has_origin = transform.origin() ? 1U : 0U,
            .has_axes = transform.orientation() ? 1U : 0U,
            .has_mesh_rotation = transform.inherited_rotation() ? 1U : 0U,
            .origin = transform.origin().value_or(Vec3{}),
            .axes = transform.orientation().value_or(Basis{}),
            .mesh_rotation = transform.inherited_rotation().value_or(Vec4{}),
            .velocity = transform.inherited_velocity(),
            .own_travel = transform.own_travel(),
            .added_rotation = batch.values ? batch.values.inheritance().rotation : 0};
}

bool HostBirths::upload(Launcher& launcher, std::span<const SpawnBatch> batches) {
    std::vector<Word> records(records_.words_for(batches.size()),
                              std::bit_cast<Word>(std::numeric_limits<float>::quiet_NaN()));
    std::vector<std::array<Word, words_in<SortEntry>>> entries{{static_cast<Word>(batches.size())}};
    for (Word index = 0; index < batches.size(); ++index) {
        const SpawnBatch& batch = batches[index];
        const auto words =
            std::bit_cast<std::array<Word, words_in<BirthRecord<float>>>>(record_of(batch));
        Word* attributes = std::ranges::copy(words, &records[records_.words_for(index)]).out;
        for (std::size_t number = 0;
             batch.values && number < batch.system->layout().attribute_numbers; ++number) {
            attributes[number] = std::bit_cast<Word>(batch.values.attribute_number(number));
        }
        entries.push_back({batch.emitter, 0, 0, index});
    }
    std::sort(entries.begin() + 1, entries.end());

    if (!launcher.reserve(records_, records.size()) ||
        !launcher.reserve(entries_, EntryList::words_for(batches.size()))) {
        return false;
    }
    std::vector<Word> listed;
    for (const auto& entry : entries) {
        listed.insert(listed.end(), entry.begin(), entry.end());
    }
    records_.write(0, records);
    entries_.write(0, listed);
    return true;
}

void HostBirths::release() {
    records_.release();
    entries_.release();
}

} // namespace mote::detail::gpu
