#include "language/names.hpp"

#include "core/text.hpp"
#include "language/functions.hpp"

namespace mote::detail::language {

namespace {

struct BuiltIn {
    std::string_view name;
    /// The earliest stage that can read it.
    Stage stage;
    Op leaf;
    std::uint32_t first = 0;
    std::size_t size = 1;
    bool is_writable = false;
};

constexpr auto built_ins = std::to_array<BuiltIn>({
    {"time", Stage::binding, Op::input, input::time},
    {"position", Stage::birth, Op::field, field::position, 3, true},
    {"velocity", Stage::birth, Op::field, field::velocity, 3, true},
    {"colour", Stage::birth, Op::field, field::colour, 4, true},
    {"size", Stage::birth, Op::field, field::size, 2, true},
    {"rotation", Stage::birth, Op::field, field::rotation, 1, true},
    {"cell", Stage::birth, Op::field, field::cell, 1, true},
    {"life", Stage::birth, Op::field, field::life, 1, true},
    {"id", Stage::birth, Op::field, field::id},
    {"age", Stage::step, Op::field, field::age},
    {"progress", Stage::step, Op::field, field::age},
    {"dt", Stage::step, Op::dt},
    {"uv", Stage::shade, Op::field, field::uv, 2},
});

bool can_read(Stage stage, const BuiltIn& built_in) {
    constexpr std::array<std::string_view, 7> in_shade{"time", "colour",   "life", "id",
                                                       "age",  "progress", "uv"};
    return stage == Stage::shade ? std::ranges::count(in_shade, built_in.name) != 0
                                 : built_in.stage <= stage;
}

const BuiltIn* built_in_named(std::string_view name) {
    const auto found = std::ranges::find(built_ins, name, &BuiltIn::name);
    return found != built_ins.end() ? &*found : nullptr;
}

const Symbol* symbol_named(std::span<const Symbol> symbols, std::string_view name) {
    const auto found = std::ranges::find(symbols, name, &Symbol::name);
    return found != symbols.end() ? &*found : nullptr;
}

Variable variable_of(const BuiltIn& built_in, Stage stage, Graph& graph) {
    Variable variable{built_in.name, leaves(graph, built_in.leaf, built_in.first, built_in.size)};
    if (built_in.name == "id") {
        variable.value = each(Op::id, variable.value);
    } else if (built_in.name == "time" && stage == Stage::birth) {
        variable.value = variable.value - leaves(graph, Op::dt, 0, 1); // the rest of the step
    } else if (built_in.name == "progress") {
        const Term share = variable.value / leaves(graph, Op::field, field::life, 1);
        variable.value = each(Op::minimum, share, share.constant(1));
    }
    if (!built_in.is_writable) {
        variable.why_fixed = "can only be read";
    } else if (built_in.name == "life" && stage != Stage::birth) {
        variable.why_fixed = "can only be set in 'on_birth'; to end a particle early, use 'kill'";
    } else {
        variable.field = built_in.first;
    }
    return variable;
}

} // namespace

Type type_named(std::string_view name) {
    constexpr std::array<std::string_view, 6> hlsl{"", "float1", "float2", "float3", "float4", ""};
    for (const Type type : {Type::scalar, Type::vec2, Type::vec3, Type::vec4, Type::truth}) {
        if (!name.empty() &&
            (name == name_of(type) || name == hlsl[static_cast<std::size_t>(type)])) {
            return type;
        }
    }
    return Type::invalid;
}

bool is_reserved(std::string_view name) {
    constexpr std::array<std::string_view, 7> words{"if",    "else",  "kill", "true",
                                                    "false", "const", "color"};
    return std::ranges::count(words, name) != 0 || built_in_named(name) != nullptr ||
           type_named(name) != Type::invalid;
}

Result<Variable*> Names::find(std::string_view name) {
    const auto local = std::find_if(locals_.rbegin(), locals_.rend(),
                                    [&](const Variable& one) { return one.name == name; });
    if (local != locals_.rend()) {
        return &*local;
    }
    if (name == "color" && symbol_named(unit_.parameters, name) == nullptr) {
        name = "colour";
    }
    auto known = outer_.find(name);
    if (known == outer_.end()) {
        const Result<Variable> variable = outer_variable(name);
        if (!variable) {
            return Failure{variable.reason()};
        }
        known = outer_.emplace(name, *variable).first;
    }
    return &known->second;
}

Result<Variable> Names::outer_variable(std::string_view name) const {
    Graph& graph = unit_.graph;
    const BuiltIn* built_in = built_in_named(name);
    const bool is_readable = built_in != nullptr && can_read(stage_, *built_in);
    const Symbol* attribute = symbol_named(unit_.attributes, name);
    if (const Symbol* parameter = symbol_named(unit_.parameters, name)) {
        if (is_readable) {
            return Failure{concat(quote(name), " is both a parameter and a word of the language; "
                                               "give the parameter another name")};
        }
        return Variable{name, leaves(graph, Op::input, parameter->first, size_of(parameter->type)),
                        "is a parameter, which only the game can set"};
    }
    if (is_readable) {
        return variable_of(*built_in, stage_, graph);
    }
    if (attribute != nullptr && stage_ != Stage::binding) {
        return Variable{
            name, leaves(graph, Op::field, attribute->first, size_of(attribute->type)),
            stage_ == Stage::shade ? "can only be read in 'shade'; copy it to a variable" : "",
            attribute->first};
    }
    if (name == "kill" && stage_ == Stage::shade) {
        return Failure{"'kill' cannot be used in 'shade'; to hide a pixel, set colour to vec4(0)"};
    }
    if (name == "kill") { // only the statement asks for it

        return Variable{name, leaves(graph, Op::field, field::killed, 1), {}, field::killed};
    }
    if (name == "pi" || name == "PI") {
        return Variable{name, Term{&graph}.constant(std::numbers::pi_v<float>), "is a constant"};
    }
    if (built_in == nullptr && attribute == nullptr) {
        return Failure{unknown(name)};
    }
    if (name == "uv") {
        return Failure{"'uv' can only be read in 'shade'"};
    }
    if (stage_ == Stage::shade) {
        return Failure{concat(quote(name), " cannot be read in 'shade'; copy it to an 'attribute' "
                                           "in 'on_step', and read that")};
    }
    return Failure{
        concat(quote(name), stage_ == Stage::birth
                                ? " can only be read in 'on_step'"
                                : " cannot be read here: this has one value for the whole "
                                  "instance; for each particle, use 'affector Code'")};
}

std::string Names::unknown(std::string_view name) const {
    if (symbol_named(unit_.curves, name) != nullptr ||
        std::ranges::count(functions(), name, &Function::name) != 0) {
        return concat(quote(name), " is a function, so it needs brackets after it");
    }
    std::vector<std::string_view> names;
    std::ranges::transform(locals_, std::back_inserter(names), &Variable::name);
    std::ranges::transform(unit_.parameters, std::back_inserter(names), &Symbol::name);
    std::ranges::transform(unit_.attributes, std::back_inserter(names), &Symbol::name);
    std::ranges::transform(built_ins, std::back_inserter(names), &BuiltIn::name);
    names.insert(names.end(), {"kill", "true", "false"});
    const std::string hint = suggest(name, names);
    return concat("unknown name ", quote(name),
                  !hint.empty() ? hint
                  : stage_ == Stage::binding
                      ? "; declare it as a 'parameter'"
                      : "; declare it with a type, or as an 'attribute' or a "
                        "'parameter'");
}

bool Names::declare(const Variable& variable) {
    const bool is_new =
        std::none_of(locals_.begin() + static_cast<std::ptrdiff_t>(scope_start_), locals_.end(),
                     [&](const Variable& other) { return other.name == variable.name; });
    locals_.push_back(variable);
    return is_new;
}

std::vector<Write> Names::writes() const {
    std::vector<Write> writes;
    for (const auto& [name, variable] : outer_) {
        for (std::uint32_t index = 0; variable.field && index < variable.value.size(); ++index) {
            const std::uint32_t place = *variable.field + index;
            if (variable.value.nodes[index] != unit_.graph.leaf(Op::field, place)) {
                writes.push_back({place, variable.value.nodes[index]});
            }
        }
    }
    return writes;
}

} // namespace mote::detail::language
