#pragma once

#include <mote/runtime/description.hpp>

#include <mutex>

namespace mote::detail {

using SharedDescription = std::shared_ptr<const Description>;

/// The descriptions that an effect was compiled from. Other effects may share them.
class EffectSource {
public:
    /// The first is the effect's own, and the rest are those that it may name. If the first has
    /// `systems`, the rest must be those.
    void assign(std::vector<SharedDescription> parts) { parts_ = std::move(parts); }

    /// The effect's own description with the others in its `systems`. They are copied on the first
    /// call, so that an effect which is only played never pays for that.
    [[nodiscard]] const Description& whole() const;

    bool operator==(const EffectSource& other) const;

private:
    std::vector<SharedDescription> parts_;
    mutable std::mutex mutex_;
    mutable std::unique_ptr<const Description> whole_;
};

} // namespace mote::detail
