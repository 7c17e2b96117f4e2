// Mote's headers, each by itself, after the macros that <windows.h> and Qt define. It is compiled
// apart from the tests, which the macros would break.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#if defined(_WIN32)
#undef NOMINMAX
#include <windows.h>
#else
#define near
#define far
#define small char
#define interface struct
#endif
#if !defined(max) // MinGW leaves these two out of C++
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#endif
#define emit
#define slots
#define signals public
#define forever for (;;)

#include <mote/behaviours/behaviours.hpp>
#include <mote/core/particle_system.hpp>
#include <mote/gl/renderer.hpp>
#include <mote/image/codec.hpp>
#include <mote/mesh/obj.hpp>
#include <mote/mote.h>
#include <mote/runtime/registry.hpp>
#include <mote/runtime/scene.hpp>
#include <mote/script/library.hpp>
#include <mote/unicode/names.hpp>

#include <mote/mote.hpp>

#if !defined(emit) || !defined(near) || !defined(max)
#error "the host's macros must still be there"
#endif

int main() {
    auto sparks = mote::make_system<mote::Particle<mote::Position, mote::Velocity, mote::Life>, 8>(
        mote::initialisers(mote::Lifetime{}), mote::updaters(mote::Collider{}, mote::Move{}));
    sparks.update(1);
    const mote::Grid<float> grid({1, 1, 1}, {1, 2, 3}, {4, 5, 6}, {0});
    return sparks.spawn(3) == 3 && grid.min_corner().x == 1 && grid.max_corner().z == 6 ? 0 : 1;
}
