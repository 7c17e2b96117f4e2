/* Draw lists, which say what a renderer has to draw.
 *
 * Pointers that a draw list returns are valid until it is rebuilt or its world changes. */
#ifndef MOTE_C_DRAWING_H
#define MOTE_C_DRAWING_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A quad whose corners are centre ± right ± up. */
typedef struct mote_sprite {
    float centre[3];
    float texture_rotation;
    float right[3];
    float cell;
    float up[3];
    uint32_t id;
    float colour[4];
} mote_sprite;

typedef struct mote_vertex {
    float position[3];
    float uv[2];
    float colour[4];
} mote_vertex;

typedef enum mote_batch_kind { MOTE_SPRITES, MOTE_MESHES, MOTE_STRIP } mote_batch_kind;

typedef enum mote_blend_factor {
    MOTE_ONE,
    MOTE_ZERO,
    MOTE_DEST_COLOUR,
    MOTE_SRC_COLOUR,
    MOTE_ONE_MINUS_DEST_COLOUR,
    MOTE_ONE_MINUS_SRC_COLOUR,
    MOTE_DEST_ALPHA,
    MOTE_SRC_ALPHA,
    MOTE_ONE_MINUS_DEST_ALPHA,
    MOTE_ONE_MINUS_SRC_ALPHA
} mote_blend_factor;

typedef enum mote_comparison {
    MOTE_COMPARE_ALWAYS_FAIL,
    MOTE_COMPARE_ALWAYS_PASS,
    MOTE_COMPARE_LESS,
    MOTE_COMPARE_LESS_EQUAL,
    MOTE_COMPARE_EQUAL,
    MOTE_COMPARE_NOT_EQUAL,
    MOTE_COMPARE_GREATER_EQUAL,
    MOTE_COMPARE_GREATER
} mote_comparison;

/* Which faces are not drawn, by the order of their corners on screen. */
typedef enum mote_culling {
    MOTE_CULL_NONE,
    MOTE_CULL_CLOCKWISE,
    MOTE_CULL_ANTICLOCKWISE
} mote_culling;

typedef enum mote_address_mode {
    MOTE_ADDRESS_WRAP,
    MOTE_ADDRESS_CLAMP,
    MOTE_ADDRESS_MIRROR,
    MOTE_ADDRESS_BORDER
} mote_address_mode;

/* How the texture's colour is combined with the particle's. */
typedef enum mote_colour_op {
    MOTE_COLOUR_MODULATE,
    MOTE_COLOUR_ADD,
    MOTE_COLOUR_REPLACE,
    MOTE_COLOUR_ALPHA_BLEND
} mote_colour_op;

/* Which way the world's Y axis points in a 2D picture. */
typedef enum mote_y_axis { MOTE_Y_UP, MOTE_Y_DOWN } mote_y_axis;

typedef struct mote_batch {
    /* A mote_batch_kind. */
    int kind;
    /* Each of these two is a mote_blend_factor. */
    int blend_source;
    int blend_destination;
    int depth_check;
    int depth_write;
    /* A mote_comparison. */
    int depth_function;
    /* A mote_culling. */
    int culling;
    /* A mote_comparison. */
    int alpha_test;
    /* Each of these two is a mote_address_mode. */
    int address_u;
    int address_v;
    /* A mote_colour_op. */
    int colour_op;
    int alpha_reference;
    int filtered;
    int sheet_rows;
    int sheet_columns;
    /* The range of the flipbook's cells. If a sprite's cell has a fractional part, blend in that
     * much of the next cell. The cell after last_cell is first_cell. */
    int first_cell;
    int last_cell;
    float soft_distance;
    /* The batch's sprites, or one sprite for each copy of its mesh. A strip has none. */
    const mote_sprite* sprites;
    size_t sprite_count;
    /* The numbers of vertices and indices that mote_draw_list_triangles writes. */
    size_t vertex_count;
    size_t index_count;
    const char* system;
    const char* material;
    /* If this is null, draw in plain colour. If it is empty, draw a soft round sprite. */
    const char* texture_path;
    /* The pixels, in rows from the top, with four bytes for each. This is null if the picture was
     * not decoded. */
    const uint8_t* texture_rgba;
    size_t texture_width;
    size_t texture_height;
    /* The mesh has three corners for each triangle, and three floats for each corner. A sprite's
     * `right` and `up` are the X and Y axes of that copy of the mesh. `mesh_uvs` has two floats for
     * each corner, or is null. */
    const float* mesh_corners;
    const float* mesh_uvs;
    size_t mesh_corner_count;
    float mesh_shading;
    /* Whether the particles' colours and the texture's colours are premultiplied by their alpha. */
    int is_premultiplied;
} mote_batch;

