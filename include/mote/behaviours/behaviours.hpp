// Every stock behaviour. Each is a policy piece; those with a `name` are also script words.
#pragma once

#include <mote/behaviours/box.hpp>
#include <mote/behaviours/colour_fader.hpp>
#include <mote/behaviours/colour_fader2.hpp>
#include <mote/behaviours/colour_image.hpp>
#include <mote/behaviours/colour_interpolator.hpp>
#include <mote/behaviours/colour_range.hpp>
#include <mote/behaviours/cone.hpp>
#include <mote/behaviours/cylinder.hpp>
#include <mote/behaviours/deflector_plane.hpp>
#include <mote/behaviours/direction_randomiser.hpp>
#include <mote/behaviours/ellipsoid.hpp>
#include <mote/behaviours/hollow_ellipsoid.hpp>
#include <mote/behaviours/lifetime.hpp>
#include <mote/behaviours/linear_force.hpp>
#include <mote/behaviours/point.hpp>
#include <mote/behaviours/ring.hpp>
#include <mote/behaviours/rotator.hpp>
#include <mote/behaviours/scaler.hpp>
#include <mote/behaviours/speed.hpp>
#include <mote/behaviours/texture_animator.hpp>
