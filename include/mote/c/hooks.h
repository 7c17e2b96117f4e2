/* Hooks are callbacks through which Mote uses your services. Mote copies each struct, and passes
 * its `user` to the callbacks. `user` must outlive the world or library that has the hook. */
#ifndef MOTE_C_HOOKS_H
#define MOTE_C_HOOKS_H

#include "common.h"

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}
#endif

#endif
