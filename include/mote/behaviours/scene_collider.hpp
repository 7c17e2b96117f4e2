#pragma once

#include <mote/behaviours/detail/body.hpp>

namespace mote {

class RayCaster;

namespace detail {

/// What the host has given a world to collide with.
struct CollisionScene {
    std::span<const Body> bodies;
    RayCaster* rays = nullptr;
};

struct PreparedSceneCollider {
    static constexpr bool reads_kick = true;

    Response response;
    bool crosses = false;

    [[nodiscard]] static bool reads_surroundings() { return true; }
    [[nodiscard]] bool is_in_other_space() const { return crosses; }

    template <class N>
    [[nodiscard]] auto may_hit(const Path<N>& path) const {
        decltype(path.time > 0.0F) is_near = false;
        for (const Body& body : bodies_around(path)) {
            is_near = is_near || body.may_hit(path, crosses, response);
        }
        return is_near;
    }

    void sweep(const auto& path, auto& hit) const {
        for (const Body& body : bodies_around(path)) {
            body.sweep(path, crosses, response, hit);
        }
    }

private:
    static std::span<const Body> bodies_around(const auto& path) {
        const CollisionScene* scene = path.surroundings.scene;
        return scene != nullptr ? scene->bodies : std::span<const Body>();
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

    void declare(Parameters& list) { detail::declare_response(list, *this); }

    using Prepared = detail::PreparedSceneCollider;

    [[nodiscard]] Prepared prepare(const Staging& staging) const {
        return {{bounce, friction, kill, particle_radius, true}, staging.crosses_to(Space::world)};
    }
};

} // namespace mote
