#include "runtime/collision/ray_casting.hpp"

#include "runtime/common/geometry.hpp"
#include "runtime/kernels/layout.hpp"

#include <mote/behaviours/scene_collider.hpp>
#include <mote/runtime/detail/stage.hpp>
#include <mote/runtime/scene.hpp>

namespace mote::detail {

namespace {

void choose_all(const Stage& /*stage*/, const Tile& tile, std::uint8_t* candidates) {
    for (std::size_t index = 0; index < tile.size; ++index) {
        candidates[index] = static_cast<std::uint8_t>(tile.blocks[index].live);
    }
}

/// Four skins, since the host's own rounding is not known.
float lift_for(const Path<float>& path) {
    const Surroundings<float>& around = path.surroundings;
    return 4 * (skin_for(path) + rounding_of(around.other_space.origin) +
                rounding_of(around.drift * path.seconds));
}

/// The move, as the scene sees it.
Vec3 way_of(const Path<float>& path) {
    return path.velocity * path.time - path.surroundings.drift * path.seconds;
}

/// A ray is so many times as long as the move, so that no move ends within rounding of a surface
/// unawares. Bent towards the surface instead, it would vouch for another way than the particle's.
float reach_of(const Path<float>& path) {
    return 1.25F + minimum(3 * lift_for(path) / length(way_of(path)), 1e12F);
}

Ray ray_along(const Path<float>& path, float radius) {
    const Vec3 end = path.end() + way_of(path) * (reach_of(path) - 1);
    return {path.surroundings.point_in_other_space(path.start, path.seconds),
            path.surroundings.point_in_other_space(end, 0), radius};
}

void offer_answer(const Path<float>& path, RayHit answer, const Response& response,
                  Hit<float>& hit) {
    if (!(answer.fraction >= 0 && answer.fraction <= 1) || !is_sane(answer.normal) ||
        normalise(answer.normal) == Vec3{0, 0, 0}) {
        return;
    }
    const Vec3 normal = path.surroundings.other_space.direction_out(normalise(answer.normal));
    const Vec3 way = way_of(path);
    const float lift = lift_for(path);
    const float approach = -dot(way, normal);
    const float depth = maximum(approach * reach_of(path) * answer.fraction, 0.0F);
    const float share = depth <= 2 * lift ? 0 : minimum(depth / approach, 1.0F);
    const float gap = lift - (depth - approach * share);
    Vec3 place = path.start + path.velocity * (path.time * share);
    if (path.is_last_round && !response.kill) {
        place += path.surroundings.drift * (path.seconds * (1 - share));
    }
    // A back face is no hit.
    hit.offer(approach > -rounding_of(way) && depth - approach <= 2 * lift,
              response.at(path, {share, place, normal * (absolute(gap) > lift / 2 ? gap : 0),
                                 normal, as_path_counts(path, path.surroundings.drift)}));
}

void cast_rays(const Stage& stage, const Tile& tile, Sweep* const* sweeps, std::size_t count) {
    const auto& collider = *static_cast<const PreparedSceneCollider*>(stage.state);
    const auto for_paths = [&](const auto& visit) {
        std::size_t index = 0;
        for (Sweep* sweep : std::span(sweeps, count)) {
            for_batches<float>(sweep->live, [&](std::size_t lane) {
                Path<float> path = load_path<float>(*sweep, lane);
                if (collider.crosses) {
                    add_surroundings(path, sweep->data + lane, sweep->surroundings + lane, nullptr);
                }
                path.surroundings.effect_scale =
                    load_rows<StepSurroundings<float>>(sweep->surroundings + lane).effect_scale;
                visit(index++, path, &sweep->hit[lane]);
            });
        }
        return index;
    };

    // NOLINTNEXTLINE(*-member-init): scratch, written before it is read
    std::array<Ray, tile_lanes> rays;
    std::array<RayHit, tile_lanes> answers;
    const std::size_t total =
        for_paths([&](std::size_t index, const Path<float>& path, float* /*hit*/) {
            rays[index] = ray_along(path, collider.response.radius_for(path));
        });
    tile.scene->rays->cast(std::span(rays).first(total), std::span(answers).first(total));
    for_paths([&](std::size_t index, const Path<float>& path, float* stored) {
        auto hit = load_rows<Hit<float>>(stored);
        offer_answer(path, answers[index], collider.response, hit);
        store_rows(stored, hit);
    });
}

} // namespace

constinit const StageKernels ray_kernels{nullptr, nullptr, choose_all, cast_rays};

} // namespace mote::detail
