#include "runtime/shaders/shader_plan.hpp"

#include "core/digest.hpp"
#include "core/text.hpp"
#include "language/glsl.hpp"
#include "runtime/shaders/glsl_parts.hpp"
#include "runtime/shaders/sampling.hpp"

namespace mote::detail {

namespace {

bool has_rim(const Shading& shading) {
    return shading.rim_colour != Rgba{0, 0, 0, 0};
}

/// Puts the shaders together from the parts that one system and material use.
class ShaderWriter {
public:
    ShaderWriter(const Description& system, const Material& material, Batch::Kind kind,
                 const ShadeCode& shade)
        : system_(system), shading_(system.shading), material_(material), kind_(kind),
          shade_(shade) {}

    ShaderPlan run() {
        const auto reads_time = [](const TextureUnit& unit) {
            return unit.texture.image &&
                   (is_animated(unit.transform) || unit.use == TextureUse::dissolve);
        };
        plan_.reads_particles = !shade_.source.empty() ||
                                std::ranges::any_of(material_.units, reads_time) ||
                                (moves_picture(material_) && is_animated(material_.transform));
        plan_.reads_smooth_normals = shading_.lit || has_rim(shading_);
        plan_.refracts = unit(TextureUse::haze) != nullptr;
        plan_.parameters = shade_.parameters;
        for (const TextureUnit& one : material_.units) {
            plan_.samplers.push_back(concat("unit_", number_of(material_, one)));
        }
        write_vertex_shader();
        write_fragment_shader();
        plan_.digest = digest_of(plan_.vertex + plan_.fragment);
        return std::move(plan_);
    }

private:
    using enum TextureUse;

    static std::string number(float value) { return language::glsl_number(value); }
    static std::string vector(Vec2 value) { return language::glsl_vector({value.x, value.y}); }
    static std::string vector(Rgba value) {
        return language::glsl_vector({value.r, value.g, value.b});
    }

    [[nodiscard]] const TextureUnit* unit(TextureUse use) const {
        return unit_used_as(material_, use);
    }

    [[nodiscard]] std::string sampled(const TextureUnit& one, std::string_view uv = "uv") const {
        return concat("sample_", number_of(material_, one), "(", uv, ")");
    }

    /// Then the vertex shader can find the places in the texture, which is quicker.
    [[nodiscard]] bool reads_only_picture() const {
        return material_.units.empty() && !moves_picture(material_) && shade_.source.empty() &&
               !plan_.reads_smooth_normals;
    }

    /// Adds a statement to the fragment shader's `main`.
    void say(const auto&... pieces) { main_ += concat("    ", pieces..., ";\n"); }

    void add_varying(std::string_view qualifier, std::string_view declaration) {
        const std::string start = concat("LOCATION(", varying_count_++, ") ", qualifier);
        outputs_ += concat(start, "out ", declaration, ";\n");
        plan_.fragment += concat(start, "in ", declaration, ";\n");
    }

    void write_vertex_shader() {
        add_varying("", "vec4 base");
        add_varying("", "vec3 in_view");
        std::string inputs(glsl::vertex_inputs);
        std::string statements(glsl::vertex_main);
        if (reads_only_picture()) {
            add_varying("", "vec4 picture_places");
            add_varying("flat ", "float next_share");
            inputs += "vec2 sprite_uv;\nvec4 cell_corners;\nvec3 cell_size_and_share;\n";
            statements += glsl::picture_places;
        } else {
            add_varying("", "vec2 sprite_uv");
            add_varying("flat ", "vec4 cell_corners");
            add_varying("flat ", "vec3 cell_size_and_share");
        }
        if (plan_.reads_smooth_normals) {
            add_varying("", "vec3 mesh_normal");
            statements += "    mesh_normal = mat3(view) * normal;\n";
        }
        // Only a ribbon has more than one particle in a triangle. Interpolating would round.
        const bool is_ribbon = kind_ == Batch::Kind::strip && system_.renderer == Look::ribbon;
        const std::string_view qualifier = is_ribbon ? "" : "flat ";
        if (plan_.reads_particles) {
            inputs += concat(
                "// From the batch's particle_data.\nlayout(location = ", int{particle_input},
                ") in vec4 particle; // its first four numbers\n");
            add_varying(qualifier, "vec2 age_and_life");
            add_varying("flat ", "vec2 id_and_time");
            statements += "    age_and_life = particle.xy;\n    id_and_time = particle.zw;\n";
        }
        for (const std::size_t attribute : shade_.attributes) {
            const std::size_t place = plan_.attributes.size();
            ShaderPlan::Attribute& added = plan_.attributes.emplace_back(ShaderPlan::Attribute{
                fixed_particle_floats, system_.attributes[attribute].initial.size()});
            for (const NamedAttribute& earlier : std::span(system_.attributes).first(attribute)) {
                added.first += earlier.initial.size();
            }
            inputs += concat("layout(location = ", first_attribute_input + place,
                             ") in vec4 own_attribute_", place, "; // ", added.size,
                             " from number ", added.first, " on\n");
            add_varying(qualifier, concat("vec4 attribute_", place));
            statements += concat("    attribute_", place, " = own_attribute_", place, ";\n");
        }
        plan_.vertex = concat(inputs, outputs_, statements, "}\n");
    }

