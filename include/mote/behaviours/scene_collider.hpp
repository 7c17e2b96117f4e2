#pragma once

#include <mote/behaviours/detail/body_tree.hpp>

namespace mote {

class RayCaster;

namespace detail {

/// What the host has given a world to collide with.
struct CollisionScene {
    std::span<const Body> bodies;
    std::span<const BodyNode> tree;
    RayCaster* rays = nullptr;
    /// Those that the bodies point to.
    std::span<const Grid<float>> grids{};
};

/// Of two hits at one moment, that of the body which the host listed first is taken.
template <class N>
MOTE_INLINE void take_if_first(Hit<N>& hit, N& taken_index, const Hit<N>& own, auto index,
                               auto is_in_box) {
    const auto is_taken =
        is_in_box && own.found() &&
        (own.fraction < hit.fraction || (own.fraction == hit.fraction && taken_index > index));
    if (any(is_taken)) {
        hit.fraction = select(is_taken, Hit<N>{}.fraction, hit.fraction);
        hit.offer(is_taken, own);
        taken_index = select(is_taken, index, taken_index);
    }
}

struct PreparedSceneCollider {
    static constexpr bool reads_kick = true;

    Response response;
    bool crosses = false;
    float depth_thickness = 0;

    [[nodiscard]] static bool reads_surroundings() { return true; }
    [[nodiscard]] bool is_in_other_space() const { return crosses; }

    template <class N>
    [[nodiscard]] auto may_hit(const Path<N>& path) const {
        decltype(path.time > 0.0F) is_near = false;
        for_bodies(path, [&](const Body& body, float /*index*/, auto is_in_box) {
            is_near = is_near || (is_in_box && body.may_hit(path, crosses, response));
        });
        return is_near;
    }

    template <class N>
    void sweep(const Path<N>& path, Hit<N>& hit) const {
        N taken_index = -1.0F;
        for_bodies(path, [&](const Body& body, float index, auto is_in_box) {
            Hit<N> own;
            body.sweep(path, crosses, response, own);
            take_if_first(hit, taken_index, own, index, is_in_box);
        });
    }

private:
    void for_bodies(const auto& path, const auto& visit) const {
        if (const CollisionScene* scene = path.surroundings.scene) {
            for_near_bodies(scene->tree, path, crosses, response,
                            [&](std::uint32_t index, auto is_in_box) {
                                visit(scene->bodies[index], static_cast<float>(index), is_in_box);
                            });
        }
    }
};

} // namespace detail

/// It works only in descriptions and scripts, because a `ParticleSystem` has no scene.
struct SceneCollider {
    static constexpr std::string_view name = "SceneCollider";
    static constexpr std::string_view help =
        "Makes particles collide with the game's scene, which is the obstacles and the ray caster "
        "that the game gives to the world.";
    using Needs = Parts<Position, Velocity>;

    float bounce = 0.5F;
    float friction = 0;
    bool kill = false;
    float particle_radius = 0;
    float depth_thickness = 0;

    void declare(Parameters& list) {
        detail::declare_response(list, *this);
        list.add("depth_thickness", depth_thickness,
                 {.help = "Above 0, particles on the GPU also collide with what the scene's depth "
                          "buffer shows, as if that were this thick.",
                  .unit = "units",
                  .lowest = 0});
    }

    using Prepared = detail::PreparedSceneCollider;

    [[nodiscard]] Prepared prepare(const Staging& staging) const {
        return {{bounce, friction, kill, particle_radius, true},
                staging.crosses_to(Space::world),
                depth_thickness};
    }
};

} // namespace mote
