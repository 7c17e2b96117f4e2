#pragma once

#include <mote/core/parameters.hpp>

namespace mote {

/// How the particles of a line, a ring or a path take their places along it. An order other than
/// `random` works only in scripts and descriptions.
struct EmissionOrder {
    enum class Kind : std::uint8_t { random, forward, back_and_forth };

    Kind kind = Kind::random;
    int steps = 0;

    void declare(Parameters& list) {
        list.add_choice("order", kind, {"random", "forward", "back_and_forth"},
                        {.help =
                             "Whether particles take their places along the shape at random, or "
                             "one after another."});
        list.add("steps", steps,
                 {.help =
                      "The number of places for an `order` other than `random`. With 0, a burst "
                      "covers the shape once, and steady emission covers it once a second.",
                  .lowest = 0,
                  .highest = 1e6});
    }

    [[nodiscard]] bool is_ordered() const { return kind != Kind::random; }

    /// Returns how far along the shape a new particle is, from 0 to 1. On a closed shape, 1 is the
    /// same place as 0, so it is left out.
    [[nodiscard]] auto place([[maybe_unused]] const auto& p, auto& random,
                             [[maybe_unused]] bool is_closed) const {
        auto fraction = random.unit();
        if constexpr (requires { p.birth_order(); }) {
            if (is_ordered()) {
                const auto [serial, rank, count, burst_key] = p.birth_order();
                const auto places = select(steps != 0, to_float(steps), count);
                const auto turn = select(rank >= 0.0F && steps == 0, rank, serial);
                const auto last = maximum(places - 1.0F, 1.0F);
                const auto period = select(kind == Kind::forward, places, last * 2.0F);
                const auto step = turn - period * round_down(turn / period);
                const auto place =
                    select(kind == Kind::forward, step, minimum(step, period - step));
                fraction = clamp(place / select(is_closed, places, last), 0.0F, 1.0F);
            }
        }
        return fraction;
    }
};

} // namespace mote
