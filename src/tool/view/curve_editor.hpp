#pragma once

#include <mote/core/parameters.hpp>

namespace mote::tool {

/// A plot, or for colours a ramp, whose keys are dragged; a double click adds one and a right click
/// removes one. It takes about `height` pixels. Says whether the curve changed. For `float`, `Vec2`
/// and `Rgba`.
template <class T>
bool edit_curve(Curve<T>& curve, const ParameterInfo& info, Interpolation how, float height);

/// A field to drag or type into, for a float, a vector or a colour.
template <class T>
bool edit_numbers(const char* label, T& value, const ParameterInfo& info);

} // namespace mote::tool
