#pragma once

#include <cstddef>
#include <memory>

namespace mote {

namespace detail {
struct SavedWorld;
struct Access;
} // namespace detail

/// A saved copy of a world's state, for rollback. It is empty by default, and is valid only in this
/// process. It keeps the effects that it uses alive, and may outlive the world. Its memory comes
/// from the global heap, and is reused if you save into the same snapshot again.
class Snapshot {
public:
    Snapshot();
    ~Snapshot();
    Snapshot(Snapshot&& other) noexcept;
    Snapshot& operator=(Snapshot&& other) noexcept;

    /// Returns the size of the saved state, which is 0 if the snapshot is empty.
    [[nodiscard]] std::size_t bytes() const;

private:
    friend struct detail::Access;

    std::unique_ptr<detail::SavedWorld> state_;
};

} // namespace mote
