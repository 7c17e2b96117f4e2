// The values that the shaders read. `for_each` calls `visit(name, value, comment)` for each, and
// both their declarations and their uploads are made from it.
#pragma once

#include "runtime/description/shade_code.hpp"

#include <mote/runtime/draw_list.hpp>

namespace mote::detail {

/// Towards the light that `mesh_shading` goes by; of unit length.
inline constexpr Vec3 mesh_light{0.36F, 0.8F, 0.48F};

/// The colour that blends to no change. It is below 0 in the channels that may have any value. It
/// is empty for a blend that changes the target whatever the colour is.
std::optional<Vec4> unseen_colour(Blend blend);

/// How sprites are mirrored in a world whose Y runs down, so that their textures stay upright.
enum class SpriteMirror : std::uint8_t { none, along_camera_y, along_own_x };
SpriteMirror mirror_for_y_down(const Billboard& billboard);

/// Whether the frame has a picture, or a file that a host can load it from.
bool has_picture(const Material& material, std::size_t frame);

struct FrameValues {
    Matrix view{};
    Matrix projection{};
    Vec4 depth_convention{};
    Vec4 ambient{};
    Vec4 light_direction{};
    Vec4 light_colour{};
    std::array<Vec4, Lighting::most_points> point_places{};
    std::array<Vec4, Lighting::most_points> point_colours{};
    int point_count = 0;
    int writes_linear = 0;

    void for_each(const auto& visit) const {
        visit("view", view, "");
        visit("projection", projection, "");
        visit("depth_convention", depth_convention,
              "device Z = depth * x + y; z: depth at the far plane; w: 1, or -1 for reversed Z");
        visit("ambient", ambient, "");
        visit("light_direction", light_direction, "the way it travels in the world, of length 1");
        visit("light_colour", light_colour, "");
        visit("point_places", point_places, "position in the world, and range");
        visit("point_colours", point_colours, "");
        visit("point_count", point_count, "");
        visit("writes_linear", writes_linear, "1 if the target encodes what is written as sRGB");
    }
};

struct BatchValues {
    Vector2<int> cell_loop{};
    int has_z_axis = 0;
    int mirror = 0;
    std::array<Vec4, most_shaded_parameters> parameters{};

    void for_each(const auto& visit) const {
        visit("cell_loop", cell_loop, "the batch's first_cell and last_cell");
        visit("has_z_axis", has_z_axis, "1 if the batch has z_axes");
        visit(
            "mirror", mirror,
            "0, or in a world whose Y runs down, 1 to flip sprites vertically and 2 horizontally");
        visit("parameters", parameters, "those that the code reads");
    }
};

inline constexpr std::size_t part_rows = 4;

struct MergedValues {
    std::array<Vec4, part_rows * BatchPart::most> parts{};
    int has_scene_depth = 0;
    int clamps_colour = 0;

    void for_each(const auto& visit) const {
        visit("parts", parts, "the shader_values of each of the batch's parts");
        visit("has_scene_depth", has_scene_depth, "0 turns soft particles off");
        visit("clamps_colour", clamps_colour, "1 if the target holds only values from 0 to 1");
    }
};

/// These are the same for every batch of one material, so a written shader has them as constants.
struct SystemValues {
    /// `has_picture`: the material's frame has an image, so nothing stands in for it.
    SystemValues(const Description& system, const Material& material, Batch::Kind kind,
                 bool has_picture);

    int kind;
    int is_stand_in;
    int colour_op;
    int alpha_test;
    float alpha_reference;
    float soft_distance;
    Vector2<int> sheet;
    Vector2<int> has_border;
    Vec2 centring;
    Vec4 light_and_shading;
    Vec4 unseen;

    void for_each(const auto& visit) const {
        visit("kind", kind, "sprites, meshes or a strip");
        visit("is_stand_in", is_stand_in, "");
        visit("colour_op", colour_op, "");
        visit("alpha_test", alpha_test, "");
        visit("alpha_reference", alpha_reference, "");
        visit("soft_distance", soft_distance, "");
        visit("sheet", sheet, "columns and rows");
        visit("has_border", has_border, "");
        visit("centring", centring, "");
        visit("light_and_shading", light_and_shading, "");
        visit("unseen", unseen,
              "what blends to no change; below 0 in a channel that need not move");
    }
};

} // namespace mote::detail
