// Turns one system of an instance into sprites or strips, in drawing order. Each thread has one,
// with its scratch memory.
#pragma once

#include "runtime/draw/draw_context.hpp"
#include "runtime/draw/draw_item.hpp"
#include "runtime/draw/sorting.hpp"
#include "runtime/draw/strip_writer.hpp"
#include "runtime/instance/effect_group.hpp"

#include <mote/runtime/draw_list.hpp>

namespace mote::detail {

/// Whether the SIMD kernel can draw trails in that style.
bool is_plain(const StripStyle& style);
bool are_points(const Description& description);
/// A detailed one has particle data even if its shaders read none.
DrawLayer layer_of(const SystemState& system, Layer layer, bool is_detailed);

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

/// Where one system's layer is written. What it does not have is null.
struct DrawOutput {
    Sprite* sprites = nullptr;
    Vec3* z_axes = nullptr;
    Vertex* vertices = nullptr;
    float* particle_data = nullptr;
};

class SpriteWriter {
public:
    /// There must be room for the item's `count`. Returns how many it wrote. With `jobs`, which
    /// must be idle, the work is shared among its threads. It fetches `upcoming` meanwhile.
    std::size_t write(const DrawContext& context, const DrawItem& item, const DrawOutput& output,
                      Upcoming upcoming, JobSystem* jobs);

    static std::size_t most_trail_vertices(const SystemState& system);

private:
    std::size_t write_sprites(const DrawContext& context, const DrawItem& item,
                              const DrawOutput& output);
    std::size_t write_trails(const DrawContext& context, const SystemState& system,
                             const DrawOutput& output);
    std::size_t write_ribbons(const DrawContext& context, const SystemState& system,
                              const DrawOutput& output);
    /// Calls `work(index, what to fetch meanwhile)` for each page.
    void for_pages(const Layout& layout, std::span<const Page> pages, Upcoming after,
                   const auto& work);
    /// The system's pages, or between fixed steps a copy that has been moved on. Any detached
    /// trails are one more page at the end.
    std::span<const Page> pages_of(const SystemState& system, bool with_detached_trails);
    /// For each particle, its place in the drawing order; null if any order will do. It also notes
    /// where each page's particles start.
    const std::uint32_t* places_of(const DrawContext& context, const SpriteProgram& program,
                                   const SystemState& system, std::span<const Page> pages,
                                   const Material& material);
    std::span<const float* const> in_drawing_order(const Layout& layout,
                                                   std::span<const Page> pages,
                                                   const std::uint32_t* places);

    /// Of the call under way.
    JobSystem* jobs_ = nullptr;
    Upcoming upcoming_;
    bool are_trails_ = false;

    DrawSorter sorter_;
    StripWriter strips_;
    std::vector<Page> pages_;
    std::vector<float> extrapolated_;
    std::vector<const float*> ordered_;
    SpriteStore unfinished_;
    std::vector<std::uint32_t> ids_;
    std::vector<float> depths_;
    std::vector<std::uint32_t> page_starts_;
    std::vector<Range> page_depths_;
};

} // namespace mote::detail
