// Who is in a world: its pools, its instances, and the handles that name them.
#pragma once

#include "runtime/world/crew.hpp"

namespace mote::detail {

class Roster {
public:
    struct Slot {
        InstanceState* root;
        std::uint32_t generation;
        /// While vacant: one more than the next vacant slot, or 0.
        std::uint32_t next_vacant;
    };

    Roster(Isa isa, const Scenery& scenery, Crew& crew, Memory& memory)
        : slots(memory), pools(memory), isa_(isa), scenery_(scenery), crew_(crew), memory_(memory) {
    }
    ~Roster();
    Roster(const Roster&) = delete;
    Roster& operator=(const Roster&) = delete;

    /// An active instance with its handle, and all else as new. Null if memory is short.
    InstanceState* add(const Effect& effect);
    void remove(InstanceState& root);
    /// Gives the handle of `old` to a new instance, as `add` makes one, and takes `old` off its
    /// list. The caller destroys that.
    InstanceState* succeed(InstanceState& old, const Effect& effect);
    /// Null for a stale handle.
    [[nodiscard]] InstanceState* find(Instance handle) const;

    static void activate(InstanceState& root);
    /// Takes it off its pool's list, and gives back its storage.
    void deactivate(InstanceState& root);

    /// Readies every pool for a world whose origin has moved by so much in all.
    void set_shift(Vector3<double> total);
    [[nodiscard]] Vector3<double> shift() const { return shift_; }

    // The parts that `add` and `remove` are made of, for restoring a snapshot.
    Pool* pool_for(const Effect& effect);
    InstanceState* create(Pool& pool);
    void destroy(InstanceState& root);
    void drop_unused_pools();

    Buffer<Slot> slots;
    Buffer<Pool*> pools;
    std::uint32_t first_vacant = 0;
    std::size_t instances = 0;

private:
    [[nodiscard]] Vec3 rounded_shift() const {
        return assemble<Vec3>([&](auto i) { return static_cast<float>(component<i>(shift_)); });
    }

    Isa isa_;
    const Scenery& scenery_;
    Crew& crew_;
    Memory& memory_;
    Vector3<double> shift_{0, 0, 0};
};

} // namespace mote::detail
