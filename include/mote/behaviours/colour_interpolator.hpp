#pragma once

#include <mote/behaviours/lifetime.hpp>
#include <mote/core/parameters.hpp>

#include <array>

namespace mote {

namespace detail {

/// A colour ramp over a particle's lifetime, made of linear pieces in order of time. Each piece
/// applies from its own start to the start of the next.
struct Ramp {
    struct Piece {
        float start;
        /// The line passes through `colour` at `anchor`.
        float anchor;
        Rgba colour;
        Rgba slope;
    };

    std::array<Piece, 7> pieces{};
    std::size_t count = 0;

    void add(const Piece& piece) {
        if (piece.start < 1 || count == 0) {
            count = piece.start <= 0 ? 0 : count; // it hides those before it
            pieces[count++] = piece;
        }
    }

    void initialise(auto& p, auto& /*random*/) const { paint(p); }
    void update(auto& p, auto /*dt*/) const { paint(p); }

private:
    void paint(auto& p) const {
        const auto time = life_fraction(p);
        const auto on = [&](const Piece& piece) {
            return piece.colour + piece.slope * (time - piece.anchor);
        };
        auto colour = on(pieces[0]);
        for (std::size_t i = 1; i < count; ++i) {
            colour = select(time >= pieces[i].start, on(pieces[i]), colour);
        }
        get<Colour>(p) = colour;
    }
};

} // namespace detail

struct ColourInterpolator {
    static constexpr std::string_view name = "ColourInterpolator";
    static constexpr std::string_view help =
        "Blends through up to six colours, called stages, over a particle's lifetime.";
    using Needs = Parts<Colour, Life, Lifespan>;

    /// As in OGRE, stages that are not set still count. So a ramp that ends before time 1 goes on
    /// to fade to transparent grey.
    struct Stage {
        float time = 1;
        Rgba colour{0.5F, 0.5F, 0.5F, 0};
    };

    std::array<Stage, 6> stages{};

    void declare(Parameters& list) {
        for (std::size_t i = 0; i < stages.size(); ++i) {
            list.add("time" + std::to_string(i), stages[i].time,
                     {.help = "When the stage is reached: 0 is birth, 1 is death."});
            list.add("colour" + std::to_string(i), stages[i].colour,
                     {.help = "The stage's colour."});
        }
    }

    /// The ramp has the first stage's colour up to that stage's time, and the last stage's colour
    /// from its time on. If the stages between are out of order, the first interval that contains
    /// the time is used.
    [[nodiscard]] detail::Ramp prepare() const {
        const Stage& first = stages.front();
        const Stage& last = stages.back();
        detail::Ramp ramp;
        ramp.add({0, 0, first.colour, {}});
        const float past_first = std::nextafter(first.time, 2.0F);
        float reached = first.time;
        for (std::size_t i = 0; i + 1 < stages.size() && reached < last.time; ++i) {
            const auto [from, to] = std::pair(stages[i], stages[i + 1]);
            if (to.time > reached) {
                const Rgba slope = (to.colour - from.colour) / maximum(to.time - from.time, 1e-20F);
                ramp.add({i == 0 ? reached : maximum(reached, past_first), from.time, from.colour,
                          slope});
                reached = to.time;
            }
        }
        ramp.add({maximum(last.time, past_first), 0, last.colour, {}});
        return ramp;
    }
};

} // namespace mote
