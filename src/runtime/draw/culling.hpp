// Finds what a camera sees of a world, and puts it in order from far to near.
#pragma once

#include "runtime/draw/draw_item.hpp"
#include "runtime/draw/light_list.hpp"
#include "runtime/world/world_state.hpp"

namespace mote::detail {

class Culler {
public:
    explicit Culler(const DrawListOptions& options) : options_(options) {}

    /// Of the whole world, or of `only` one instance. The items hold until the next call.
    std::span<DrawItem> cull(const WorldState& world, const Viewpoint& view,
                             std::optional<Instance> only, LightList& lights);

private:
    /// An instance, with room among the items for each of its layers.
    struct Candidate {
        const InstanceState* instance;
        std::size_t first_item;
        std::uint32_t group;
    };

    /// Returns where their items end.
    std::size_t add_candidates(std::span<const InstanceState* const> instances, std::uint32_t group,
                               std::size_t first_item, const Viewpoint& view, LightList& lights);
    void fill_items(const Candidate& candidate, const Viewpoint& view);
    [[nodiscard]] DrawItem item_for(const SystemState& system, Layer layer) const;

    DrawListOptions options_;
    std::vector<Candidate> candidates_;
    std::vector<DrawItem> items_;
};

} // namespace mote::detail
