// What a draw list is built from.
#pragma once

#include "runtime/instance/instance_state.hpp"
#include "runtime/shaders/draw_layer.hpp"

namespace mote::detail {

void for_layers(const CompiledSystem& system, const auto& visit) {
    if (system.layout.trail != 0) {
        visit(Layer::trails);
    }
    if (const Look look = system.description.renderer; look != Look::none) {
        visit(look == Look::ribbon ? Layer::ribbons : Layer::sprites);
    }
}

/// In the order in which they are drawn.
enum class DrawPass : std::uint8_t { writes_depth, refracts, translucent };

/// Its `system` is null if it is not drawn.
struct DrawItem : DrawLayer {
    const Material* material = nullptr;
    const ShaderPlan* shaders = nullptr;
    /// Of its system.
    Bounds bounds{};
    /// Its pass, and then how near its instance is.
    std::uint64_t rank = 0;
    Instance instance{};
    std::uint32_t group = 0;
    std::uint32_t system_index = 0;
    std::uint32_t frame = 0;
    Vector2<int> cells{};
    /// Items with the same one can share a merged batch. It is 0 for those that cannot.
    std::uint32_t merge_state = 0;
    Batch::Kind kind = Batch::Kind::sprites;
    bool is_order_free = false;
    /// Points have a size on the screen, and a GPU's bounds come late.
    bool may_exceed_bounds = false;
    /// Its `count` is then 0, and nothing is written for it.
    bool is_on_gpu = false;
    bool is_mirrored = false;
    /// Some of its sprites may be out of view, and are to be left out.
    bool culls_each = false;
    /// Its sprites are sorted among those of other items.
    bool is_interleaved = false;
    /// It is written before it has a place, and copied there. Only then is its `count` exact.
    bool is_staged = false;
    /// Its system has enough particles to share among threads.
    bool is_large = false;
    /// Of sprites or vertices.
    std::size_t count = 0;
    /// Where they and their particle data are staged.
    std::size_t staged_first = 0;
    std::size_t staged_data = 0;
    Upcoming first_page{};

    [[nodiscard]] DrawPass pass() const { return static_cast<DrawPass>(rank >> 32U); }
};

/// Consecutive sprites or vertices of an item, and their place in the list. It is the whole item,
/// unless that is interleaved.
struct DrawRun {
    DrawItem* item = nullptr;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t first = 0;
    std::size_t first_data = 0;
};

} // namespace mote::detail
