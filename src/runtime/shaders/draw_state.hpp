// What a renderer sets up before it draws a batch, whatever its graphics interface.
#pragma once

#include "runtime/shaders/draw_layer.hpp"
#include "runtime/shaders/shader_plan.hpp"

namespace mote::detail {

bool refracts(const Batch& batch);

/// The blend of the target's alpha.
Blend alpha_blend_of(const Batch& batch);

inline bool is_orthographic(const Matrix& projection) {
    return projection[11] == 0;
}

/// Whether the projection is that of a 2D game whose Y runs down.
bool is_y_down(const Matrix& projection);

struct Facing {
    /// For a merged batch it says only whether to mirror, and each part says how.
    SpriteMirror mirror;
    /// How front faces wind on the screen.
    bool is_clockwise;
};

Facing facing_of(const Batch& batch, const Camera& camera, bool has_y_down);

/// `plan` is null for the plain and the merged shaders.
BatchValues batch_values_of(const Batch& batch, const ShaderPlan* plan, SpriteMirror mirror);
/// `own_pictures` has a bit for each of the batch's textures that nothing stands in for.
MergedValues merged_values_of(const Batch& batch, std::uint32_t own_pictures);

/// What is drawn for a frame that has no picture.
enum class StandIn : std::uint8_t { white, soft_alpha, soft_colour };
StandIn stand_in_for(const Material& material, std::size_t frame);
Image picture_of(StandIn stand_in);
/// The level goes by a sprite's thin side, and with fewer than 8 texels a streak has no taper.
inline constexpr int last_stand_in_mipmap = 4;

struct MeshCorner {
    Vec3 position;
    Vec2 uv;
    Vec3 normal;
};

std::vector<MeshCorner> corners_to_draw(const Mesh& mesh, bool is_smooth);

inline bool has_z_axes(const Batch& batch) {
    return batch.on_gpu != nullptr ? batch.on_gpu->has_z_axes : !batch.z_axes.empty();
}

} // namespace mote::detail
