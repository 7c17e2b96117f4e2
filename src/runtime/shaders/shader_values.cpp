#include "runtime/shaders/shader_values.hpp"

namespace mote::detail {

namespace {

Vec4 unseen_colour(Blend blend) {
    return blend.source == BlendFactor::src_alpha ? Vec4{-1, -1, -1, 0}
           : blend.source == BlendFactor::dest_colour || blend.source == BlendFactor::zero
               ? Vec4{1, 1, 1, 0}
               : Vec4{0, 0, 0, 0};
}

/// Where a sprite's centre lies from its particle, in units of its `right` and `up`.
Vec2 centring_of(const Billboard& billboard) {
    const int origin =
        static_cast<int>(billboard.point_rendering ? BillboardOrigin::center : billboard.origin);
    return {to_float(1 - origin % 3), to_float(origin / 3 - 1)};
}

} // namespace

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
      unseen(unseen_colour(material.blend)) {}

} // namespace mote::detail