/* Further data for a renderer that positions a batch's sprites or meshes itself. Set `size` before
 * you ask for it. Later releases may add fields, but will write only `size` bytes. */
typedef struct mote_batch_details {
    size_t size;
    /* Whether the batch is mirrored, so that its front faces wind clockwise.
     * mote_draw_list_triangles corrects the winding for you. */
    int is_mirrored;
    /* For meshes that have a MeshScaler, or whose transform has a mirrored or non-uniform scale,
     * this gives each copy's Z axis as three floats. Otherwise it is null, and the Z axis is
     * perpendicular to `right` and `up`, and as long as `right`. */
    const float* z_axes;
    /* The instance that it is of. It is 0 if the batch joins several. */
    mote_instance instance;
    /* Four floats for each of the system's parameters, in order. There are none if the batch joins
     * several instances, unless `shade` reads some: then those instances agree on them. */
    const float* parameters;
    size_t parameter_count;
    /* `particle_floats` floats for each sprite, or for each vertex of a strip: the particle's age,
     * its lifetime, its id, its instance's time, and then its attributes in order. It is null
     * unless the shaders read it or the list is MOTE_LIST_DETAILED. */
    const float* particle_data;
    size_t particle_floats;
    /* How many textures mote_draw_list_texture_unit describes. */
    size_t texture_unit_count;
    /* These are the system's attributes of the same names. */
    int lit;
    float lit_roundness;
    float lit_translucency;
    float rim_colour[4];
    float rim_power;
    float camera_fade[2];
    /* Whether the system has a `shade` block, which only its own shaders can follow. */
    int has_shade;
    /* These are 0 and null unless the batch is merged. Then each sprite, or each vertex of a strip,
     * has the index of its part, and the batch itself gives only the blend, the depth test and the
     * culling. */
    size_t part_count;
    const uint8_t* part_indices;
} mote_batch_details;

/* One of the systems that a merged batch draws. Set `size` before you ask for it, as for
 * mote_batch_details. */
typedef struct mote_batch_part {
    size_t size;
    /* Its settings and its picture, as a batch that has nothing to draw. */
    mote_batch settings;
    /* Which of the batch's textures it uses, counted from 0. Parts that use the same one have the
     * same picture, filtering and address modes. */
    size_t texture;
    /* What the batch's shaders need in their array `parts` for this part. */
    float shader_values[16];
} mote_batch_part;

typedef enum mote_texture_use {
    MOTE_USE_COLOUR,
    MOTE_USE_MASK,
    MOTE_USE_DISSOLVE,
    MOTE_USE_RAMP,
    MOTE_USE_FLOW,
    MOTE_USE_MOTION_VECTORS,
    MOTE_USE_HAZE,
    MOTE_USE_NORMAL_MAP,
    MOTE_USE_SIX_WAY_POSITIVE,
    MOTE_USE_SIX_WAY_NEGATIVE,
    MOTE_USE_DATA
} mote_texture_use;

typedef enum mote_wave_target {
    MOTE_WAVE_SCROLL_X,
    MOTE_WAVE_SCROLL_Y,
    MOTE_WAVE_ROTATE,
    MOTE_WAVE_SCALE_X,
    MOTE_WAVE_SCALE_Y
} mote_wave_target;

typedef enum mote_wave_form {
    MOTE_WAVE_NONE,
    MOTE_WAVE_SINE,
    MOTE_WAVE_TRIANGLE,
    MOTE_WAVE_SQUARE,
    MOTE_WAVE_SAWTOOTH,
    MOTE_WAVE_INVERSE_SAWTOOTH
} mote_wave_form;

/* A material's `wave_xform`. */
typedef struct mote_texture_wave {
    /* A mote_wave_form. */
    int form;
    float base;
    float frequency;
    float phase;
    float amplitude;
} mote_texture_wave;

/* One `texture_unit` of a batch's material. The page on materials says what each word does. Set
 * `size` before you ask for it, as for mote_batch_details. */
