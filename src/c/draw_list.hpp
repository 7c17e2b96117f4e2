#pragma once

#include "c/objects.hpp"

#include <mote/runtime/draw_list.hpp>

struct mote_draw_list {
    mote::DrawList list;
    std::vector<mote_batch> batches;
    /// Four for each parameter of each batch, and where each batch's start.
    std::vector<float> parameters;
    std::vector<std::size_t> first_parameters;
    mote::ShaderSource shaders;
    /// The world's count of changes, and what it was when this was built.
    std::weak_ptr<const std::uint64_t> changes;
    std::uint64_t built_at = 0;

    [[nodiscard]] bool is_current() const {
        const auto now = changes.lock();
        return batches.empty() || (now && *now == built_at);
    }
};

namespace mote::c {

mote_batch describe(const DrawList& list, const Batch& batch);

/// Calls `act(batch)` if the list is current and has that batch.
mote_status with_batch(const mote_draw_list* list, std::size_t index,
                       std::initializer_list<const void*> needed, const auto& act) {
    return list == nullptr ? MOTE_NULL_POINTER : guarded(needed, [&] {
        return !list->is_current()             ? MOTE_STALE_HANDLE
               : index >= list->batches.size() ? MOTE_BAD_ARGUMENT
                                               : act(list->list.batches()[index]);
    });
}

constexpr bool are_alike(auto constant, auto enumerator) {
    return static_cast<int>(constant) == static_cast<int>(enumerator);
}

} // namespace mote::c
