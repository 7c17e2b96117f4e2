/* Mote's C interface, in C99. Link mote::c, or use `pkg-config --libs mote-c`.
 *
 * Each function does the same as the C++ function of that name, whose header has the details. A
 * function that can fail returns a mote_status. Unless that is MOTE_SCRIPT_ERROR, a failure changes
 * nothing and does not write to the outputs. No function lets a C++ exception escape. Strings are
 * UTF-8 and null-terminated. Coordinates are right-handed with Y up, times are in seconds, and
 * angles are in degrees.
 *
 * The first field of an options struct is its own size, so that later releases can add fields. Zero
 * selects the default of any other field: `mote_world_options options = {sizeof options};`. A null
 * pointer to options selects all the defaults. Structs with no such size never change. */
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
    /* The instance has been destroyed, or never existed. */
    MOTE_STALE_HANDLE = 2,
    /* A number is NaN or out of range, or an options struct has the wrong size. */
    MOTE_BAD_ARGUMENT = 3,
    /* There is no system, parameter, attribute, emitter or mesh of that name. */
    MOTE_NOT_FOUND = 4,
    /* A script has an error, which the diagnostics describe. Its other systems still loaded. */
    MOTE_SCRIPT_ERROR = 5,
    MOTE_OUT_OF_MEMORY = 6,
    /* A file hook or a job hook threw an exception. The other hooks must never throw. */
    MOTE_EXCEPTION = 7
} mote_status;

/* Both return static strings, which you must not free. */
MOTE_API const char* mote_status_text(mote_status status);
MOTE_API const char* mote_version(void);

/* Make each of these with its _create function, and free it with its _destroy function, which
 * accepts null. */
typedef struct mote_library mote_library;
typedef struct mote_world mote_world;
typedef struct mote_draw_list mote_draw_list;
typedef struct mote_snapshot mote_snapshot;

/* A handle to one playing copy of an effect. 0 is the null handle. */
typedef uint64_t mote_instance;

/* ---- Hooks ----
 *
 * Hooks are callbacks through which Mote uses your services. Mote copies each struct, and passes
 * its `user` to the callbacks. `user` must outlive the world or library that has the hook. */

/* Set both functions or neither. `allocate` returns memory that is aligned to 64 bytes, or null if
 * there is none. */
typedef struct mote_allocator {
    void* user;
    void* (*allocate)(void* user, size_t bytes);
    void (*deallocate)(void* user, void* memory, size_t bytes);
} mote_allocator;

typedef struct mote_jobs {
    void* user;
    /* The number of jobs that can usefully run at once. */
    size_t concurrency;
    /* Must call job(context, i) for each i below count, on any threads, and return when all those
     * calls have finished. */
    void (*run)(void* user, size_t count, void (*job)(void* context, size_t index), void* context);
} mote_jobs;

/* A function that you call to give Mote some bytes. Mote copies them. */
typedef void (*mote_sink)(void* context, const char* bytes, size_t size);

/* Set both functions or neither. */
typedef struct mote_files {
    void* user;
    /* Must pass the file's contents to `sink`, in any number of pieces. Returns 0 if the file
     * cannot be read. */
    int (*read)(void* user, const char* path, mote_sink sink, void* context);
    /* Must call `sink` once with the path of each file in the folder and its subfolders. */
    void (*list)(void* user, const char* folder, mote_sink sink, void* context);
} mote_files;

typedef struct mote_ray {
    float from[3];
    float to[3];
    float radius;
} mote_ray;

typedef struct mote_ray_hit {
    /* How far along the ray the hit is. A value outside 0 to 1 means a miss, and each hit starts
     * out as a miss. */
    float fraction;
    float normal[3];
} mote_ray_hit;

typedef struct mote_ray_caster {
    void* user;
    /* Must set hits[i] for each ray that hits a surface. If the world has a job hook, this is
     * called from several threads at once. */
    void (*cast)(void* user, const mote_ray* rays, mote_ray_hit* hits, size_t count);
} mote_ray_caster;

/* ---- Loading ----
 *
 * Pointers that a library returns are valid until it next loads or reloads. */

