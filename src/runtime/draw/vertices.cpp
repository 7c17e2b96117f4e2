#include <mote/core/maths.hpp>
#include <mote/runtime/draw_list.hpp>

#include "runtime/float_mode.hpp"

namespace mote {

std::size_t write_vertices(const DrawList& list, const Batch& batch, std::span<Vertex> vertices) {
    const detail::StandardFloatMode mode;
    const Billboard& billboard = batch.effect->description().billboard;
    const Vec2 cell_size{1 / to_float(billboard.sheet_columns), 1 / to_float(billboard.sheet_rows)};
    const std::size_t count = minimum(batch.count, vertices.size() / 4);

    auto out = vertices.begin();
    for (const Sprite& sprite : list.sprites().subspan(batch.first, count)) {
        const int cell = maximum(to_int(sprite.cell), 0);
        const Vec2 place{to_float(cell % billboard.sheet_columns),
                         to_float(cell / billboard.sheet_columns % billboard.sheet_rows)};
        const Vec2 middle = (place + 0.5F) * cell_size;
        const Vec2 turn =
            sprite.texture_rotation == 0 ? Vec2{1, 0} : unit_circle(sprite.texture_rotation / 360);
        for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{1, 1}}) {
            const auto [s, t] = corner * cell_size * 0.5F;
            *out++ = {sprite.centre + sprite.right * corner.x - sprite.up * corner.y,
                      middle + Vec2{s * turn.x - t * turn.y, s * turn.y + t * turn.x},
                      sprite.colour};
        }
    }
    return 4 * count;
}

} // namespace mote
