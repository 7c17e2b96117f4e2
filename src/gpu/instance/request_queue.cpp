#include "gpu/instance/request_queue.hpp"

#include "gpu/simulation/events.hpp"

namespace mote::detail::gpu {

namespace {

std::size_t most_attribute_numbers(const CompiledEffect& effect) {
    std::size_t most = 0;
    for (const CompiledSystem& system : effect.systems) {
        most = std::max(most, system.layout.attribute_numbers);
    }
    return most;
}

} // namespace

RequestQueue::RequestQueue(Launcher& launcher, const CompiledEffect& effect)
    : launcher_(launcher), lists_{RecordList(launcher.context, most_attribute_numbers(effect)),
                                  RecordList(launcher.context, most_attribute_numbers(effect))},
      births_(effect.systems.size()), sorter_(launcher.context) {}

bool RequestQueue::expect(const SystemState& parent, std::size_t particles, bool are_newborn) {
    std::size_t room = room_;
    for (const SystemEdge& edge : parent.compiled().edges) {
        const std::size_t each = edge.rule.on == SubEmitter::On::collision              ? most_hits
                                 : edge.rule.on == SubEmitter::On::death || are_newborn ? 1
                                                                                        : 0;
        room = std::min(room + particles * each, most_requests);
        births_[edge.target] +=
            particles * each * static_cast<std::uint64_t>(parent.rule_of(edge).count);
    }
    // The shader has the list even if nothing can be added to it.
    RecordList& list = lists_[next_];
    if (!parent.compiled().edges.empty() &&
        !launcher_.reserve(list, list.words_for(room), list.words_for(room_),
                           list.words_for(most_requests))) {
        return false;
    }
    if (std::exchange(room_, room) == 0) {
        list.clear(0, 1);
    }
    return true;
}

auto RequestQueue::take(const DeviceBuffer& report, bool drops) -> Generation {
    const RecordList& taken = lists_[std::exchange(next_, 1 - next_)];
    const std::size_t most = drops ? 0 : room_;
    room_ = 0;
    sorter_.reserve(launcher_, most);
    queue_request_entries(launcher_, taken, most, sorter_.unsorted, report);
    Generation generation{{taken, sorter_.sort(launcher_, {most, sorter_.unsorted, 1})},
                          std::vector<std::uint64_t>(births_.size())};
    births_.swap(generation.births);
    return generation;
}

void RequestQueue::release() {
    for (RecordList& list : lists_) {
        list.release();
    }
    sorter_.release();
    room_ = 0;
    std::ranges::fill(births_, 0);
}

} // namespace mote::detail::gpu
