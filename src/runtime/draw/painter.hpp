// Turns one system of an instance into sprites or strips, in drawing order. Each thread has one,
// with its scratch memory.
#pragma once

#include "runtime/draw/ranking.hpp"
#include "runtime/draw/ribbons.hpp"
#include "runtime/world/pool.hpp"

#include <mote/runtime/draw_list.hpp>

namespace mote::detail {

struct Scene {
    const Kernels& kernels;
    const Camera& camera;
    Viewpoint viewpoint;
};

bool are_points(const Description& description);
/// Whether what it draws is a mirror image, as in local space under a mirrored node.
bool is_mirrored(const InstanceState& instance);
/// Whether it draws meshes whose Z axes do not follow from their X and Y.
bool needs_z_axes(const InstanceState& instance);

/// Whether it makes no difference in which order such sprites are drawn.
bool is_order_free(const Material& material);

/// Aligned so that no sprite straddles two cache lines. Growing does not keep the contents.
class SpriteStore {
public:
    std::span<Sprite> at_least(std::size_t count);

private:
    struct Release {
        void operator()(Sprite* sprites) const {
            ::operator delete(sprites, std::align_val_t{sizeof(Sprite)});
        }
    };

    std::unique_ptr<Sprite, Release> sprites_;
    std::size_t capacity_ = 0;
};

class Painter {
public:
    /// `sprites` has room for every particle. Returns how many it wrote. With `jobs`, which must be
    /// idle, the work is shared among its threads. `z_axes` is null unless it needs them.
    std::size_t paint(const Scene& scene, const InstanceState& instance, const Bounds& bounds,
                      Sprite* sprites, Vec3* z_axes, JobSystem* jobs);
    /// Likewise; `vertices` has room for `trail_vertices` or `RibbonWriter::most_vertices`.
    std::size_t paint_trails(const Scene& scene, const InstanceState& instance, Vertex* vertices,
                             JobSystem* jobs);
    std::size_t paint_ribbons(const Scene& scene, const InstanceState& instance, Vertex* vertices);

    static std::size_t trail_vertices(const InstanceState& instance);

private:
    /// For each particle, its place in the drawing order; null if any order will do. It also notes
    /// where each page's particles start.
    const std::uint32_t* places_of(const Scene& scene, const SpriteProgram& program,
                                   const InstanceState& instance, const Material& material,
                                   JobSystem* jobs);

    Ranking ranking_;
    RibbonWriter ribbons_;
    SpriteStore unfinished_;
    std::vector<std::uint32_t> ids_;
    std::vector<float> depths_;
    std::vector<std::uint32_t> page_starts_;
    std::vector<Range> page_depths_;
};

} // namespace mote::detail
