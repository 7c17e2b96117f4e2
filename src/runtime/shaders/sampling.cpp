#include "runtime/shaders/sampling.hpp"

#include "core/text.hpp"
#include "language/glsl.hpp"
#include "runtime/shaders/glsl_parts.hpp"
#include "runtime/shaders/shader_plan.hpp"

namespace mote::detail {

namespace {

using language::glsl_number;

/// An expression for `at`, moved.
std::string transformed_place(const TextureTransform& transform) {
    if (transform == TextureTransform{}) {
        return "at";
    }
    const auto moving = [](float fixed, float speed) {
        return speed == 0 ? glsl_number(fixed)
                          : concat("fract(id_and_time.y * ", glsl_number(-speed), ")");
    };
    // In the order of `TextureWave::Target`.
    std::array numbers{moving(transform.scroll.x, transform.scroll_speed.x),
                       moving(transform.scroll.y, transform.scroll_speed.y),
                       moving(transform.rotation / 360, transform.rotation_speed),
                       glsl_number(transform.scale.x), glsl_number(transform.scale.y)};
    for (std::size_t target = 0; target < numbers.size(); ++target) {
        const TextureWave& wave = transform.waves[target];
        numbers[target] =
            wave.form == TextureWave::Form::none
                ? numbers[target]
                : concat(glsl_number(wave.base), " + ", glsl_number(wave.amplitude), " * wave(",
                         static_cast<int>(wave.form), ", id_and_time.y * ",
                         glsl_number(wave.frequency), " + ", glsl_number(wave.phase), ")");
    }
    return concat("transformed(at, vec2(", numbers[3], ", ", numbers[4], "), vec2(", numbers[0],
                  ", ", numbers[1], "), ", numbers[2], ")");
}

/// Defines `read_NAME`, which takes the coordinates of the whole texture.
std::string reader(std::string_view name, std::string_view sampler,
                   const TextureTransform& transform, std::string_view border) {
    return concat(
        "\nvec4 read_", name, "(vec2 at) {\n    vec2 place = ", transformed_place(transform),
        ";\n    return bordered(texture(", sampler, ", place), place, ", border, ");\n}\n");
}

std::string flipbook_body(std::string_view name, std::string_view sampler,
                          std::string_view cross_fade, bool shifts) {
    return concat("    float share = cell_size_and_share.z;\n    vec4 texel = read_", name,
                  "(cell_corners.xy + ",
                  shifts ? concat("in_cell(uv - motion * share, ", sampler, ")") : "uv",
                  " * cell_size_and_share.xy);\n    if (share > 0.0) {\n        vec4 next = read_",
                  name, "(cell_corners.zw + ",
                  shifts ? concat("in_cell(uv + next_motion * (1.0 - share), ", sampler, ")")
                         : "uv",
                  " * cell_size_and_share.xy);\n        texel = ", cross_fade,
                  "(texel, next, share);\n    }\n    return texel;\n");
}

std::string unit_functions(const TextureUnit& unit, std::size_t index, std::size_t number,
                           bool shifts) {
    const std::string name = concat(number);
    const std::string sampler = concat("unit_", number);
    const std::string border = concat("ivec2(", unit.address_u == AddressMode::border ? 1 : 0, ", ",
                                      unit.address_v == AddressMode::border ? 1 : 0, ")");
    return concat(
        "\nBINDING(", first_unit_slot + index, ") uniform sampler2D ", sampler, ";\n",
        reader(name, sampler, unit.transform, border), "\nvec4 sample_", name, "(vec2 uv) {\n",
        unit.is_flipbook
            ? flipbook_body(name, sampler, unit.use == TextureUse::colour ? "cross_faded" : "mix",
                            shifts)
            : concat("    return read_", name, "(uv);\n"),
        "}\n");
}

} // namespace

bool is_animated(const TextureTransform& transform) {
    return transform.scroll_speed != Vec2{0, 0} || transform.rotation_speed != 0 ||
           transform.waves != TextureTransform{}.waves;
}

bool moves_picture(const Material& material) {
    return material.transform != TextureTransform{} && !material.frames.empty() &&
           material.frames.front().image;
}

std::size_t number_of(const Material& material, const TextureUnit& unit) {
    return static_cast<std::size_t>(&unit - material.units.data()) +
           (material.frames.empty() ? 0 : 1);
}

std::string sampling_functions(const Material& material, std::uint32_t wanted, bool shifts) {
    const auto moves = [](const TextureUnit& unit) { return unit.transform != TextureTransform{}; };
    std::string text = concat(
        moves_picture(material) || std::ranges::any_of(material.units, moves)
            ? glsl::transform_functions
            : "",
        reader("picture", "picture",
               moves_picture(material) ? material.transform : TextureTransform{}, "has_border"),
        "\nvec4 sample_picture(vec2 uv) {\n"
        "    // The soft round sprite serves a strip by its middle column.\n"
        "    uv.x = kind == 2 && is_stand_in != 0 ? 0.5 : uv.x;\n",
        flipbook_body("picture", "picture", "cross_faded", shifts), "}\n");
    for (std::size_t index = 0; index < material.units.size(); ++index) {
        if (const TextureUnit& unit = material.units[index]; unit.texture.image) {
            text += unit_functions(unit, index, number_of(material, unit), shifts);
            wanted &= ~(1U << number_of(material, unit));
        }
    }
    for (; wanted != 0; wanted &= wanted - 1) {
        const int number = std::countr_zero(wanted);
        text += concat("\nvec4 sample_", number, "(vec2 uv) {\n    return ",
                       number == 0 && !material.frames.empty() ? "sample_picture(uv)" : "vec4(1.0)",
                       ";\n}\n");
    }
    return text;
}

} // namespace mote::detail
