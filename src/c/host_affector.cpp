#include "c/host_affector.hpp"

#include "c/objects.hpp"
#include "language/scanner.hpp"
#include "runtime/description/binding.hpp"
#include "runtime/description/types.hpp"

namespace mote::c {

namespace {

class TunableHostAffector final : public detail::Tunable {
public:
    explicit TunableHostAffector(HostAffector affector) : affector_(std::move(affector)) {}

    Parameters parameters() override { return detail::parameters_of(affector_); }
    [[nodiscard]] bool has_problem() const override { return false; }
    Ready prepare(const Staging& /*staging*/) override { return {&affector_, {}}; }

private:
    HostAffector affector_;
};

detail::Implementation
implementation_of(const std::shared_ptr<const AffectorDefinition>& definition) {
    detail::Implementation implementation{.needs = needs_of(*definition), .definition = definition};
    implementation.build = [](std::span<const Setting> settings, const Staging& /*staging*/,
                              const void* type) {
        return detail::BuiltStage{std::make_shared<const HostAffector>(
                                      *static_cast<const AffectorDefinition*>(type), settings),
                                  {}};
    };
    implementation.make_tunable = [](std::span<const Setting> settings, const void* type) {
        return std::unique_ptr<detail::Tunable>(
            new TunableHostAffector({*static_cast<const AffectorDefinition*>(type), settings}));
    };
    implementation.kernels.fill(kernels_of(*definition));
    implementation.updates_at_random = (definition->callbacks.parts & MOTE_PART_RANDOM) != 0;
    return implementation;
}

/// Whether each has a name of its own that a script can write, and numbers within its range.
bool are_sound(std::span<const AffectorDefinition::Named> all) {
    return std::ranges::all_of(all, [&](const AffectorDefinition::Named& one) {
        return detail::language::is_name(one.name) && !one.initial.empty() &&
               std::ranges::count(all, one.name, &AffectorDefinition::Named::name) == 1 &&
               std::ranges::all_of(one.initial, [&](double number) {
                   return number >= one.info.lowest && number <= one.info.highest;
               });
    });
}

Floats floats_from(const mote_floats& given) {
    return Floats::from(given.values, given.count <= 4 ? given.count : 0);
}

} // namespace

AffectorDefinition::AffectorDefinition(const mote_affector& given)
    : callbacks(given), name(given.name) {
    for (const mote_affector_setting& one : std::span(given.settings, given.setting_count)) {
        Named& added = settings.emplace_back(Named{one.name, floats_from(one.initial)});
        if (one.lowest != 0 || one.highest != 0) {
            added.info.lowest = std::max<double>(one.lowest, added.info.lowest);
            added.info.highest = std::min<double>(one.highest, added.info.highest);
        }
    }
    for (const mote_attribute_value& one : std::span(given.attributes, given.attribute_count)) {
        attributes.push_back({one.name, floats_from(one.value)});
    }
}

HostAffector::HostAffector(const AffectorDefinition& type, std::span<const Setting> settings)
    : definition(type.shared_from_this()) {
    for (const AffectorDefinition::Named& setting : type.settings) {
        values.push_back(floats_for_c(setting.initial));
    }
    const Parameters list = detail::parameters_of(*this);
    for (const Setting& setting : settings) {
        list.find(setting.name)->assign(setting.value);
    }
}

void HostAffector::declare(Parameters& list) {
    for (std::size_t index = 0; index < values.size(); ++index) {
        const AffectorDefinition::Named& setting = definition->settings[index];
        mote_floats& value = values[index];
        const auto add = [&]<class T>(T /*kind*/) {
            list.add_computed(setting.name, from_floats<T>(value.values), setting.info,
                              [&value](const T& given) { to_floats(given, value.values); });
        };
        value.count == 1   ? add(0.0F)
        : value.count == 2 ? add(Vec2())
        : value.count == 3 ? add(Vec3())
                           : add(Vec4());
    }
}

} // namespace mote::c

using namespace mote;
using namespace mote::c;

mote_status mote_library_add_affector(mote_library* library, const mote_affector* affector) {
    return guarded({library, affector}, [&] {
        const auto given = options_from(affector);
        if (!given || given->parts >= 2 * MOTE_PART_RANDOM ||
            given->attribute_count > MOTE_MOST_AFFECTOR_ATTRIBUTES) {
            return MOTE_BAD_ARGUMENT;
        }
        const auto have_names = [](const auto* items, std::size_t count) {
            return unless_empty(items, count) != nullptr &&
                   std::all_of(items, items + count,
                               [](const auto& one) { return one.name != nullptr; });
        };
        if (given->name == nullptr || (given->initialise == nullptr && given->update == nullptr) ||
            !have_names(given->settings, given->setting_count) ||
            !have_names(given->attributes, given->attribute_count)) {
            return MOTE_NULL_POINTER;
        }
        const auto definition = std::make_shared<const AffectorDefinition>(*given);
        if (!detail::language::is_name(definition->name) || !are_sound(definition->settings) ||
            !are_sound(definition->attributes) ||
            detail::find_type(library->registry.affectors(), definition->name) != nullptr) {
            return MOTE_BAD_ARGUMENT;
        }
        HostAffector defaults(*definition, {});
        detail::Access::add_affector<BehaviourType>(library->registry, definition->name, "",
                                                    detail::parameters_of(defaults),
                                                    implementation_of(definition));
        return MOTE_OK;
    });
}
