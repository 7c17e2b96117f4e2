/* Loading scripts into a library.
 *
 * Pointers that a library returns are valid until it next loads, reloads or is given a description.
 */
#ifndef MOTE_C_LIBRARY_H
#define MOTE_C_LIBRARY_H

#include "hooks.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_library_options {
    size_t size;
    /* Folders to search for the files that a script names, besides the script's own folder. */
    const char* const* media;
    size_t media_count;
    /* By default, files are read from the disk. */
    mote_files files;
    /* With file hooks, reloading needs this. It is passed `files.user`, and must return a number
     * that changes whenever the file does. */
    uint64_t (*file_stamp)(void* user, const char* path);
    /* Whether to warn also of likely mistakes that still play, as `mote check` does. */
    int advise;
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

#ifdef __cplusplus
}
#endif

#endif
