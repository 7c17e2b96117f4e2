// The parameters that the emitter shapes share.
#pragma once

#include <mote/core/parameters.hpp>

namespace mote::detail {

inline constexpr Vec3 default_extents{100, 100, 100};

inline void declare_extents(Parameters& list, Vec3& size) {
    list.add(
        "width", size.x,
        {.help = "The full size along the axis that is perpendicular to both `up` and `direction`.",
         .unit = "units"});
    list.add("height", size.y, {.help = "The full size along `up`.", .unit = "units"});
    list.add("depth", size.z, {.help = "The full size along `direction`.", .unit = "units"});
}

inline void declare_hole(Parameters& list, float& width, float& height) {
    list.add("inner_width", width, {.help = "The hole's width, as a fraction of `width`."});
    list.add("inner_height", height, {.help = "The hole's height, as a fraction of `height`."});
}

} // namespace mote::detail
