/* Playing effects in a world.
 *
 * A world may outlive the libraries that its effects came from. */
#ifndef MOTE_C_WORLD_H
#define MOTE_C_WORLD_H

#include "hooks.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_world_options {
    size_t size;
    /* The random seed. 0 selects the default, which is 1. */
    uint32_t seed;
    mote_allocator allocator;
    mote_jobs jobs;
    mote_ray_caster rays;
    /* Makes a `seed` of 0 count as a seed. */
    int has_seed;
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
    /* Makes a `seed` of 0 count as a seed. */
    int has_seed;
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

typedef enum mote_shape {
    MOTE_PLANE,
    MOTE_SPHERE,
    MOTE_BOX,
    MOTE_CAPSULE,
    /* These two need a mote_grid. A height field fills the obstacle's `size`. */
    MOTE_HEIGHT_FIELD,
    MOTE_DISTANCE_GRID
} mote_shape;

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
/* The same, with `grids[i]` for obstacle i. It is null unless the shape needs one. The world keeps
 * what it needs, so a grid may be destroyed afterwards. */
MOTE_API mote_status mote_world_set_grid_obstacles(mote_world* world,
                                                   const mote_obstacle* obstacles,
                                                   const mote_grid* const* grids, size_t count);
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

/* Makes a grid from a value for each of its points. X varies fastest, then Y, then Z. For a
 * distance grid the values are distances, negative inside, and the points fill the box from `low`
 * to `high`. A height field has one layer along Y, whose values are fractions of the obstacle's
 * height; its box may be null. */
MOTE_API mote_status mote_grid_create(const int counts[3], const float low[3], const float high[3],
                                      const float* values, mote_grid** grid);
/* Makes a distance grid from a closed mesh, which is given as for mote_set_mesh. `cells`, from 2 to
 * 256, is the number of cells along its longest side. */
MOTE_API mote_status mote_grid_from_mesh(const float* vertices, size_t vertex_count,
                                         const uint32_t* indices, size_t index_count, int cells,
                                         mote_grid** grid);
MOTE_API void mote_grid_destroy(mote_grid* grid);

MOTE_API mote_status mote_snapshot_create(mote_snapshot** snapshot);
MOTE_API void mote_snapshot_destroy(mote_snapshot* snapshot);
MOTE_API mote_status mote_world_save(const mote_world* world, mote_snapshot* snapshot);
MOTE_API mote_status mote_world_restore(mote_world* world, const mote_snapshot* snapshot);

#ifdef __cplusplus
}
#endif

#endif
