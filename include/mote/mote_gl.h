/* Drawing with OpenGL, and simulating on the GPU, from C. Link mote::c_gl in place of mote::c, or
 * use `pkg-config --libs mote-c-gl`. That library has all of <mote/mote.h> too, whose rules apply.
 *
 * A renderer or a simulator belongs to the OpenGL context that is current when it is created. That
 * context must be current whenever it, or a world of that simulator, is used or destroyed. The
 * headers in <mote/gl/> have the details. */
#ifndef MOTE_GL_H
#define MOTE_GL_H

#include "mote.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_gl_renderer mote_gl_renderer;
typedef struct mote_gl_simulator mote_gl_simulator;

/* Which batches to draw. A batch is opaque if its material writes depth. */
typedef enum mote_gl_pass {
    MOTE_GL_PASS_ALL,
    MOTE_GL_PASS_OPAQUE,
    MOTE_GL_PASS_TRANSLUCENT
} mote_gl_pass;

/* Which way the camera's Y axis points in the picture that the player finally sees. */
typedef enum mote_gl_y_axis { MOTE_GL_Y_AUTOMATIC, MOTE_GL_Y_UP, MOTE_GL_Y_DOWN } mote_gl_y_axis;

/* The lights for systems that are `lit`, in world space. */
typedef struct mote_lighting {
    float ambient[3];
    /* The way that the directional light travels, and its colour. */
    float direction[3];
    float colour[3];
    const mote_point_light* points;
    size_t point_count;
} mote_lighting;

typedef struct mote_gl_draw_options {
    size_t size;
    /* 2D textures with the scene's depth, for soft particles, and with its colour, for haze. */
    unsigned scene_depth;
    unsigned scene_colour;
    /* A mote_gl_pass. */
    int pass;
    /* A mote_gl_y_axis. */
    int y_axis;
    /* If it is null, a lit system looks as an unlit one does. */
    const mote_lighting* lighting;
} mote_gl_draw_options;

typedef enum mote_simulation {
    /* Where each system's own `simulation` says. */
    MOTE_SIMULATION_AS_DESCRIBED,
    MOTE_SIMULATION_CPU,
    MOTE_SIMULATION_GPU
} mote_simulation;

/* Returns MOTE_UNSUPPORTED unless OpenGL 3.3 or OpenGL ES 3 is current. */
MOTE_API mote_status mote_gl_renderer_create(mote_gl_renderer** renderer);
MOTE_API void mote_gl_renderer_destroy(mote_gl_renderer* renderer);
MOTE_API mote_status mote_gl_renderer_draw(mote_gl_renderer* renderer, const mote_world* world,
                                           const mote_camera* camera,
                                           const mote_gl_draw_options* options);
/* Returns MOTE_STALE_HANDLE if the world has changed since the list was built. */
MOTE_API mote_status mote_gl_renderer_draw_list(mote_gl_renderer* renderer,
                                                const mote_draw_list* list,
                                                const mote_camera* camera,
                                                const mote_gl_draw_options* options);
/* Gets what the driver has refused since the last call. The texts last until the next. */
MOTE_API mote_status mote_gl_renderer_take_problems(mote_gl_renderer* renderer,
                                                    const char* const** problems, size_t* count);

/* Returns MOTE_UNSUPPORTED unless OpenGL 4.3 or OpenGL ES 3.1 is current. */
MOTE_API mote_status mote_gl_simulator_create(mote_gl_simulator** simulator);
/* Its worlds keep what they need, so they may be destroyed later. */
MOTE_API void mote_gl_simulator_destroy(mote_gl_simulator* simulator);
/* Compiles an effect's shaders, which its first spawn would otherwise do. `options` and
 * `simulation`, a mote_simulation, are those that you will play it with. */
MOTE_API mote_status mote_gl_simulator_prepare(mote_gl_simulator* simulator,
                                               const mote_library* library, const char* system,
                                               const mote_spawn_options* options, int simulation);
/* Sets the depth texture that a SceneCollider with a depth_thickness collides with, and the camera
 * that drew it. A texture of 0 means none, and then the camera may be null. */
MOTE_API mote_status mote_gl_simulator_set_scene_depth(mote_gl_simulator* simulator,
                                                       unsigned texture, const mote_camera* camera);
/* Call it when you have made a new context in place of a lost one. Returns MOTE_UNSUPPORTED if that
 * has no compute shaders; everything then plays on the CPU. */
MOTE_API mote_status mote_gl_simulator_replace_context(mote_gl_simulator* simulator);
/* Gets why systems that asked for the GPU play on the CPU. Each cause is given only once, and the
 * texts last until the next call. */
MOTE_API mote_status mote_gl_simulator_take_problems(mote_gl_simulator* simulator,
                                                     const char* const** problems, size_t* count);

/* As mote_world_create, for a world whose systems can play on the GPU. If `simulator` is null, they
 * play on the CPU. `simulation` is a mote_simulation. */
MOTE_API mote_status mote_gl_world_create(mote_gl_simulator* simulator, int simulation,
                                          const mote_world_options* options, mote_world** world);
/* Waits for the GPU, and brings counts, bounds and events up to date. */
MOTE_API mote_status mote_world_wait_for_gpu(mote_world* world);
/* Gets where one of an instance's systems really plays: MOTE_SIMULATION_CPU or MOTE_SIMULATION_GPU.
 * Systems are numbered as in events and particles. */
MOTE_API mote_status mote_get_simulation(const mote_world* world, mote_instance instance,
                                         size_t system, int* simulation);

#ifdef __cplusplus
}
#endif

#endif
