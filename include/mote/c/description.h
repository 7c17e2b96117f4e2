/* Building and editing effects in code, by the words of scripts.
 *
 * A block is named by its keyword, such as "emitter", and its index among the blocks with that
 * keyword. The system itself is "particle_system", with index 0. Strings that a description returns
 * are valid until the next call on it. */
#ifndef MOTE_C_DESCRIPTION_H
#define MOTE_C_DESCRIPTION_H

#include "common.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Makes an empty system with that name. The library supplies materials, files, your affectors and
 * other systems. Do not use the description after the library is destroyed, except to destroy it.
 */
MOTE_API mote_status mote_description_create(mote_library* library, const char* name,
                                             mote_description** description);
/* Makes a copy of one of the library's effects. With a null `name`, it keeps the effect's. A
 * sub-emitter that names its own system names the copy. Other systems still name the original. */
MOTE_API mote_status mote_description_copy(mote_library* library, const char* effect,
                                           const char* name, mote_description** description);
MOTE_API void mote_description_destroy(mote_description* description);

/* Adds a block after the others with that keyword. `name` is the word that follows the keyword in a
 * script: a type such as "Drag", or a name. `index` may be null. */
MOTE_API mote_status mote_description_add(mote_description* description, const char* keyword,
                                          const char* name, size_t* index);
MOTE_API mote_status mote_description_remove(mote_description* description, const char* keyword,
                                             size_t index);
MOTE_API mote_status mote_description_count(mote_description* description, const char* keyword,
                                            size_t* count);
/* Gets the word that follows the block's keyword. */
MOTE_API mote_status mote_description_block_name(mote_description* description, const char* keyword,
                                                 size_t index, const char** name);

/* Sets an attribute to a value as a script writes it: "0 1 0", "smoke.png" or "= 200 * throttle". A
 * curve has a line for each key. Names and code need no quotes or braces. An empty text clears a
 * curve or a file. */
MOTE_API mote_status mote_description_set(mote_description* description, const char* keyword,
                                          size_t index, const char* attribute, const char* value);
MOTE_API mote_status mote_description_set_numbers(mote_description* description,
                                                  const char* keyword, size_t index,
                                                  const char* attribute, const float* numbers,
                                                  size_t count);
/* Gets a value in the form that mote_description_set takes. */
MOTE_API mote_status mote_description_get(mote_description* description, const char* keyword,
                                          size_t index, const char* attribute, const char** value);

/* Compiles the description, and gives the effect to its library under its name. It takes the place
 * of any effect of that name, also after a reload, and the instances of that effect in `worlds`
 * switch to it. Effects that have the old one as a member keep the old one. If the description
 * cannot be played, this returns MOTE_SCRIPT_ERROR and changes nothing. */
MOTE_API mote_status mote_description_commit(mote_description* description,
                                             mote_world* const* worlds, size_t world_count);

/* Gets the errors and warnings of the last call on the description. It is empty if there were none.
 */
MOTE_API const char* mote_description_message(const mote_description* description);

#ifdef __cplusplus
}
#endif

#endif
