// A compiled system, made ready for one world.
#pragma once

#include "runtime/effect/compiled_effect.hpp"
#include "runtime/world/memory.hpp"

namespace mote::detail {

struct BoundSystem {
    BoundSystem(const CompiledSystem& played, Isa chosen, const Scenery& host, Memory& memory)
        : system(played), isa(static_cast<std::size_t>(chosen)), scenery(host), stages_(memory),
          wrapped_(memory) {}

    /// False if memory is short.
    [[nodiscard]] bool reserve() {
        return stages_.reserve(3 * system.affectors.size() +
                               (system.layout.heading != 0 ? 2 : 0)) &&
               (!system.description.local_space || wrapped_.reserve(2 * system.affectors.size()));
    }
    /// Picks the kernels, for a world whose origin has moved by `shift`.
    void bind(Vec3 shift);

    const CompiledSystem& system;
    std::size_t isa;
    const Scenery& scenery;
    Program program;

private:
    void find_shortcut(std::size_t last_to_need_velocity);

    Buffer<BoundStage> stages_;
    /// The constraints that `uneven_scale_kernels` pass their work on to.
    Buffer<BoundStage> wrapped_;
    std::vector<std::shared_ptr<const void>> shifted_states_;
};

} // namespace mote::detail
