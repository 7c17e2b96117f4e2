#include "runtime/shaders/draw_state.hpp"

#include "runtime/shaders/merged_shaders.hpp"

namespace mote::detail {

namespace {

/// An upper-left clip origin flips the picture too, but OpenGL corrects the winding for that.
bool mirrors_picture(const Matrix& projection) {
    return projection[0] * projection[5] < projection[1] * projection[4];
}

bool mirrors_world(const Matrix& view) {
    const auto axis = [&](std::size_t first) {
        return Vec3{view[first], view[first + 1], view[first + 2]};
    };
    return dot(cross(axis(0), axis(4)), axis(8)) < 0;
}

} // namespace

bool refracts(const Batch& batch) {
    return batch.shader_plan != nullptr && batch.shader_plan->refracts;
}

Blend alpha_blend_of(const Batch& batch) {
    using enum BlendFactor;
    // Added light and haze cover nothing, so they leave the target's alpha alone.
    return batch.material->blend.destination == one || refracts(batch)
               ? Blend{zero, one}
               : Blend{one, one_minus_src_alpha};
}

bool is_y_down(const Matrix& projection) {
    return is_orthographic(projection) && projection[5] < 0 && mirrors_picture(projection);
}

Facing facing_of(const Batch& batch, const Camera& camera, bool has_y_down) {
    const Billboard& billboard = batch.system->billboard;
    const bool is_sprite = batch.kind == Batch::Kind::sprites;
    const bool is_point = is_sprite && billboard.point_rendering;
    const bool is_upright = is_sprite && billboard.type == BillboardType::point;

    const bool mirrors = is_sprite && has_y_down;
    const SpriteMirror mirror = mirrors ? mirror_for_y_down(billboard) : SpriteMirror::none;
    // A sprite that is made from the view's own axes keeps its winding in a mirrored view.
    const bool faces_eye = billboard.accurate_facing && !is_orthographic(camera.projection);
    const bool has_view_axes = is_point || (is_upright && !faces_eye);
    const bool is_mirrored_in_view = ((mirrors_world(camera.view) && !has_view_axes) !=
                                      (mirror != SpriteMirror::none)) != batch.is_mirrored;
    return {mirrors && !batch.parts.empty() ? SpriteMirror::along_camera_y : mirror,
            is_mirrored_in_view != mirrors_picture(camera.projection)};
}

BatchValues batch_values_of(const Batch& batch, const ShaderPlan* plan, SpriteMirror mirror) {
    BatchValues values{
        {batch.first_cell, batch.last_cell}, has_z_axes(batch) ? 1 : 0, static_cast<int>(mirror)};
    for (std::size_t place = 0; plan != nullptr && place < plan->parameters.size(); ++place) {
        const Floats& value = batch.parameters[plan->parameters[place]];
        values.parameters[place] = {value[0], value[1], value[2], value[3]};
    }
    return values;
}

MergedValues merged_values_of(const Batch& batch, std::uint32_t own_pictures) {
    MergedValues values;
    auto row = values.parts.begin();
    for (const BatchPart& part : batch.parts) {
        row =
            std::ranges::copy(part_values(part, (own_pictures >> part.texture & 1U) != 0), row).out;
    }
    return values;
}

StandIn stand_in_for(const Material& material, std::size_t frame) {
    return frame >= material.frames.size()                   ? StandIn::white
           : material.blend.source == BlendFactor::src_alpha ? StandIn::soft_alpha
                                                             : StandIn::soft_colour;
}

Image picture_of(StandIn stand_in) {
    return stand_in == StandIn::white ? Image{1, 1, {255, 255, 255, 255}}
                                      : soft_sprite(stand_in == StandIn::soft_colour);
}

std::vector<MeshCorner> corners_to_draw(const Mesh& mesh, bool is_smooth) {
    const std::span<const Vec3> places = mesh.corners();
    const std::vector<Vec3> normals = is_smooth ? smooth_normals(mesh) : std::vector<Vec3>();
    std::vector<MeshCorner> corners;
    for (std::size_t index = 0; index < places.size(); ++index) {
        const Vec3* face = &places[index / 3 * 3];
        corners.push_back({places[index], mesh.uvs().empty() ? Vec2{0.5F, 0.5F} : mesh.uvs()[index],
                           is_smooth ? normals[index]
                                     : normalise(cross(normalise(face[1] - face[0]),
                                                       normalise(face[2] - face[0])))});
    }
    return corners;
}

} // namespace mote::detail
