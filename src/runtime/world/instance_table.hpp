// A world's instances: the handles that name them, and their groups by effect.
#pragma once

#include "runtime/step/workers.hpp"

namespace mote::detail {

class InstanceTable {
public:
    struct Slot {
        /// Null while it is vacant.
        InstanceState* instance;
        std::uint32_t generation;
        /// While vacant: one more than the next vacant slot, or 0.
        std::uint32_t next_vacant;
    };

    InstanceTable(Isa isa, const CollisionScene& scene, Workers& workers, Memory& memory)
        : slots(memory), groups(memory), isa_(isa), scene_(scene), workers_(workers),
          memory_(memory) {}
    ~InstanceTable();
    InstanceTable(const InstanceTable&) = delete;
    InstanceTable& operator=(const InstanceTable&) = delete;

    /// An active instance with its handle, which has not started. Null if memory is short.
    InstanceState* add(const Effect& effect);
    /// The same, with the handle of `old`, which stops being active. The caller destroys that.
    InstanceState* add_in_place_of(InstanceState& old, const Effect& effect);
    void remove(InstanceState& instance);
    /// Null for a stale handle.
    [[nodiscard]] InstanceState* find(Instance handle) const;

    void for_each(const auto& visit) const {
        for (const Slot& slot : slots) {
            if (slot.instance != nullptr) {
                visit(*slot.instance);
            }
        }
    }

    /// Makes one that has finished, or is asleep, play again.
    static void wake(InstanceState& instance);
    /// Takes it off its group's list of active ones, and gives back its storage.
    void deactivate(InstanceState& instance);

    /// Readies every group for a world whose origin has moved by so much in all.
    void set_shift(Vector3<double> total);
    [[nodiscard]] Vector3<double> shift() const { return shift_; }

    // The parts that `add` and `remove` are made of, for restoring a snapshot.
    EffectGroup* group_for(const Effect& effect);
    InstanceState* create(EffectGroup& group);
    void destroy(InstanceState& instance);
    void drop_unused_groups();

    Buffer<Slot> slots;
    Buffer<EffectGroup*> groups;
    std::uint32_t first_vacant = 0;
    std::size_t count = 0;

private:
    static void activate(InstanceState& instance);
    InstanceState* create_active(const Effect& effect);

    [[nodiscard]] Vec3 rounded_shift() const {
        return assemble<Vec3>([&](auto i) { return static_cast<float>(component<i>(shift_)); });
    }

    Isa isa_;
    const CollisionScene& scene_;
    Workers& workers_;
    Memory& memory_;
    Vector3<double> shift_{0, 0, 0};
};

} // namespace mote::detail
