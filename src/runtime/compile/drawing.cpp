#include "runtime/compile/drawing.hpp"

namespace mote::detail {

namespace {

Vec2 axis_lengths(const Billboard& billboard) {
    Vec2 axes{1, 1};
    if (billboard.type == BillboardType::oriented_common) {
        axes.y = length(billboard.common_direction);
    } else if (billboard.type == BillboardType::perpendicular_common) {
        const Vec3 across = cross(billboard.common_up_vector, billboard.common_direction);
        axes = {length(across), length(cross(billboard.common_direction, across))};
    }
    return axes;
}

float widest_key(const StripStyle& style, float without_keys) {
    return style.width_keys.empty()
               ? without_keys
               : std::ranges::max(style.width_keys.keys(), {}, &Key<float>::value).value;
}

void settle_reach(CompiledSystem& system) {
    const Description& description = system.description;
    if (description.renderer == Look::billboard) {
        const int origin = static_cast<int>(description.billboard.origin);
        system.centring = {to_float(1 - origin % 3), to_float(origin / 3 - 1)};
        system.reach =
            axis_lengths(description.billboard) * (1.0F + absolute(system.centring)) * 0.5F;
    } else if (description.renderer == Look::mesh) {
        system.reach = Vec2{1, 1} * description.mesh.radius();
    } else if (description.renderer == Look::ribbon) {
        system.reach = {0.5F * widest_key(description.ribbon, 1), 0};
    }
    if (const Trail& trail = description.trail; trail.time > 0) {
        system.reach.x =
            maximum(0.5F * trail.width * widest_key(trail.style, maximum(trail.end_width, 1.0F)),
                    system.reach.x);
    }
}

Material& kept_copy(const Material& material, CompiledSystem& system) {
    const auto copy = std::make_shared<Material>(material);
    system.states.push_back(copy);
    return *copy;
}

void settle_blend(std::reference_wrapper<const Material>& material, CompiledSystem& system) {
    const bool is_haze = unit_used_as(material, TextureUse::haze) != nullptr;
    if (!is_haze && !system.description.premultiplied_alpha) {
        return;
    }
    Material& drawn = kept_copy(material, system);
    drawn.blend = {is_haze ? BlendFactor::src_alpha : BlendFactor::one,
                   BlendFactor::one_minus_src_alpha};
    drawn.depth_write = drawn.depth_write && !is_haze;
    material = drawn;
}

} // namespace

void settle_drawing(CompiledSystem& system, const Limits& limits) {
    const Description& description = system.description;
    settle_reach(system);
    if (description.renderer == Look::mesh && description.material == Material{}) {
        system.material =
            kept_copy({.blend = {BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha},
                       .depth_write = true,
                       .frames = {}},
                      system);
    }
    settle_blend(system.material, system);
    settle_blend(system.trail_material, system);

    std::vector<Problem> problems;
    const ShadeCode shade = compile_shade(description, limits, problems);
    if (description.renderer != Look::none) {
        system.shaders = plan_shaders(description, system.material, system.batch_kind(), shade);
    }
    if (system.layout.trail != 0) {
        system.trail_shaders =
            plan_shaders(description, system.trail_material, Batch::Kind::strip, shade);
    }
}

void give_own_materials(CompiledSystem& system) {
    system.states.reserve(system.states.size() + 2);
    system.material = kept_copy(system.material, system);
    if (system.layout.trail != 0) {
        system.trail_material = kept_copy(system.trail_material, system);
    }
}

} // namespace mote::detail
