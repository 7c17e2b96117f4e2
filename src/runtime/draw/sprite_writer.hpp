// Turns one system of an instance into sprites or strips, in drawing order. Each thread has one,
// with its scratch memory.
#pragma once

#include "runtime/draw/ribbons.hpp"
#include "runtime/draw/sorting.hpp"
#include "runtime/instance/effect_group.hpp"

#include <mote/runtime/draw_list.hpp>

namespace mote::detail {

struct DrawContext {
    const Kernels& kernels;
    const Camera& camera;
    Viewpoint viewpoint;
};

bool are_points(const Description& description);
/// Whether what it draws is a mirror image, as in local space under a mirrored node.
bool is_mirrored(const SystemState& system);
/// Whether it draws meshes whose Z axes do not follow from their X and Y.
bool needs_z_axes(const SystemState& system);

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

class SpriteWriter {
public:
    /// `sprites` has room for every particle. Returns how many it wrote. With `jobs`, which must be
    /// idle, the work is shared among its threads. `z_axes` is null unless it needs them.
    std::size_t write_sprites(const DrawContext& context, const SystemState& system,
                              const Bounds& bounds, Sprite* sprites, Vec3* z_axes, JobSystem* jobs);
    /// Likewise; `vertices` has room for `trail_vertices` or `RibbonWriter::most_vertices`.
    std::size_t write_trails(const DrawContext& context, const SystemState& system,
                             Vertex* vertices, JobSystem* jobs);
    std::size_t write_ribbons(const DrawContext& context, const SystemState& system,
                              Vertex* vertices);

    static std::size_t trail_vertices(const SystemState& system);

private:
    /// For each particle, its place in the drawing order; null if any order will do. It also notes
    /// where each page's particles start.
    const std::uint32_t* places_of(const DrawContext& context, const SpriteProgram& program,
                                   const SystemState& system, const Material& material,
                                   JobSystem* jobs);

    DrawSorter sorter_;
    RibbonWriter ribbons_;
    SpriteStore unfinished_;
    std::vector<std::uint32_t> ids_;
    std::vector<float> depths_;
    std::vector<std::uint32_t> page_starts_;
    std::vector<Range> page_depths_;
};

} // namespace mote::detail
