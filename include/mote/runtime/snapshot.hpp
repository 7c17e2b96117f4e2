#pragma once

#include <cstddef>
#include <memory>

namespace mote {

namespace detail {
struct SavedWorld;
struct Access;
} // namespace detail

/// A world's state, in this process's memory; empty by default. It keeps its effects alive, and may
/// outlive the world. Saving into the same one again reuses its memory, which is the global heap's.
class Snapshot {
public:
    Snapshot();
    ~Snapshot();
    Snapshot(Snapshot&& other) noexcept;
    Snapshot& operator=(Snapshot&& other) noexcept;

    /// Of the state that it holds; 0 while it is empty.
    [[nodiscard]] std::size_t bytes() const;

private:
    friend struct detail::Access;

    std::unique_ptr<detail::SavedWorld> state_;
};

} // namespace mote
