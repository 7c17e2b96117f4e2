/* Mote's C interface, in C99. Link mote::c, or `pkg-config --libs mote-c`.
 *
 * Each function does what its C++ namesake does. Those that can fail return a mote_status; except
 * for MOTE_SCRIPT_ERROR, a failure changes nothing and leaves the outputs alone. No exception
 * leaves any of them. Strings are UTF-8 and end with a zero. Space is right-handed with Y up, time
 * is in seconds, and angles are in degrees.
 *
 * An options struct starts with its own size, so that later releases can add to it, and zero is
 * each field's default: `mote_world_options options = {sizeof options};`. A null one is all
 * defaults. Every other struct stays as it is for good. */
#ifndef MOTE_H
#define MOTE_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(MOTE_C_EXPORTS)
#define MOTE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MOTE_API __attribute__((visibility("default")))
#else
#define MOTE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum mote_status {
    MOTE_OK = 0,
    MOTE_NULL_POINTER = 1,
    /* The instance is gone, or never was. */
    MOTE_STALE_HANDLE = 2,
    /* NaN, out of range, or an options struct with a wrong size. */
    MOTE_BAD_ARGUMENT = 3,
    /* No such system, parameter or emitter. */
    MOTE_NOT_FOUND = 4,
    /* The diagnostics say what; other systems of the script still loaded. */
    MOTE_SCRIPT_ERROR = 5,
    MOTE_OUT_OF_MEMORY = 6,
    /* A file or job hook threw. The other hooks must not. */
    MOTE_EXCEPTION = 7
} mote_status;

/* Both are static strings. */
MOTE_API const char* mote_status_text(mote_status status);
MOTE_API const char* mote_version(void);

/* Each is made by its _create and ended by its _destroy, which accepts null. */
typedef struct mote_library mote_library;
typedef struct mote_world mote_world;
typedef struct mote_draw_list mote_draw_list;
typedef struct mote_snapshot mote_snapshot;

/* A handle to a playing effect; 0 is none. */
typedef uint64_t mote_instance;

/* ---- Hooks. Each struct is copied; its `user` is passed back, and must outlive its owner. ---- */

/* Both or neither. Memory is aligned to 64 bytes, and null means that there is none. */
typedef struct mote_allocator {
    void* user;
    void* (*allocate)(void* user, size_t bytes);
    void (*deallocate)(void* user, void* memory, size_t bytes);
} mote_allocator;

typedef struct mote_jobs {
    void* user;
    /* How many jobs can usefully run at once. */
    size_t concurrency;
    /* Calls job(context, i) for each i below count, on any threads, and returns when all have. */
    void (*run)(void* user, size_t count, void (*job)(void* context, size_t index), void* context);
} mote_jobs;

/* Hands Mote some bytes, which it copies. */
typedef void (*mote_sink)(void* context, const char* bytes, size_t size);

/* Both or neither. */
typedef struct mote_files {
    void* user;
    /* Gives `sink` the file, in as many pieces as you like. Returns 0 if it cannot be read. */
    int (*read)(void* user, const char* path, mote_sink sink, void* context);
    /* Gives `sink` the path of each file in the folder and its subfolders, one in each call. */
    void (*list)(void* user, const char* folder, mote_sink sink, void* context);
} mote_files;

typedef struct mote_ray {
    float from[3];
    float to[3];
    float radius;
} mote_ray;

typedef struct mote_ray_hit {
    /* Outside 0 to 1, as it starts, is a miss. */
    float fraction;
    float normal[3];
} mote_ray_hit;

typedef struct mote_ray_caster {
    void* user;
    /* With jobs it is called from several threads at once. */
    void (*cast)(void* user, const mote_ray* rays, mote_ray_hit* hits, size_t count);
} mote_ray_caster;

/* ---- Loading. What a library hands out is valid until it next loads or reloads. ---- */

typedef struct mote_library_options {
    size_t size;
    /* Folders to search besides each script's own. */
    const char* const* media;
    size_t media_count;
    /* By default the disk. */
    mote_files files;
} mote_library_options;

typedef struct mote_diagnostic {
    int is_error;
    uint32_t line;
    uint32_t column;
    const char* file;
    const char* message;
    /* All of it as `mote check` prints it. */
    const char* text;
} mote_diagnostic;

MOTE_API mote_status mote_library_create(const mote_library_options* options,
                                         mote_library** library);
MOTE_API void mote_library_destroy(mote_library* library);
MOTE_API mote_status mote_library_load(mote_library* library, const char* path);
/* `path` names it in diagnostics and gives it a folder. */
MOTE_API mote_status mote_library_load_text(mote_library* library, const char* text, size_t size,
                                            const char* path);
/* Reads again if a file has changed, and moves the worlds' instances to the new effects.
 * `has_changed` may be null. On an error the last good effects stay. */
MOTE_API mote_status mote_library_reload(mote_library* library, mote_world* const* worlds,
                                         size_t world_count, int* has_changed);
