#include "runtime/description/system_code.hpp"

#include "core/text.hpp"
#include "language/expressions.hpp"
#include "runtime/common/float_mode.hpp"

#include <mote/behaviours/code_affector.hpp>

namespace mote::detail {

namespace {

using language::Term;
using language::Type;

std::optional<CodeAffector> statements_of(const Behaviour& affector) {
    const std::optional<CodeAffector> text = as<CodeAffector>(affector);
    return text && !(text->on_birth.empty() && text->on_step.empty()) ? text : std::nullopt;
}

/// For an instance that stands at the origin, unturned, and has not played.
float initial_input(const Description& description, std::uint32_t input) {
    namespace at = language::input;
    if (input >= at::first_parameter) {
        return description.parameters[(input - at::first_parameter) / 4]
            .initial_value()[(input - at::first_parameter) % 4];
    }
    return input == at::scale || (input >= at::axes && (input - at::axes) % 9 % 4 == 0) ? 1 : 0;
}

/// Each component becomes a curve of its own.
template <class T>
void declare_curves(language::Unit& unit, const std::vector<NamedCurve<T>>& curves) {
    auto& tables = unit.graph.tables->curves;
    for (const NamedCurve<T>& curve : curves) {
        unit.curves.push_back({curve.name, language::type_of_size(component_count<T>),
                               static_cast<std::uint32_t>(tables.size())});
        for_components<T>([&](auto i) {
            std::vector<Key<float>> keys;
            keys.reserve(curve.keys.keys().size());
            for (const Key<T>& key : curve.keys.keys()) {
                keys.push_back({key.time, component<i>(key.value)});
            }
            tables.push_back({Curve<float>(keys), curve.interpolation});
        });
    }
}

class CodeCompiler {
public:
    CodeCompiler(const Description& description, const Types& types, const Limits& limits,
                 std::vector<Problem>& problems)
        : description_(description), types_(types), problems_(problems),
          unit_(unit_for(description, limits)) {}

    SystemCode run() {
        const std::size_t earlier = problems_.size();

        for (enter(Problem::Owner::emitter); index_ < description_.emitters.size(); ++index_) {
            const Emitter& emitter = description_.emitters[index_];
            code_.emitters.push_back(emitter.bindings.empty()
                                         ? BoundBlock{}
                                         : bind(emitter.bindings, *tunable_emitter(emitter)));
            code_.shapes.push_back(bind(emitter.shape, types_.emitters));
        }
        for (enter(Problem::Owner::affector); index_ < description_.affectors.size(); ++index_) {
            const Behaviour& affector = description_.affectors[index_];
            code_.affectors.push_back(bind(affector, types_.affectors));
            const std::optional<CodeAffector> text = statements_of(affector);
            code_.statements.push_back(
                text ? std::optional(
                           CodeBlocks{block("on_birth", language::Stage::birth, text->on_birth),
                                      block("on_step", language::Stage::step, text->on_step)})
                     : std::nullopt);
        }
        if (problems_.size() == earlier) {
            resolve();
        }
        return std::move(code_);
    }

private:
    void enter(Problem::Owner owner) {
        owner_ = owner;
        index_ = 0;
    }

    void report(const std::string& attribute, std::span<const language::Error> errors) {
        add_problems(problems_, owner_, index_, attribute, errors);
    }

    language::Bytecode block(const std::string& attribute, language::Stage stage,
                             std::string_view text) {
        if (unit_.graph.is_full()) {
            return {};
        }
        std::vector<language::Error> errors;
        const std::vector<language::Write> writes = compile_block(unit_, stage, text, errors);
        report(attribute, errors);
        return errors.empty() ? lower(unit_.graph, writes, code_.instance) : language::Bytecode{};
    }

    static const Implementation& implementation_for(const Behaviour& behaviour,
                                                    std::span<const BehaviourType> types) {
        return Access::implementation(*find_type(types, behaviour.type));
    }

    BoundBlock bind(const Behaviour& behaviour, std::span<const BehaviourType> types) {
        return behaviour.bindings.empty()
                   ? BoundBlock{}
                   : bind(behaviour.bindings,
                          *implementation_for(behaviour, types).tunable(behaviour.settings));
    }

    /// In the order of their declaration, so that `up` comes after `direction`.
    BoundBlock bind(std::span<const Binding> bindings, Tunable& copy) {
        const Parameters declared = copy.parameters();
        std::map<std::size_t, Term> terms;
        for (const Binding& binding : bindings) {
            const Parameter* parameter = declared.find(binding.name);
            if (parameter == nullptr || numbers_in(parameter->value).empty()) {
                problems_.push_back(
                    {owner_, index_, binding.name,
                     parameter == nullptr
                         ? concat("unknown attribute ", quote(binding.name),
                                  suggest(binding.name, names_of(declared)))
                         : concat(quote(binding.name),
                                  " is not a number or a vector, so it cannot take an expression"),
                     code::bad_value});
            } else if (const Term term = term_for(binding, *parameter);
                       term.type != Type::invalid) {
                const auto place = static_cast<std::size_t>(parameter - &*declared.begin());
                terms[place + (parameter->is_shorthand ? 1 : 0)] = term;
                terms[place + (parameter->is_shorthand ? 2 : 0)] = term;
            }
        }
        BoundBlock block{.first = code_.initial_values.size()};
        for (const auto& [place, term] : terms) {
            const Parameter& parameter = declared.begin()[static_cast<std::ptrdiff_t>(place)];
            BoundAttribute& attribute = block.attributes.emplace_back(BoundAttribute{place, {}});
            std::uint8_t depends = 0;
            for (std::size_t at = 0; at < term.size(); ++at) {
                attribute.registers[at] = code_.instance.include(unit_.graph, term.nodes[at]);
                depends |= unit_.graph[term.nodes[at]].depends;
            }
            block.depends |= depends;
            block.has_place |= parameter.info.is_place && depends != 0;
            block.moves_with_time |=
                parameter.name == "position" && (depends & language::on_time) != 0;
            code_.initial_values.push_back(numbers_in(parameter.value));
        }
        return block;
    }