    /// docs/materials.md lists these steps in this order.
    void write_fragment_shader() {
        const bool shifts = unit(flow) != nullptr || unit(motion_vectors) != nullptr;
        functions_ = concat(
            glsl::fragment_functions,
            shifts || plan_.refracts || unit(normal_map) != nullptr ? glsl::shift_functions : "",
            reads_only_picture() ? std::string(glsl::plain_sampling)
                                 : sampling_functions(material_, shade_.units, shifts));
        shift_coordinates();
        combine_textures();
        light();
        add_rim();
        hide_parts();
        if (!shade_.source.empty()) {
            functions_ += shade_.source;
            say("colour = shade(colour)");
        }
        if (const auto [from, to] = std::minmax(shading_.camera_fade.x, shading_.camera_fade.y);
            to > 0) {
            fade_by(concat("clamp((-in_view.z - ", number(from), ") / ",
                           number(maximum(to - from, 1e-6F)), ", 0.0, 1.0)"));
        }
        main_ += glsl::softening;
        refract();
        // What cannot blend away, or would hide what is drawn later, must be left out.
        if (has_fades_ && !unseen_colour(material_.blend)) {
            say("if (shown < 0.5) discard");
        } else if (material_.depth_write && (has_fades_ || !shade_.source.empty())) {
            say("if (colour.a <= 0.0) discard");
        }
        plan_.fragment +=
            concat(functions_, "\nvoid main() {\n", has_fades_ ? "    float shown = 1.0;\n" : "",
                   main_, glsl::fragment_end, "}\n");
    }

    void shift_coordinates() {
        say("vec2 uv = ", reads_only_picture() ? "picture_places.xy" : "sprite_uv");
        if (const TextureUnit* map = unit(flow)) {
            say("uv += signed_texel(", sampled(*map), ").xy * ", vector(map->strength));
        }
        if (const TextureUnit* map = unit(motion_vectors)) {
            for (const auto& [name, corner] :
                 {std::pair("motion", "xy"), std::pair("next_motion", "zw")}) {
                say(name, " = signed_texel(read_", number_of(material_, *map), "(cell_corners.",
                    corner, " + in_cell(uv, unit_", number_of(material_, *map),
                    ") * cell_size_and_share.xy)).xy * ", vector(map->strength));
            }
        }
    }

    void combine_textures() {
        const TextureUnit* table = unit(ramp);
        say("vec4 colour = combined(", table != nullptr || plan_.refracts ? "vec4(1.0)" : "base",
            ", sample_picture(uv), colour_op)");
        for (const TextureUnit& one : material_.units) {
            if (one.use == colour && one.texture.image) {
                say("colour = combined(colour, ", sampled(one), ", ",
                    static_cast<int>(one.colour_op), ")");
            }
        }
        if (plan_.refracts) {
            // Its textures give only its shape, whether by their alpha or by their brightness.
            say("colour = vec4(base.rgb", system_.premultiplied_alpha ? " / max(base.a, 1e-6)" : "",
                ", base.a * colour.a * peak(colour.rgb))");
        } else if (table != nullptr) {
            // From the middle of the first texel to the middle of the last.
            const auto width = static_cast<float>(table->texture.image->width);
            say("float grey = clamp(dot(colour.rgb, vec3(1.0 / 3.0)), 0.0, 1.0)");
            say("colour = textureLod(unit_", number_of(material_, *table), ", vec2((grey * ",
                number(width - 1), " + 0.5) / ", number(width),
                ", 0.5), 0.0) * vec4(1.0, 1.0, 1.0, colour.a) * base");
        }
    }

    void light() {
        if (plan_.reads_smooth_normals) {
            functions_ += concat(glsl::surface_functions, "\nmat3 axes;\nvec3 normal;\n");
            say("axes = surface_axes()");
            const TextureUnit* map = unit(normal_map);
            say("normal = unit_vector(axes * ",
                map != nullptr ? concat("signed_texel(", sampled(*map), ")")
                               : concat("rounded_normal(", number(shading_.roundness), ")"),
                ")");
        }
        const TextureUnit* positive = unit(six_way_positive);
        const TextureUnit* negative = unit(six_way_negative);
        if (positive != nullptr && negative != nullptr) {
            say("vec4 positive = ", sampled(*positive));
            say("vec3 negative = ", sampled(*negative), ".rgb");
            say("colour = faded(colour, positive.a)");
            say("float mean = dot(positive.rgb + negative, vec3(1.0 / 6.0))");
            if (shading_.lit) {
                functions_ += concat(glsl::six_way_response, glsl::lighting_function);
                say("six_way_positive = positive.rgb");
                say("six_way_negative = negative");
            }
            say("colour.rgb *= ", shading_.lit ? "ambient.rgb * mean + direct_light()" : "mean");
        } else if (shading_.lit) {
            functions_ += concat(
                "\nfloat response(vec3 to_light) {\n    float facing = dot(normal, to_light);\n"
                "    return max(facing, -facing * ",
                number(shading_.translucency), ");\n}\n", glsl::lighting_function);
            say("colour.rgb *= ambient.rgb + direct_light()");
        }
    }

