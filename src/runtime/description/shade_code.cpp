#include "runtime/description/shade_code.hpp"

#include "core/text.hpp"
#include "language/glsl.hpp"
#include "runtime/common/float_mode.hpp"
#include "runtime/description/system_code.hpp"

namespace mote::detail {

namespace {

/// It is added if it is new.
std::size_t place_in(std::vector<std::size_t>& list, std::size_t item) {
    const auto place = static_cast<std::size_t>(std::ranges::find(list, item) - list.begin());
    if (place == list.size()) {
        list.push_back(item);
    }
    return place;
}

std::string shader_value_of(const language::Node& leaf, ShadeCode& code) {
    namespace field = language::field;
    if (leaf.op == language::Op::input) {
        const std::uint32_t number = leaf.index - language::input::first_parameter;
        return leaf.index == language::input::time
                   ? "id_and_time.y"
                   : concat("parameters[", place_in(code.parameters, number / 4), "][", number % 4,
                            "]");
    }
    if (leaf.index >= field::first_attribute) {
        const std::uint32_t number = leaf.index - field::first_attribute;
        return concat("attribute_", place_in(code.attributes, number / 4), "[", number % 4, "]");
    }
    return leaf.index >= field::uv     ? concat("sprite_uv[", leaf.index - field::uv, "]")
           : leaf.index == field::id   ? "id_and_time.x"
           : leaf.index == field::age  ? "age_and_life.x"
           : leaf.index == field::life ? "age_and_life.y"
                                       : concat("colour[", leaf.index - field::colour, "]");
}

} // namespace

ShadeCode compile_shade(const Description& description, const Limits& limits,
                        std::vector<Problem>& problems) {
    if (description.shading.code.empty()) {
        return {};
    }
    const StandardFloatMode mode;
    language::Unit unit = unit_for(description, limits);
    std::vector<language::Error> errors;
    const std::vector<language::Write> writes =
        compile_block(unit, language::Stage::shade, description.shading.code, errors);
    add_problems(problems, Problem::Owner::system, 0, "shade", errors);
    if (!errors.empty() || writes.empty()) {
        return {};
    }
    ShadeCode code;
    const language::GlslCode printed =
        print_glsl(unit.graph, writes,
                   [&](const language::Node& leaf) { return shader_value_of(leaf, code); });
    for (const auto& [count, most, kind] :
         {std::tuple(code.attributes.size(), most_shaded_attributes, " attributes"),
          std::tuple(code.parameters.size(), most_shaded_parameters, " parameters")}) {
        if (count > most) {
            problems.push_back({Problem::Owner::system, 0, "shade",
                                concat("'shade' reads ", count, kind, ", past the limit of ", most,
                                       "; put several numbers in one"),
                                code::past_limit});
            return {};
        }
    }
    code.units = printed.units;
    code.source = concat(printed.functions, "\nvec4 shade(vec4 colour) {\n", printed.statements);
    for (const language::Write& write : writes) {
        code.source += concat("    colour[", write.field - language::field::colour,
                              "] = ", language::glsl_name(write.value), ";\n");
    }
    code.source += "    return vec4(max(colour.rgb, 0.0), clamp(colour.a, 0.0, 1.0));\n}\n";
    return code;
}

} // namespace mote::detail