MOTE_API mote_status mote_library_systems(const mote_library* library, const char* const** names,
                                          size_t* count);
/* The name of one of the systems that an effect plays, by the number in a mote_event. */
MOTE_API mote_status mote_library_system_name(const mote_library* library, const char* effect,
                                              uint32_t system, const char** name);
MOTE_API mote_status mote_library_diagnostics(const mote_library* library,
                                              const mote_diagnostic** diagnostics, size_t* count);
/* A stable name for the kind of one of those diagnostics, such as "unknown-attribute". */
MOTE_API mote_status mote_library_diagnostic_code(const mote_library* library, size_t diagnostic,
                                                  const char** code);

/* ---- Playing. A world may outlive the libraries that its effects came from. ---- */

typedef struct mote_world_options {
    size_t size;
    /* 0 is 1. */
    uint32_t seed;
    mote_allocator allocator;
    mote_jobs jobs;
    mote_ray_caster rays;
} mote_world_options;

/* A rotation (x, y, z, w) or a scale that is all zero is none. */
typedef struct mote_transform {
    float position[3];
    float rotation[4];
    float scale[3];
} mote_transform;

/* Column after column, as in OpenGL. */
typedef struct mote_camera {
    float view[16];
    float projection[16];
    /* In pixels. */
    float viewport_height;
} mote_camera;

typedef struct mote_spawn_options {
    size_t size;
    /* 0 takes one from the world. */
    uint32_t seed;
    int priority;
    int free_when_finished;
    int report_deaths;
    int report_collisions;
    /* Emission falls to nothing between these distances from the nearest viewer. */
    float fade_distance[2];
    /* Seconds out of sight until it sleeps; 0 leaves that to the effect, and below 0 is never. */
    float sleep_after;
} mote_spawn_options;

typedef struct mote_burst_options {
    size_t size;
    /* The emitter's name; null is the first. */
    const char* emitter;
    /* Three floats, in the world; null is the instance's place. */
    const float* position;
    /* With a position: where the emitter's +Y points. */
    float normal[3];
    /* Added to the newborns' own. */
    float velocity[3];
} mote_burst_options;

typedef enum mote_shape { MOTE_PLANE, MOTE_SPHERE, MOTE_BOX, MOTE_CAPSULE } mote_shape;

/* Where it will be when the next update ends, and how it gets there. */
typedef struct mote_obstacle {
    /* A mote_shape. */
    int shape;
    float position[3];
    float rotation[4];
    float radius;
    float size[3];
    float velocity[3];
    float spin[3];
} mote_obstacle;

typedef struct mote_event {
    mote_instance instance;
    uint32_t system;
    uint32_t id;
    double time;
    float position[3];
    float normal[3];
    float velocity[3];
} mote_event;

typedef struct mote_instance_info {
    uint64_t live;
    uint64_t emitted;
    uint64_t dropped;
    double time;
    /* With no particles the least corner is beyond the greatest. */
    float bounds_min[3];
    float bounds_max[3];
    int is_finished;
} mote_instance_info;

typedef struct mote_world_stats {
    uint64_t live;
    uint64_t emitted;
    uint64_t died;
    uint64_t dropped;
    uint64_t instances;
    uint64_t active_instances;
    uint64_t allocated_bytes;
    uint64_t failed_allocations;
    uint64_t lost_events;
    double skipped_time;
    double update_time;
} mote_world_stats;

MOTE_API mote_status mote_world_create(const mote_world_options* options, mote_world** world);
MOTE_API void mote_world_destroy(mote_world* world);
MOTE_API mote_status mote_world_update(mote_world* world, double dt);
/* UINT64_MAX is no budget. */
MOTE_API mote_status mote_world_set_budget(mote_world* world, uint64_t particles);
MOTE_API mote_status mote_world_set_viewers(mote_world* world, const mote_camera* cameras,
                                            size_t count);
MOTE_API mote_status mote_world_set_obstacles(mote_world* world, const mote_obstacle* obstacles,
                                              size_t count);
MOTE_API mote_status mote_world_shift_origin(mote_world* world, const float new_origin[3]);
MOTE_API mote_status mote_world_get_stats(const mote_world* world, mote_world_stats* stats);
/* Of the last update; valid until the world next changes. */
MOTE_API mote_status mote_world_deaths(mote_world* world, const mote_event** events, size_t* count);
MOTE_API mote_status mote_world_collisions(mote_world* world, const mote_event** events,
                                           size_t* count);

/* A null `at` is the origin. */
MOTE_API mote_status mote_spawn(mote_world* world, const mote_library* library, const char* system,
                                const mote_transform* at, const mote_spawn_options* options,
                                mote_instance* instance);
MOTE_API mote_status mote_destroy(mote_world* world, mote_instance instance);
MOTE_API mote_status mote_move(mote_world* world, mote_instance instance, const mote_transform* to);
MOTE_API mote_status mote_teleport(mote_world* world, mote_instance instance,
                                   const mote_transform* to);
