// Assembling a system's initialiser and updater from pieces.
//
// An initialiser piece has `initialise(p, random)`. An updater piece has `update(p, dt)` or
// `update(p, dt, random)`, and may have `initialise` too, which then runs at birth. A lambda with
// those parameters is a piece as well.
//
// Where `dt` and `random` are `auto`, the piece is vectorised: `p` is a batch of particles, and
// `select` takes the place of `if`. With `float dt`, `Random& random` or `p` alone, it is called
// for one particle at a time and may do anything except call its own system.
//
// A piece with `prepare() const` is asked for it once in each `emit` or `update`, and the result
// runs in its place: the spot for arithmetic that depends only on the parameters. It may take a
// `const Staging&`.
#pragma once

#include <mote/core/parts.hpp>

#include <tuple>

namespace mote {

/// Pieces, which run in the order listed.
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

/// A piece bound to one part: `function` gets that part's value in place of the particle.
template <class Tag, class Function>
detail::Bound<Tag, Function> on(Function function) {
    return {std::move(function)};
}

} // namespace mote