typedef struct mote_library_options {
    size_t size;
    /* Folders to search for the files that a script names, besides the script's own folder. */
    const char* const* media;
    size_t media_count;
    /* By default, files are read from the disk. */
    mote_files files;
} mote_library_options;

typedef struct mote_diagnostic {
    int is_error;
    uint32_t line;
    uint32_t column;
    const char* file;
    const char* message;
    /* The whole diagnostic, as `mote check` prints it. */
    const char* text;
} mote_diagnostic;

MOTE_API mote_status mote_library_create(const mote_library_options* options,
                                         mote_library** library);
MOTE_API void mote_library_destroy(mote_library* library);
MOTE_API mote_status mote_library_load(mote_library* library, const char* path);
/* Loads a script from memory. `path` is its name in diagnostics, and gives the folder in which to
 * look for the files that it names. */
MOTE_API mote_status mote_library_load_text(mote_library* library, const char* text, size_t size,
                                            const char* path);
/* Reloads the scripts if a file has changed, and switches the instances in `worlds` to the new
 * effects. `has_changed` may be null. After a script error, the last effects that worked are kept.
 * After MOTE_OUT_OF_MEMORY, the library and some instances may already have changed. */
MOTE_API mote_status mote_library_reload(mote_library* library, mote_world* const* worlds,
                                         size_t world_count, int* has_changed);
MOTE_API mote_status mote_library_systems(const mote_library* library, const char* const** names,
                                          size_t* count);
/* Gets the name of one of the systems that an effect plays. `system` is the number in a
 * mote_event. */
MOTE_API mote_status mote_library_system_name(const mote_library* library, const char* effect,
                                              uint32_t system, const char** name);
MOTE_API mote_status mote_library_diagnostics(const mote_library* library,
                                              const mote_diagnostic** diagnostics, size_t* count);
/* Gets the code of the diagnostic with that index, such as "unknown-attribute". Codes do not change
 * between releases. */
MOTE_API mote_status mote_library_diagnostic_code(const mote_library* library, size_t diagnostic,
                                                  const char** code);

/* ---- Playing ----
 *
 * A world may outlive the libraries that its effects came from. */

typedef struct mote_world_options {
    size_t size;
    /* The random seed. 0 selects the default, which is 1. */
    uint32_t seed;
    mote_allocator allocator;
    mote_jobs jobs;
    mote_ray_caster rays;
} mote_world_options;

/* The rotation is a quaternion (x, y, z, w). If the rotation or the scale is all zeros, it is not
 * applied. */
typedef struct mote_transform {
    float position[3];
    float rotation[4];
    float scale[3];
} mote_transform;

/* The matrices are column-major, as in OpenGL. */
typedef struct mote_camera {
    float view[16];
    float projection[16];
    /* The height in pixels. */
    float viewport_height;
} mote_camera;

typedef struct mote_spawn_options {
    size_t size;
    /* The random seed. With 0, the world chooses one. */
    uint32_t seed;
    int priority;
    int free_when_finished;
    int report_deaths;
    int report_collisions;
    /* Level of detail: the spawn rate falls from full to zero between these two distances from the
     * nearest viewer. */
    float fade_distance[2];
    /* The instance stops updating after this many seconds out of view. 0 uses the effect's own
     * setting, and a negative value means never. */
    float sleep_after;
} mote_spawn_options;

/* Up to four numbers: the value of a named parameter, or of a particle's attribute. */
typedef struct mote_floats {
    float values[4];
    uint32_t count;
} mote_floats;

typedef struct mote_attribute_value {
    const char* name;
    mote_floats value;
} mote_attribute_value;

typedef struct mote_burst_options {
    size_t size;
    /* The name of the emitter to use. Null means the first emitter. */
    const char* emitter;
    /* Where to spawn, as three floats in world space. Null means the instance's position. */
    const float* position;
    /* If `position` is given, the emitter is rotated so that its +Y axis points this way. */
    float normal[3];
    /* This is added to each new particle's own velocity. */
    float velocity[3];
    /* Values for some of the attributes that the emitter's system declares. */
    const mote_attribute_value* attributes;
    size_t attribute_count;
} mote_burst_options;

