// The behaviours whose kernels the library holds. To add one, list it here and in behaviours.hpp.
#pragma once

#include "runtime/kernels/alpha_fade.hpp"
#include "runtime/kernels/code_program.hpp"
#include "runtime/kernels/emitter_stages.hpp"
#include "runtime/kernels/heading.hpp"

#include <mote/behaviours/behaviours.hpp>

namespace mote::detail {

template <class... Types>
struct TypeList {
    template <class... More>
    friend TypeList<Types..., More...> operator+(TypeList /*first*/, TypeList<More...> /*second*/) {
        return {};
    }

    template <class T>
    static constexpr std::size_t index_of() {
        std::size_t passed = 0;
        static_cast<void>(((++passed, std::is_same_v<T, Types>) || ...));
        return passed - 1;
    }
};

using StockEmitters = TypeList<Point, Box, Cylinder, Ellipsoid, HollowEllipsoid, Ring, Line, Sphere,
                               MeshSurface, Circle, RectangleShape, Spline>;
using StockAffectors =
    TypeList<AlphaCurve, Attractor, Beam, CodeAffector, Collider, ColourCurve, ColourFader,
             ColourFader2, ColourImage, ColourInterpolator, CurlNoise, DeflectorPlane,
             DirectionRandomiser, Drag, LinearForce, MeshRotator, MeshScaler, Rotator, Scaler,
             SceneCollider, SizeCurve, SpeedCurve, SpeedLimit, SpinCurve, SubEmitter,
             TextureAnimator, VectorField, Vortex, Wind, Wrap>;
using StockStages = decltype(StockEmitters{} + StockAffectors{} +
                             TypeList<GiveLife, ColourRange, PickColour, Launch, KeepHeading,
                                      EndKilled, FadeAlpha>{});

} // namespace mote::detail