    /// What multiplies a colour that is added, so that it shows only where the particle does.
    [[nodiscard]] std::string_view coverage() const {
        return material_.blend.source == BlendFactor::src_alpha ? "1.0" : "colour.a";
    }

    void add_rim() {
        if (has_rim(shading_)) {
            say("float rim = pow(max(1.0 - abs(dot(normal, to_eye())), 1e-9), ",
                number(shading_.rim_power), ")");
            say("colour.a = min(colour.a * (1.0 + ", number(shading_.rim_colour.a),
                " * rim), 1.0)");
            say("colour.rgb += ", vector(shading_.rim_colour), " * (rim * ", coverage(), ")");
        }
    }

    void fade_by(const std::string& amount) {
        has_fades_ = true;
        unseen_colour(material_.blend) ? say("colour = faded(colour, ", amount, ")")
                                       : say("shown *= ", amount);
    }

    void hide_parts() {
        if (const TextureUnit* map = unit(dissolve)) {
            functions_ += language::glsl_curve("dissolve_threshold",
                                               map->threshold.empty() ? Curve<float>{{0, 0}, {1, 1}}
                                                                      : map->threshold,
                                               Interpolation::linear);
            // Stretched, so that nothing is touched at a threshold of 0, and nothing is left at 1.
            const float softness = maximum(map->softness, 1e-4F);
            const float width = softness + map->edge_width;
            say("float threshold = dissolve_threshold(age_and_life.x / max(age_and_life.y, "
                "1e-18))");
            say("float above = ", sampled(*map), ".r + ", number(width), " - threshold * ",
                number(1 + width));
            if (map->edge_width > 0) {
                // With `scene_blend add`, it is black that is clear.
                const bool adds = material_.blend == Blend{BlendFactor::one, BlendFactor::one};
                say("float glow = clamp((", number(width), " - above) / ", number(map->edge_width),
                    ", 0.0, 1.0)");
                say("colour.rgb = mix(colour.rgb, ", vector(map->edge_colour), " * ", coverage(),
                    adds ? " * peak(sample_picture(uv).rgb)" : "", ", glow * ",
                    number(clamp(map->edge_colour.a, 0.0F, 1.0F)), ")");
            }
            fade_by(concat("clamp(above / ", number(softness), ", 0.0, 1.0)"));
        }
        for (const TextureUnit& one : material_.units) {
            if (one.use == mask && one.texture.image) {
                const std::string name = concat("mask_", number_of(material_, one));
                say("vec4 ", name, " = ", sampled(one, "sprite_uv"));
                fade_by(concat(name, ".r * ", name, ".a"));
            }
        }
    }

    /// The bend fades with alpha. Blending would show the scene twice, so that fades much later.
    void refract() {
        if (const TextureUnit* map = unit(haze)) {
            functions_ += glsl::haze_function;
            say("vec4 bend = ", sampled(*map));
            say("colour.a *= bend.a");
            say("colour.rgb *= scene_behind(signed_texel(bend).xy * ", vector(map->strength),
                " * colour.a)");
            say("colour.a = min(colour.a * 8.0, 1.0)");
        }
    }

    const Description& system_;
    const Shading& shading_;
    const Material& material_;
    Batch::Kind kind_;
    const ShadeCode& shade_;
    ShaderPlan plan_;
    std::size_t varying_count_ = 0;
    std::string outputs_;
    std::string functions_;
    std::string main_;
    bool has_fades_ = false;
};

} // namespace

const TextureUnit* unit_used_as(const Material& material, TextureUse use) {
    const auto found =
        std::find_if(material.units.rbegin(), material.units.rend(), [&](const TextureUnit& unit) {
            return unit.use == use && unit.texture.image;
        });
    return found != material.units.rend() ? &*found : nullptr;
}

ShaderPlan plain_shaders() {
    return ShaderWriter({}, {}, Batch::Kind::sprites, {}).run();
}

std::shared_ptr<const ShaderPlan> plan_shaders(const Description& system, const Material& material,
                                               Batch::Kind kind, const ShadeCode& shade) {
    const Shading& shading = system.shading;
    const bool is_plain = !shading.lit && !has_rim(shading) && shading.camera_fade == Vec2{0, 0} &&
                          shade.source.empty() && material.units.empty() &&
                          !moves_picture(material);
    return is_plain ? nullptr
                    : std::make_shared<const ShaderPlan>(
                          ShaderWriter(system, material, kind, shade).run());
}

} // namespace mote::detail
