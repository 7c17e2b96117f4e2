#include "runtime/description/validate.hpp"

#include "core/text.hpp"
#include "language/compiler.hpp"
#include "language/functions.hpp"
#include "language/glsl.hpp"
#include "language/scanner.hpp"
#include "runtime/description/schedule.hpp"
#include "runtime/description/shade_code.hpp"
#include "runtime/description/system_code.hpp"

#include <mote/behaviours/detail/reference_rate.hpp>

namespace mote::detail {

namespace {

using Owner = Problem::Owner;

/// Keeps a block's columns within reach of a stage's offsets.
constexpr std::size_t most_attribute_numbers = 256;

class Validator {
public:
    Validator(const Description& description, const Limits& limits, Fields fields)
        : description_(description), limits_(limits), fields_(fields) {}

    std::vector<Problem> run(const Types& types) {
        check_system();
        check_count(Owner::emitter, description_.emitters.size());
        check_count(Owner::affector, description_.affectors.size());
        for_named_blocks(description_, [&](Owner owner, const auto& blocks) {
            check_count(owner, blocks.size());
        });
        if (owner_ != Owner::system) {
            return problems_;
        }
        const std::vector<EmitterRole> roles = roles_of(description_.emitters);
        const std::size_t copies = copies_per_prototype(description_);
        for (std::size_t index = 0; index < roles.size(); ++index) {
            enter(Owner::emitter, index);
            check_emitter(description_.emitters[index], roles[index].is_prototype ? copies : 1);
            check_behaviour(description_.emitters[index].shape, types.emitters, "emitter");
        }
        for (std::size_t index = 0; index < description_.affectors.size(); ++index) {
            enter(Owner::affector, index);
            check_behaviour(description_.affectors[index], types.affectors, "affector");
        }
        for_named_blocks(description_, [&](Owner owner, const auto& blocks) {
            for (std::size_t index = 0; index < blocks.size(); ++index) {
                enter(owner, index);
                check_fields(blocks[index]);
                check_block(blocks[index]);
            }
        });
        check_for_cycles(roles);
        if (problems_.empty()) {
            if (has_code(description_)) {
                compile_code(description_, types, limits_, problems_);
            }
            compile_shade(description_, limits_, problems_);
        }
        return problems_;
    }

private:
    void enter(Owner owner, std::size_t index) {
        owner_ = owner;
        index_ = index;
    }

    void report(std::string_view attribute, std::string message, Code code = code::bad_value) {
        if (!message.empty()) {
            problems_.push_back({owner_, index_, std::string(attribute), std::move(message), code});
        }
    }

    /// Takes a copy, since declaring hands out the means to write.
    void check_fields(auto declared) {
        Parameters list;
        declared.declare(list);
        for (const Parameter& parameter : list) {
            report(parameter.name, parameter.check(parameter.value));
        }
    }

    void check_count(Owner owner, std::size_t count) {
        if (count > limits_.behaviours) {
            enter(owner, limits_.behaviours);
            report(
                "",
                concat("a system may have at most ", limits_.behaviours, " ", kind_of(owner), "s"),
                code::past_limit);
        }
    }

    void check_block(const Member& /*member*/) {}

    void check_block(const NamedAttribute& attribute) {
        check_new_name(attribute.name);
        attribute_numbers_ += attribute.initial.size();
        if (attribute.initial.empty()) {
            report("default", "an attribute needs from 1 to 4 numbers");
        } else if (attribute_numbers_ > most_attribute_numbers) {
            report("",
                   concat("a system's attributes may have at most ", most_attribute_numbers,
                          " numbers in all"),
                   code::past_limit);
        }
    }

    template <class T>
    void check_block(const NamedCurve<T>& curve) {
        check_new_name(curve.name);
        const auto is_its_name = [&](const language::Function& function) {
            return function.name() == curve.name || function.alias == curve.name;
        };
        if (!curve.name.empty() && std::ranges::any_of(language::functions(), is_its_name)) {
            report("", concat(quote(curve.name), " is already a function; choose another name"));
        } else if (curve.keys.empty()) {
            report("", concat("a ", kind_of(owner_), " needs at least one 'key'"));
        }
    }

    /// For the blocks that code refers to.
    void check_new_name(const std::string& name) {
        if (!language::is_name(name)) {
            report("", concat(quote(name), " cannot be used in code: a name has only letters, "
                                           "digits and '_', and does not start with a digit"));
        } else if (language::is_reserved(name)) {
            report("", concat(quote(name), " is a word of the language; choose another name"));
        } else if (const auto [known, is_new] = names_.try_emplace(name, owner_); !is_new) {
            report("", concat("there is already ", known->second == Owner::attribute ? "an " : "a ",
                              kind_of(known->second), " named ", quote(name)));
        }
    }

    void check_block(const NamedParameter& parameter) {
        names_.try_emplace(parameter.name, owner_);
        if (parameter.name.empty()) {
            report("", "a parameter needs a name");
        }
        const std::vector<std::string_view> names = names_of(description_.emitters);
        if (!parameter.emitter.empty() && std::ranges::count(names, parameter.emitter) == 0) {
            report("emitter", concat("no emitter is named ", quote(parameter.emitter),
                                     suggest(parameter.emitter, names)));
        }
    }

    void check_limit(std::string_view attribute, int value, int limit) {
        if (value > limit) {
            report(attribute,
                   concat(quote(attribute), " is ", value, ", past the limit of ", limit),
                   code::past_limit);
        }
    }

