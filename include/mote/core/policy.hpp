// A system has two policies: the initialiser, which runs when a particle spawns, and the updater,
// which runs in every update. Each is a list of pieces.
//
// A piece of the initialiser has `initialise(p, random)`. A piece of the updater has either
// `update(p, dt)` or `update(p, dt, random)`. It may also have `initialise`, which then runs when a
// particle spawns. A lambda with any of those parameter lists is a piece too.
//
// If `dt` and `random` are declared `auto`, the piece is vectorised: `p` is a SIMD batch of
// particles, and you must use `select` instead of `if`. If the piece instead takes `float dt`,
// `Random& random` or only `p`, it is called for one particle at a time. It may then do anything
// except call its own system.
//
// If a piece has `prepare() const`, that is called once in each `emit` or `update`, and the object
// that it returns runs instead of the piece. Use it for arithmetic that depends only on the piece's
// parameters. `prepare` may take a `const Staging&`.
#pragma once

#include <mote/core/parts.hpp>

#include <tuple>

namespace mote {

/// A list of pieces, which run in the order listed.
template <class... Pieces>
using Policy = std::tuple<Pieces...>;

template <class... Pieces>
Policy<Pieces...> initialisers(Pieces... pieces) {
    return Policy<Pieces...>(std::move(pieces)...);
}

template <class... Pieces>
Policy<Pieces...> updaters(Pieces... pieces) {
    return Policy<Pieces...>(std::move(pieces)...);
}

/// An initialiser that gives one part a value.
template <class Tag>
struct Set {
    using Needs = Parts<Tag>;
    typename Tag::Value value;

    void initialise(auto& p, auto& /*random*/) const { get<Tag>(p) = value; }
};

namespace detail {

template <class Tag, class Function>
struct Bound {
    using Needs = Parts<Tag>;
    Function function;

    template <class P, class... Rest>
    auto operator()(P& p, Rest&&... rest) -> decltype(function(get<Tag>(p), rest...)) {
        return function(get<Tag>(p), rest...);
    }
};

} // namespace detail

/// Makes a piece that works on one part. `function` receives that part's value instead of the whole
/// particle.
template <class Tag, class Function>
detail::Bound<Tag, Function> on(Function function) {
    return {std::move(function)};
}

} // namespace mote
