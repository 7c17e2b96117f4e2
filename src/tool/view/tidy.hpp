#pragma once

#include <cmath>

namespace mote::tool {

/// Rounds to about a hundredth of the span, or finer, so that a saved script is easy to read.
inline float tidy(float value, float span) {
    const double unit = std::pow(10.0, std::floor(std::log10(span)) - 2);
    return static_cast<float>(std::round(value / unit) * unit) + 0.0F; // never −0
}

} // namespace mote::tool