    /// Whether one frame at the reference rate holds more than the limit of such periods.
    [[nodiscard]] bool is_too_short(double period) const {
        return period * limits_.fixed_steps * reference_rate < 1;
    }

    void check_look(const std::string& material_word, const Material& material,
                    const std::string& axis_word, const StripStyle& style) {
        if (style.facing != StripFacing::camera && style.axis == Vec3{0, 0, 0}) {
            report(axis_word, concat(quote(axis_word), " is zero, so the strip has no width"));
        }
        const auto has_too_many_keys = [](const TextureUnit& unit) {
            return unit.threshold.keys().size() > language::most_shader_keys;
        };
        if (material.units.size() > Material::most_units ||
            std::ranges::any_of(material.units, has_too_many_keys)) {
            report(material_word,
                   concat("a material may have at most ", Material::most_units,
                          " units, and a threshold at most ", language::most_shader_keys, " keys"),
                   code::past_limit);
        }
    }

    void check_system() {
        if (fields_ == Fields::unchecked) {
            check_fields(description_);
        }
        check_limit("quota", description_.quota, limits_.quota);
        check_limit("emit_emitter_quota", description_.emit_emitter_quota,
                    limits_.emit_emitter_quota);
        if (description_.renderer == Look::mesh && description_.mesh.empty()) {
            report("renderer", "'mesh' is missing: 'renderer mesh' needs one");
        }
        if (description_.trail.time > 0 && description_.trail.time < 1e-4F) {
            report("trail_time", "'trail_time' must be 0, or at least 0.0001");
        }
        check_look("material", description_.material, "ribbon_axis", description_.ribbon);
        check_look("trail_material", description_.trail.material, "trail_axis",
                   description_.trail.style);
        const float interval = description_.iteration_interval;
        if (interval > 0 && is_too_short(interval)) {
            report("iteration_interval",
                   concat("'iteration_interval' is ", interval,
                          " s: a frame of 1/60 s would take more than the limit of ",
                          limits_.fixed_steps, " steps"),
                   code::past_limit);
        }
    }

    void check_emitter(const Emitter& emitter, std::size_t copies) {
        if (fields_ == Fields::unchecked) {
            check_fields(emitter);
        }
        if (std::isnan(emitter.shortest_life) || emitter.shortest_life < 0 ||
            emitter.shortest_life > 1e10F) {
            report("", "'shortest_life' must be from 0 to 10000000000");
        }
        const Schedule schedule(emitter);
        if (schedule.repeats && is_too_short(schedule.mean_cycle() / static_cast<double>(copies))) {
            report("repeat_delay",
                   concat("'duration' and 'repeat_delay' are so short that the emitter",
                          copies > 1 ? "'s copies" : "", " would restart more than the limit of ",
                          limits_.fixed_steps, " times in a frame of 1/60 s"),
                   code::past_limit);
        }
    }

    void check_behaviour(const Behaviour& behaviour, std::span<const BehaviourType> types,
                         std::string_view kind) {
        const BehaviourType* type = find_type(types, behaviour.type);
        if (type == nullptr) {
            report("", concat("unknown ", kind, " type ", quote(behaviour.type),
                              suggest(behaviour.type, names_of(types))));
            return;
        }
        const std::size_t earlier = problems_.size();
        for (const Setting& setting : behaviour.settings) {
            const Parameter* parameter = type->parameters.find(setting.name);
            report(setting.name, parameter != nullptr
                                     ? parameter->check(setting.value)
                                     : concat("unknown attribute ", quote(setting.name),
                                              suggest(setting.name, names_of(type->parameters))));
        }
        for (const PartInfo& part : Access::implementation(*type).needs) {
            const auto shared =
                std::ranges::find(description_.attributes, part.attribute, &NamedAttribute::name);
            if (shared != description_.attributes.end() &&
                shared->initial.size() != part.initial.size()) {
                report("", concat(type->name, " needs the attribute ", quote(shared->name),
                                  " to have ", part.initial.size(),
                                  part.initial.size() == 1 ? " number" : " numbers", ", not ",
                                  shared->initial.size()));
            }
        }
        // With bindings, it is `compile_code` that knows the values.
        if (const auto problem = Access::implementation(*type).problem;
            problem != nullptr && problems_.size() == earlier && behaviour.bindings.empty()) {
            const std::string message = problem(behaviour.settings);
            report(attribute_at_fault(message), message);
        }
    }

    void check_for_cycles(std::span<const EmitterRole> roles) {
        for (std::size_t start = 0; start < roles.size(); ++start) {
            std::optional<std::size_t> at = roles[start].target;
            for (std::size_t hops = 0; at && at != start && hops < roles.size(); ++hops) {
                at = roles[*at].target;
            }
            if (at == start) {
                enter(Owner::emitter, start);
                report("emit_emitter",
                       concat("a cycle of emitters: ", quote(description_.emitters[start].name),
                              " ends up emitting itself"),
                       code::cycle);
                return;
            }
        }
    }

    const Description& description_;
    const Limits& limits_;
    Fields fields_;
    std::vector<Problem> problems_;
    Owner owner_ = Owner::system;
    std::size_t index_ = 0;
    std::map<std::string_view, Owner> names_;
    std::size_t attribute_numbers_ = 0;
};

} // namespace

std::vector<Problem> validate(const Description& description, const Types& types,
                              const Limits& limits, Fields fields) {
    return Validator(description, limits, fields).run(types);
}

} // namespace mote::detail
