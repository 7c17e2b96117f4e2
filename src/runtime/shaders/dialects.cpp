#include "runtime/shaders/dialects.hpp"

#include "core/text.hpp"
#include "language/glsl.hpp"
#include "runtime/shaders/merged_shaders.hpp"

namespace mote::detail {

namespace {

template <class T>
std::string declaration_of(std::string_view name, const T& value) {
    if constexpr (std::is_same_v<T, Matrix>) {
        return concat("mat4 ", name);
    } else if constexpr (requires { value.front(); }) {
        return concat("vec4 ", name, "[", value.size(), "]");
    } else if constexpr (std::is_arithmetic_v<T>) {
        return concat(std::is_integral_v<T> ? "int " : "float ", name);
    } else {
        return concat(std::is_same_v<T, Vector2<int>> ? "ivec" : "vec", T::size, " ", name);
    }
}

template <class T>
std::string literal_of(const T& value) {
    if constexpr (std::is_same_v<T, Vec4>) {
        return language::glsl_vector({value.x, value.y, value.z, value.w});
    } else if constexpr (std::is_same_v<T, Vec2>) {
        return language::glsl_vector({value.x, value.y});
    } else if constexpr (std::is_same_v<T, Vector2<int>>) {
        return concat("ivec2(", value.x, ", ", value.y, ")");
    } else if constexpr (std::is_same_v<T, int>) {
        return concat(value);
    } else {
        return language::glsl_number(value);
    }
}

std::string line_end(std::string_view comment) {
    return concat(";", comment.empty() ? "" : " // ", comment, "\n");
}

std::string declarations_of(const auto& values, std::string_view prefix) {
    std::string text;
    values.for_each([&](std::string_view name, const auto& value, std::string_view comment) {
        text += concat(prefix, declaration_of(name, value), line_end(comment));
    });
    return text;
}

std::string switches(bool is_sprites, bool is_strip, bool is_soft) {
    return concat("#define DRAWS_SPRITES ", is_sprites, "\n#define DRAWS_STRIP ", is_strip,
                  "\n#define IS_SOFT ", is_soft, "\n\n");
}

} // namespace

ShaderSource opengl_source(const ShaderPlan& plan, bool is_embedded) {
    const std::string start =
        concat(is_embedded ? "#version 300 es\nprecision highp float;\nprecision highp "
                             "int;\nprecision highp sampler2D;\n"
                           : "#version 330 core\n",
               "#define LOCATION(n)\n#define BINDING(n)\n#define VERTEX_INDEX gl_VertexID\n",
               switches(false, false, true), declarations_of(FrameValues{}, "uniform "),
               declarations_of(BatchValues{}, "uniform "),
               plan.is_merged ? declarations_of(MergedValues{}, "uniform ") : "",
               declarations_of(SystemValues({}, {}, Batch::Kind::sprites, false), "uniform "));
    return {start + plan.vertex, start + plan.fragment};
}

ShaderSource vulkan_source(const ShaderPlan* plan, const Description& system,
                           const Material& material, Batch::Kind kind) {
    const bool is_merged = plan != nullptr && plan->is_merged;
    std::string start = concat("#version 450\n// Written by Mote, in format 1. Its page on "
                               "materials says how to draw with it.\n"
                               "#define LOCATION(n) layout(location = n)\n#define BINDING(n) "
                               "layout(set = 1, binding = n)\n"
                               "#define VERTEX_INDEX gl_VertexIndex\n",
                               switches(kind == Batch::Kind::sprites, kind == Batch::Kind::strip,
                                        system.soft_distance > 0 || is_merged),
                               "layout(std140, set = 0, binding = 0) uniform FrameValues {\n",
                               declarations_of(FrameValues{}, "    "),
                               "};\n\nlayout(std140, set = 0, binding = 1) uniform BatchValues {\n",
                               declarations_of(BatchValues{}, "    "), "};\n\n");
    if (is_merged) {
        start += concat("layout(std140, set = 0, binding = 2) uniform MergedValues {\n",
                        declarations_of(MergedValues{}, "    "), "};\n\n");
    }
    SystemValues(system, material, kind, has_picture(material, 0))
        .for_each([&](std::string_view name, const auto& value, std::string_view comment) {
            start += concat("const ", declaration_of(name, value), " = ", literal_of(value),
                            line_end(comment));
        });
    const ShaderPlan chosen = plan != nullptr ? *plan : plain_shaders();
    for (std::size_t place = 0; place < chosen.parameters.size(); ++place) {
        start += concat("// parameters[", place, "] is the batch's parameter ",
                        chosen.parameters[place], ".\n");
    }
    return {start + chosen.vertex, concat(start, "\n", chosen.fragment)};
}

ShaderSource merged_vulkan_source(Batch::Kind kind) {
    const ShaderPlan plan = merged_shaders();
    return vulkan_source(&plan, {}, {}, kind);
}

} // namespace mote::detail

mote::ShaderSource mote::shader_source(const Batch& batch) {
    return batch.parts.empty() ? detail::vulkan_source(batch.shader_plan, *batch.system,
                                                       *batch.material, batch.kind)
                               : detail::merged_vulkan_source(batch.kind);
}