typedef enum mote_shape { MOTE_PLANE, MOTE_SPHERE, MOTE_BOX, MOTE_CAPSULE } mote_shape;

/* A solid for effects with a SceneCollider to collide with. `position` and `rotation` are those at
 * the end of the next update, and `velocity` and `spin` say how it moves to get there. */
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

/* A particle in world space. */
typedef struct mote_particle {
    uint32_t system;
    uint32_t id;
    float position[3];
    float velocity[3];
    float colour[4];
    float size[2];
    float rotation;
    float cell;
    float age;
    float lifespan;
} mote_particle;

typedef struct mote_instance_info {
    uint64_t live;
    uint64_t emitted;
    uint64_t dropped;
    double time;
    /* If there are no particles, bounds_min is greater than bounds_max. */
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
/* Limits the number of particles in the world. UINT64_MAX removes the limit. */
MOTE_API mote_status mote_world_set_budget(mote_world* world, uint64_t particles);
MOTE_API mote_status mote_world_set_viewers(mote_world* world, const mote_camera* cameras,
                                            size_t count);
MOTE_API mote_status mote_world_set_obstacles(mote_world* world, const mote_obstacle* obstacles,
                                              size_t count);
MOTE_API mote_status mote_world_shift_origin(mote_world* world, const float new_origin[3]);
MOTE_API mote_status mote_world_get_stats(const mote_world* world, mote_world_stats* stats);
/* These get the events of the last update, which are valid until the world next changes. */
MOTE_API mote_status mote_world_deaths(mote_world* world, const mote_event** events, size_t* count);
MOTE_API mote_status mote_world_collisions(mote_world* world, const mote_event** events,
                                           size_t* count);

/* Gets the value that an attribute had at one of those events. */
MOTE_API mote_status mote_event_attribute(const mote_world* world, const mote_event* event,
                                          const char* name, mote_floats* value);

/* Starts an instance of the named system. If `at` is null, it starts at the origin. */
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
/* Sets a parameter of 1 to 4 numbers. `count` must be the number that it is declared with. */
MOTE_API mote_status mote_set_parameter_vector(mote_world* world, mote_instance instance,
                                               const char* name, const float* values, size_t count);
MOTE_API mote_status mote_get_parameter_vector(const mote_world* world, mote_instance instance,
                                               const char* name, mote_floats* value);
/* Gives new triangles to the emitters whose host_mesh is `name`. Each vertex is three floats. Each
 * triangle is three indices, or with no indices three vertices. */
MOTE_API mote_status mote_set_mesh(mote_world* world, mote_instance instance, const char* name,
                                   const float* vertices, size_t vertex_count,
                                   const uint32_t* indices, size_t index_count);
MOTE_API mote_status mote_set_tint(mote_world* world, mote_instance instance, const float rgba[4]);
MOTE_API mote_status mote_set_scale(mote_world* world, mote_instance instance, float scale);
MOTE_API mote_status mote_set_time_scale(mote_world* world, mote_instance instance, float scale);
MOTE_API mote_status mote_set_paused(mote_world* world, mote_instance instance, int paused);
MOTE_API mote_status mote_get_info(const mote_world* world, mote_instance instance,
                                   mote_instance_info* info);
/* These two write an item for each particle, in the same order, until `room` is full. `count` gets
 * the number of particles. A value has no numbers if the particle's system lacks the attribute. */
MOTE_API mote_status mote_get_particles(const mote_world* world, mote_instance instance,
                                        mote_particle* particles, size_t room, size_t* count);
MOTE_API mote_status mote_get_attribute(const mote_world* world, mote_instance instance,
                                        const char* name, mote_floats* values, size_t room,
                                        size_t* count);

MOTE_API mote_status mote_snapshot_create(mote_snapshot** snapshot);
MOTE_API void mote_snapshot_destroy(mote_snapshot* snapshot);
MOTE_API mote_status mote_world_save(const mote_world* world, mote_snapshot* snapshot);
MOTE_API mote_status mote_world_restore(mote_world* world, const mote_snapshot* snapshot);

/* ---- Drawing ----
 *
 * Pointers that a draw list returns are valid until it is rebuilt or its world changes. */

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
