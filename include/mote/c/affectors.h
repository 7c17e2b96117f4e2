/* Your own affectors, as callbacks that change a tile of particles. */
#ifndef MOTE_C_AFFECTORS_H
#define MOTE_C_AFFECTORS_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The parts of a particle that an affector uses. */
typedef enum mote_part {
    MOTE_PART_POSITION = 1,
    MOTE_PART_VELOCITY = 2,
    MOTE_PART_LIFE = 4,
    MOTE_PART_COLOUR = 8,
    MOTE_PART_SIZE = 16,
    MOTE_PART_ROTATION = 32,
    MOTE_PART_CELL = 64,
    MOTE_PART_RANDOM = 128
} mote_part;

/* The most `attributes` that one affector can have. */
#define MOTE_MOST_AFFECTOR_ATTRIBUTES 4

/* Up to 256 live particles. Each array has an item for each, and is valid only during the call. A
 * part that the affector did not ask for is null. If you write a number that is not finite, the
 * particle keeps its old one. Later releases may add fields at the end. */
typedef struct mote_tile {
    size_t count;
    /* The values of the affector's settings, in their order. */
    const mote_floats* settings;
    /* The seconds to advance each particle by. They differ, since a newborn has part of a step. */
    const float* dt;
    const uint32_t* id;
    const float* age;
    const float* lifespan;
    /* Four numbers from 0 up to 1. They are new in each step, and the same on every run. */
    const float* random[4];
    /* In the world, or in the instance's space under `local_space`. */
    float* position[3];
    /* As for a C++ affector, it does not include the scale that mote_set_scale gives. */
    float* velocity[3];
    /* The seconds that are left. Set it to 0 to kill the particle. */
    float* life;
    float* colour[4];
    float* size[2];
    float* rotation;
    float* cell;
    /* An array for each number of each of the affector's `attributes`. */
    float* attributes[MOTE_MOST_AFFECTOR_ATTRIBUTES][4];
} mote_tile;

/* A word of your affector's block in a script, which takes from 1 to 4 numbers or an expression. */
typedef struct mote_affector_setting {
    const char* name;
    mote_floats initial;
    /* The range of each number. If both are 0, any number is allowed. */
    float lowest;
    float highest;
} mote_affector_setting;

/* Mote copies all of this but `user`, which must outlive every effect that uses the affector. If a
 * world has a job hook, the callbacks run on several threads at once. They must not call Mote. */
typedef struct mote_affector {
    size_t size;
    /* The type that scripts name, as in `affector Swirl { }`. */
    const char* name;
    /* A sum of mote_part values. */
    unsigned parts;
    const mote_affector_setting* settings;
    size_t setting_count;
    /* Values that it keeps for each particle, and what they start as. If the system declares an
     * `attribute` of the same name, the two are one. */
    const mote_attribute_value* attributes;
    size_t attribute_count;
    void* user;
    /* One of these may be null. `initialise` runs once for each newborn, and `update` in each step.
     */
    void (*initialise)(void* user, const mote_tile* tile);
    void (*update)(void* user, const mote_tile* tile);
} mote_affector;

/* Makes the affector available to the scripts and descriptions that the library reads from now on.
 * Returns MOTE_BAD_ARGUMENT if it already has an affector of that name. */
MOTE_API mote_status mote_library_add_affector(mote_library* library,
                                               const mote_affector* affector);

#ifdef __cplusplus
}
#endif

#endif