MOTE_API mote_status mote_stop(mote_world* world, mote_instance instance);
MOTE_API mote_status mote_restart(mote_world* world, mote_instance instance);
MOTE_API mote_status mote_seek(mote_world* world, mote_instance instance, double time, double step);
MOTE_API mote_status mote_prewarm(mote_world* world, mote_instance instance, double seconds,
                                  double step);
MOTE_API mote_status mote_burst(mote_world* world, mote_instance instance, uint32_t count,
                                const mote_burst_options* options);
MOTE_API mote_status mote_set_parameter(mote_world* world, mote_instance instance, const char* name,
                                        float value);
MOTE_API mote_status mote_get_parameter(const mote_world* world, mote_instance instance,
                                        const char* name, float* value);
MOTE_API mote_status mote_set_tint(mote_world* world, mote_instance instance, const float rgba[4]);
MOTE_API mote_status mote_set_scale(mote_world* world, mote_instance instance, float scale);
MOTE_API mote_status mote_set_time_scale(mote_world* world, mote_instance instance, float scale);
MOTE_API mote_status mote_set_paused(mote_world* world, mote_instance instance, int paused);
MOTE_API mote_status mote_get_info(const mote_world* world, mote_instance instance,
                                   mote_instance_info* info);

MOTE_API mote_status mote_snapshot_create(mote_snapshot** snapshot);
MOTE_API void mote_snapshot_destroy(mote_snapshot* snapshot);
MOTE_API mote_status mote_world_save(const mote_world* world, mote_snapshot* snapshot);
MOTE_API mote_status mote_world_restore(mote_world* world, const mote_snapshot* snapshot);

/* ---- Drawing. What a list hands out is valid until it is rebuilt or its world changes. ---- */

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

typedef struct mote_batch {
    /* A mote_batch_kind. */
    int kind;
    /* Each a mote_blend_factor. */
    int blend_source;
    int blend_destination;
    int depth_check;
    int depth_write;
    /* These count from 0 through the C++ enumerations of <mote/runtime/material.hpp>. */
    int depth_function;
    int culling;
    int alpha_test;
    int address_u;
    int address_v;
    int colour_op;
    int alpha_reference;
    int filtered;
    int sheet_rows;
    int sheet_columns;
    /* A fraction of a cell blends in the next, and after the last that is the first. */
    int first_cell;
    int last_cell;
    float soft_distance;
    /* Its sprites or meshes; for a strip, none. */
    const mote_sprite* sprites;
    size_t sprite_count;
    /* What mote_draw_list_triangles writes. */
    size_t vertex_count;
    size_t index_count;
    const char* system;
    const char* material;
    /* Null for plain colour, and empty for a soft round sprite. */
    const char* texture_path;
    /* Rows from the top, four bytes a pixel; null if the picture was not decoded. */
    const uint8_t* texture_rgba;
    size_t texture_width;
    size_t texture_height;
    /* For meshes: three floats for each corner, and three corners for each triangle. A sprite's
     * `right` and `up` are what X and Y become. The UVs are two floats each, or null. */
    const float* mesh_corners;
    const float* mesh_uvs;
    size_t mesh_corner_count;
    float mesh_shading;
    /* Whether the colours, and the texture's, are multiplied by their alpha. */
    int is_premultiplied;
} mote_batch;

/* What else a renderer needs that places a batch's sprites or meshes itself. Set `size` before
 * asking; later releases may add fields, and fill only as many bytes as that says. */
typedef struct mote_batch_details {
    size_t size;
    /* The batch is a mirror image, so the fronts of its faces wind clockwise.
     * mote_draw_list_triangles undoes that. */
    int is_mirrored;
    /* For meshes under a mirrored or uneven node scale: three floats for each, which are what its
     * Z axis becomes. Otherwise null, and Z is across `right` and `up`, and as long as `right`. */
    const float* z_axes;
} mote_batch_details;

MOTE_API mote_status mote_camera_look_at(const float eye[3], const float target[3],
                                         float field_of_view, float aspect, mote_camera* camera);
MOTE_API mote_status mote_draw_list_create(mote_draw_list** list);
MOTE_API void mote_draw_list_destroy(mote_draw_list* list);
MOTE_API mote_status mote_draw_list_build(mote_draw_list* list, const mote_world* world,
                                          const mote_camera* camera);
/* In the order to draw them. */
MOTE_API mote_status mote_draw_list_batches(const mote_draw_list* list, const mote_batch** batches,
                                            size_t* count);
MOTE_API mote_status mote_draw_list_batch_details(const mote_draw_list* list, size_t batch,
                                                  mote_batch_details* details);
/* A batch as plain triangles. There must be room for its vertex_count and index_count. After its
 * world has changed, this is MOTE_STALE_HANDLE. */
MOTE_API mote_status mote_draw_list_triangles(const mote_draw_list* list, size_t batch,
                                              mote_vertex* vertices, size_t vertex_room,
                                              uint32_t* indices, size_t index_room);

#ifdef __cplusplus
}
#endif

#endif
