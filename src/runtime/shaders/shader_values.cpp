#include "runtime/shaders/shader_values.hpp"

namespace mote::detail {

namespace {

/// One channel, over a target of 0.3 with an alpha of 0.9.
bool leaves_target_alone(Blend blend, float colour, float alpha) {
    // In the order of `BlendFactor`.
    const std::array factors{1.0F,       0.0F, 0.3F,  colour, 0.7F,
                             1 - colour, 0.9F, alpha, 0.1F,   1 - alpha};
    const auto factor = [&](BlendFactor one) { return factors[static_cast<std::size_t>(one)]; };
    return absolute(colour * factor(blend.source) + 0.3F * factor(blend.destination) - 0.3F) <
           1e-6F;
}

/// Where a sprite's centre lies from its particle, in units of its `right` and `up`.
Vec2 centring_of(const Billboard& billboard) {
    const int origin =
        static_cast<int>(billboard.point_rendering ? BillboardOrigin::center : billboard.origin);
    return {to_float(1 - origin % 3), to_float(origin / 3 - 1)};
}

} // namespace

std::optional<Vec4> unseen_colour(Blend blend) {
    for (const float alpha : {0.0F, 1.0F}) {
        if (leaves_target_alone(blend, 0, alpha) && leaves_target_alone(blend, 1, alpha)) {
            return Vec4{-1, -1, -1, alpha};
        }
        for (const float colour : {0.0F, 1.0F, 0.5F}) {
            if (leaves_target_alone(blend, colour, alpha)) {
                return Vec4{colour, colour, colour, alpha};
            }
        }
    }
    return std::nullopt;
}

SpriteMirror mirror_for_y_down(const Billboard& billboard) {
    const bool is_upright = billboard.type == BillboardType::point;
    const bool is_oriented = billboard.type == BillboardType::oriented_common ||
                             billboard.type == BillboardType::oriented_self;
    // The top of a stretched or oriented sprite must keep pointing along its axis.
    return billboard.point_rendering || (is_upright && billboard.stretch == 0)
               ? SpriteMirror::along_camera_y
           : is_upright || is_oriented ? SpriteMirror::along_own_x
                                       : SpriteMirror::none;
}

bool has_picture(const Material& material, std::size_t frame) {
    return frame < material.frames.size() &&
           (material.frames[frame].image || !material.frames[frame].path.empty());
}

SystemValues::SystemValues(const Description& system, const Material& material,
                           Batch::Kind its_kind, bool has_picture)
    : kind(static_cast<int>(its_kind)), is_stand_in(has_picture || material.frames.empty() ? 0 : 1),
      colour_op(static_cast<int>(has_picture ? material.colour_op : ColourOp::modulate)),
      alpha_test(static_cast<int>(material.alpha_test)),
      alpha_reference(to_float(material.alpha_reference)), soft_distance(system.soft_distance),
      sheet(is_stand_in != 0
                ? Vector2<int>{1, 1}
                : Vector2<int>{system.billboard.sheet_columns, system.billboard.sheet_rows}),
      has_border{has_picture && material.address_u == AddressMode::border ? 1 : 0,
                 has_picture && material.address_v == AddressMode::border ? 1 : 0},
      centring(centring_of(system.billboard)),
      light_and_shading{mesh_light.x, mesh_light.y, mesh_light.z,
                        system.shading.lit ? 0 : system.mesh_shading},
      unseen(unseen_colour(material.blend).value_or(Vec4{0, 0, 0, 0})) {}

} // namespace mote::detail