    /// With as many components as the attribute has.
    Term term_for(const Binding& binding, const Parameter& parameter) {
        if (unit_.graph.is_full()) {
            return {};
        }
        std::vector<language::Error> errors;
        Term term = compile_expression(unit_, binding.expression, errors);
        const bool is_switch = std::holds_alternative<bool>(parameter.value);
        const Type wanted =
            is_switch ? Type::truth : language::type_of_size(numbers_in(parameter.value).size());
        if (term.type == Type::vec3 && std::holds_alternative<Rgba>(parameter.value)) {
            term = {term.graph,
                    wanted,
                    {term.nodes[0], term.nodes[1], term.nodes[2], unit_.graph.constant(1)}};
        }
        if (errors.empty() && term.type != wanted && !(is_switch && term.type == Type::scalar)) {
            const std::size_t first = binding.expression.find_first_not_of(" \t\n");
            errors.push_back({first, binding.expression.size() - first,
                              concat(quote(binding.name), " takes a ", name_of(wanted), ", not a ",
                                     name_of(term.type), conversion_hint(term.type, wanted))});
        }
        report(binding.name, errors);
        return errors.empty() ? term : Term{};
    }

    void resolve() {
        registers_.resize(code_.instance.register_count());
        code_.instance.load_inputs(
            registers_, [&](std::uint32_t input) { return initial_input(description_, input); });
        code_.instance.run(registers_);
        code_.resolved = description_;
        code_.resolved.systems.clear();
        for (enter(Problem::Owner::emitter); index_ < description_.emitters.size(); ++index_) {
            Emitter& emitter = code_.resolved.emitters[index_];
            if (const BoundBlock& block = code_.emitters[index_]; !block.attributes.empty()) {
                BlockTuner tuner(block, tunable_emitter(emitter));
                tuner.follow(registers_, values_of(block));
                emitter = *static_cast<const Emitter*>(tuner.copy().prepare({}).state);
            }
            resolve(emitter.shape, code_.shapes[index_], types_.emitters);
        }
        for (enter(Problem::Owner::affector); index_ < description_.affectors.size(); ++index_) {
            resolve(code_.resolved.affectors[index_], code_.affectors[index_], types_.affectors);
        }
    }

    /// If the first values are no good, it starts from the constant ones and waits for better.
    void resolve(Behaviour& behaviour, const BoundBlock& block,
                 std::span<const BehaviourType> types) {
        if (block.attributes.empty()) {
            return;
        }
        const Implementation& implementation = implementation_for(behaviour, types);
        BlockTuner tuner(block, implementation.tunable(behaviour.settings));
        tuner.follow(registers_, values_of(block));
        const std::span<const Floats> values = block.varies() ? values_of(block) : tuner.proposed();
        for (std::size_t at = 0; at < block.attributes.size(); ++at) {
            const Parameter& parameter = tuner.parameters()[at];
            behaviour.settings.push_back({parameter.name, value_for(parameter, values[at])});
        }
        if (std::string message =
                implementation.problem != nullptr ? implementation.problem(behaviour.settings) : "";
            !message.empty()) {
            problems_.push_back(
                {owner_, index_, attribute_at_fault(message), std::move(message), code::bad_value});
        }
    }

    std::span<Floats> values_of(const BoundBlock& block) {
        return std::span(code_.initial_values).subspan(block.first, block.attributes.size());
    }

    const Description& description_;
    const Types& types_;
    std::vector<Problem>& problems_;
    language::Unit unit_;
    SystemCode code_;
    std::vector<float> registers_;
    Problem::Owner owner_{};
    std::size_t index_ = 0;
};

} // namespace

language::Unit unit_for(const Description& description, const Limits& limits) {
    language::Unit unit{language::Graph(limits.code_operations), limits.depth, limits.code_bytes};
    for (const NamedParameter& parameter : description.parameters) {
        const auto place = static_cast<std::uint32_t>(4 * unit.parameters.size());
        unit.parameters.push_back({parameter.name,
                                   language::type_of_size(parameter.initial_value().size()),
                                   language::input::first_parameter + place});
    }
    for (const NamedAttribute& attribute : description.attributes) {
        const auto place = static_cast<std::uint32_t>(4 * unit.attributes.size());
        unit.attributes.push_back({attribute.name, language::type_of_size(attribute.initial.size()),
                                   language::field::first_attribute + place});
    }
    declare_curves(unit, description.curves);
    declare_curves(unit, description.ramps);
    return unit;
}

void add_problems(std::vector<Problem>& problems, Problem::Owner owner, std::size_t index,
                  const std::string& attribute, std::span<const language::Error> errors) {
    for (const language::Error& error : errors) {
        problems.push_back({owner, index, attribute, error.message,
                            error.is_past_limit ? code::past_limit : code::bad_code, error.offset,
                            error.length});
    }
}

bool has_code(const Description& description) {
    return std::ranges::any_of(description.emitters,
                               [](const Emitter& emitter) {
                                   return !emitter.bindings.empty() ||
                                          !emitter.shape.bindings.empty();
                               }) ||
           std::ranges::any_of(description.affectors, [](const Behaviour& affector) {
               return !affector.bindings.empty() || statements_of(affector);
           });
}

SystemCode compile_code(const Description& description, const Types& types, const Limits& limits,
                        std::vector<Problem>& problems) {
    const StandardFloatMode mode;
    return CodeCompiler(description, types, limits, problems).run();
}

} // namespace mote::detail
