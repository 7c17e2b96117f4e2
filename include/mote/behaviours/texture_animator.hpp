#pragma once

#include <mote/behaviours/lifetime.hpp>
#include <mote/core/parameters.hpp>

namespace mote {

struct TextureAnimator {
    static constexpr std::string_view name = "TextureAnimator";
    static constexpr std::string_view help = "Plays a flipbook animation in a loop. Its frames are "
                                             "the cells of the texture; see `texture_sheet_size`.";
    using Needs = Parts<Cell, CellOffset, Life, Lifespan>;

    int start = 0;
    int count = 0;
    float duration = 0;
    bool random_offset = false;
    bool blend = false;

    void declare(Parameters& list) {
        list.add(
            "texcoord_start", start,
            {.help = "The animation's first cell, counted from 0 along the rows from the top left.",
             .lowest = 0,
             .highest = 65536});
        list.add("texcoord_count", count,
                 {.help = "The number of cells in the animation. With 0, the cell does not change.",
                  .lowest = 0,
                  .highest = 65536});
        list.add("duration", duration,
                 {.help = "The length of one loop. 0 means the particle's lifetime. With a "
                          "negative value, each particle keeps the cell that it started with.",
                  .unit = "s"});
        list.add("random_offset", random_offset, {.help = "Start each particle at a random cell."});
        list.add("blend", blend, {.help = "Fade each cell into the next."});
    }

    [[nodiscard]] std::optional<Vector2<int>> cell_range() const {
        return count > 0 ? std::optional(Vector2{start, start + count - 1}) : std::nullopt;
    }

    void initialise(auto& p, auto& random) const {
        get<CellOffset>(p) = round_down(random.between(0, random_offset ? to_float(count) : 0));
        get<Cell>(p) = get<CellOffset>(p);
        animate(p);
    }

    void update(auto& p, auto /*dt*/) const { animate(p); }

private:
    void animate(auto& p) const {
        if (count <= 0 || duration < 0) {
            return;
        }
        const float cells = to_float(count);
        const auto loops =
            detail::age_of(p) / select(duration > 0, duration, get<const Lifespan>(p));
        const auto progress = cells * loops + get<const CellOffset>(p);
        // OGRE counts the frames in a byte, which shows as a jump in a long loop.
        const auto frame = to_float(to_int(progress) & (blend || count > 255 ? -1 : 255));
        const auto cell = frame - round_down(frame / cells) * cells;
        get<Cell>(p) = to_float(start) + cell;
        if (blend) {
            // What plays once over a life must not fade back into its first cell.
            const bool plays_once = duration == 0 && !random_offset;
            get<Cell>(p) += select(cell == cells - 1 && plays_once, 0.0F,
                                   clamp(progress - round_down(progress), 0.0F, 0.999F));
        }
    }
};

} // namespace mote
