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
 * pointer to options selects all the defaults. Structs with no such size never change.
 *
 * Include only this header. The files that it includes may be rearranged in a later release. */
#ifndef MOTE_H
#define MOTE_H

#include "c/affectors.h"
#include "c/common.h"
#include "c/description.h"
#include "c/drawing.h"
#include "c/hooks.h"
#include "c/library.h"
#include "c/world.h"

#endif