typedef struct mote_texture_unit {
    size_t size;
    /* The pixels are as in mote_batch. Leave out a unit after the first that has none. */
    const char* path;
    const uint8_t* rgba;
    size_t width;
    size_t height;
    /* A mote_texture_use. */
    int use_as;
    /* Its binding in the batch's shaders. */
    int binding;
    int flipbook;
    int address_u;
    int address_v;
    int filtered;
    int colour_op;
    float scale[2];
    float scroll[2];
    float scroll_anim[2];
    float rotate;
    float rotate_anim;
    /* One for each mote_wave_target. */
    mote_texture_wave waves[5];
    float strength[2];
    float softness;
    float edge_width;
    float edge_colour[4];
    /* Two floats for each `dissolve_key`. */
    const float* dissolve_keys;
    size_t dissolve_key_count;
} mote_texture_unit;

/* At distance d its light is colour * (1 - (d / range)^2)^2. */
typedef struct mote_point_light {
    float position[3];
    float range;
    float colour[3];
} mote_point_light;

typedef enum mote_list_flag {
    /* Makes every batch of one instance, and gives it particle data. */
    MOTE_LIST_DETAILED = 1,
    /* Gives far fewer batches for the same picture, by merging some; see mote_batch_part. Such a
     * list is right only for the camera that it was built with. A detailed list is not merged. */
    MOTE_LIST_MERGED = 2,
    /* Sorts blended sprites from far to near across all systems and instances. */
    MOTE_LIST_SORTED_ACROSS_INSTANCES = 4
} mote_list_flag;

MOTE_API mote_status mote_camera_look_at(const float eye[3], const float target[3],
                                         float field_of_view, float aspect, mote_camera* camera);
/* Makes a camera for a 2D game. `y_axis` is a mote_y_axis. */
MOTE_API mote_status mote_camera_orthographic(const float centre[2], const float size[2],
                                              int y_axis, mote_camera* camera);
MOTE_API mote_status mote_draw_list_create(mote_draw_list** list);
MOTE_API void mote_draw_list_destroy(mote_draw_list* list);
/* `flags` is a sum of mote_list_flag values. This empties the list. */
MOTE_API mote_status mote_draw_list_set_flags(mote_draw_list* list, unsigned flags);
MOTE_API mote_status mote_draw_list_build(mote_draw_list* list, const mote_world* world,
                                          const mote_camera* camera);
/* Gets the batches, in the order in which to draw them. */
MOTE_API mote_status mote_draw_list_batches(const mote_draw_list* list, const mote_batch** batches,
                                            size_t* count);
MOTE_API mote_status mote_draw_list_batch_details(const mote_draw_list* list, size_t batch,
                                                  mote_batch_details* details);
MOTE_API mote_status mote_draw_list_batch_part(const mote_draw_list* list, size_t batch,
                                               size_t part, mote_batch_part* result);
/* Units count from 0, as they do in `shade`. */
MOTE_API mote_status mote_draw_list_texture_unit(const mote_draw_list* list, size_t batch,
                                                 size_t unit, mote_texture_unit* result);
/* Gets the batch's shaders in Vulkan's GLSL. The texts last until the next such call on the list.
 */
MOTE_API mote_status mote_draw_list_shaders(mote_draw_list* list, size_t batch, const char** vertex,
                                            const char** fragment);
/* Writes three floats for each of the batch's mesh_corner_count corners: the smooth normals that
 * lit and rim-lit meshes are drawn with. `room` counts corners. */
MOTE_API mote_status mote_draw_list_mesh_normals(const mote_draw_list* list, size_t batch,
                                                 float* normals, size_t room);
/* Gets the particles that are lights and can reach into the view, the most important first. */
MOTE_API mote_status mote_draw_list_lights(const mote_draw_list* list,
                                           const mote_point_light** lights, size_t* count);
/* Writes a batch as plain triangles. The arrays must have room for the batch's vertex_count and
 * index_count. Returns MOTE_STALE_HANDLE if the world has changed since the list was built. */
MOTE_API mote_status mote_draw_list_triangles(const mote_draw_list* list, size_t batch,
                                              mote_vertex* vertices, size_t vertex_room,
                                              uint32_t* indices, size_t index_room);

#ifdef __cplusplus
}
#endif

#endif
