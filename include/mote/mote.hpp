// Includes everything in `mote::mote`. A file that only plays effects compiles faster if it
// includes just <mote/script/library.hpp> and <mote/runtime/draw_list.hpp>.
#pragma once

#include <mote/core/detail/push_macros.hpp>

#include <mote/behaviours/behaviours.hpp>
#include <mote/core/particle_system.hpp>
#include <mote/runtime/draw_list.hpp>
#include <mote/runtime/registry.hpp>
#include <mote/runtime/scene.hpp>
#include <mote/runtime/world.hpp>
#include <mote/script/library.hpp>

#include <mote/core/detail/pop_macros.hpp>
