/* What the whole C interface shares: statuses, the version and handles. */
#ifndef MOTE_C_COMMON_H
#define MOTE_C_COMMON_H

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
    /* There is no system, block, parameter, attribute, emitter or mesh of that name. */
    MOTE_NOT_FOUND = 4,
    /* A script has an error, which the diagnostics describe. Its other systems still loaded. */
    MOTE_SCRIPT_ERROR = 5,
    MOTE_OUT_OF_MEMORY = 6,
    /* A file hook or a job hook threw an exception. The other hooks must never throw. */
    MOTE_EXCEPTION = 7,
    /* No OpenGL context is current, or it lacks what is needed. */
    MOTE_UNSUPPORTED = 8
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
typedef struct mote_description mote_description;
typedef struct mote_grid mote_grid;

/* A handle to one playing copy of an effect. 0 is the null handle. */
typedef uint64_t mote_instance;

#ifdef __cplusplus
}
#endif

#endif
