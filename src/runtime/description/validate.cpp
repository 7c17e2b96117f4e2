#include "runtime/description/validate.hpp"

#include "core/text.hpp"
#include "runtime/description/schedule.hpp"

#include <mote/behaviours/detail/reference_rate.hpp>

namespace mote::detail {

namespace {

using Owner = Problem::Owner;

/// By its public contract, a behaviour's `problem()` may start with an attribute in single quotes.
std::string attribute_at_fault(const std::string& problem) {
    return problem.starts_with('\'') ? problem.substr(1, problem.find('\'', 1) - 1) : "";
}

class Validator {
public:
    Validator(const Description& description, const Limits& limits)
        : description_(description), limits_(limits) {}

    std::vector<Problem> run(const Types& types) {
        check_system();
        check_count(Owner::emitter, description_.emitters.size(), "emitters");
        check_count(Owner::affector, description_.affectors.size(), "affectors");
        check_count(Owner::parameter, description_.parameters.size(), "parameters");
        check_count(Owner::member, description_.members.size(), "members");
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
        for (std::size_t index = 0; index < description_.parameters.size(); ++index) {
            enter(Owner::parameter, index);
            check_parameter(description_.parameters[index]);
        }
        for (std::size_t index = 0; index < description_.members.size(); ++index) {
            enter(Owner::member, index);
            check_fields(description_.members[index]);
        }
        check_for_cycles(roles);
        return problems_;
    }

private:
    void enter(Owner owner, std::size_t index) {
        owner_ = owner;
        index_ = index;
    }

    void report(std::string attribute, std::string message, Code code = code::bad_value) {
        if (!message.empty()) {
            problems_.push_back({owner_, index_, std::move(attribute), std::move(message), code});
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

    void check_count(Owner owner, std::size_t count, std::string_view things) {
        if (count > limits_.behaviours) {
            enter(owner, limits_.behaviours);
            report("", concat("a system may have at most ", limits_.behaviours, " ", things),
                   code::past_limit);
        }
    }

    void check_parameter(const NamedParameter& parameter) {
        check_fields(parameter);
        if (parameter.name.empty()) {
            report("", "a parameter needs a name");
        }
        const std::vector<std::string_view> names = names_of(description_.emitters);
        if (!parameter.emitter.empty() && std::ranges::count(names, parameter.emitter) == 0) {
            report("emitter", concat("no emitter is named ", quote(parameter.emitter),
                                     suggest(parameter.emitter, names)));
        }
    }

    void check_limit(const std::string& attribute, int value, int limit) {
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

    void check_system() {
        check_fields(description_);
        check_limit("quota", description_.quota, limits_.quota);
        check_limit("emit_emitter_quota", description_.emit_emitter_quota,
                    limits_.emit_emitter_quota);
        if (description_.renderer == Look::mesh && description_.mesh.empty()) {
            report("renderer", "'mesh' is missing: 'renderer mesh' needs one");
        }
        if (description_.trail.time > 0 && description_.trail.time < 1e-4F) {
            report("trail_time", "'trail_time' must be 0, or at least 0.0001");
        }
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
        check_fields(emitter);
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
        if (const auto problem = Access::implementation(*type).problem;
            problem != nullptr && problems_.size() == earlier) {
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
    std::vector<Problem> problems_;
    Owner owner_ = Owner::system;
    std::size_t index_ = 0;
};

} // namespace

std::vector<Problem> validate(const Description& description, const Types& types,
                              const Limits& limits) {
    return Validator(description, limits).run(types);
}

} // namespace mote::detail
