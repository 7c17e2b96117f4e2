#pragma once

#include <mote/core/result.hpp>
#include <mote/runtime/description.hpp>
#include <mote/runtime/limits.hpp>

namespace mote {

class Registry;

namespace detail {
struct CompiledEffect;
struct Access;
} // namespace detail

/// A description that has been compiled, so that a world can play it. It never changes, its copies
/// share their data, and any number of worlds and threads may use it at once. It is null by
/// default.
class Effect {
public:
    Effect() = default;

    explicit operator bool() const { return compiled_ != nullptr; }
    bool operator==(const Effect&) const = default;

    /// Returns the description that it was compiled from, which is empty for a null effect. To
    /// change an effect, edit a copy of this and compile it. The effects of a `Library` share the
    /// systems that they name, so the first call allocates this effect's own copy of those.
    [[nodiscard]] const Description& description() const;

    /// Returns how many systems it plays, which is 0 for a null effect. The first is its own. The
    /// others are those that its members and sub-emitters name, directly or through each other.
    [[nodiscard]] std::size_t system_count() const;
    /// Returns the description of one of those systems, or an empty one if the index is too large.
    [[nodiscard]] const Description& system(std::size_t index) const;

private:
    friend struct detail::Access;

    std::shared_ptr<const detail::CompiledEffect> compiled_;
};

/// Compiles a description. If it cannot be played, the failure names each place and cause. A null
/// registry means the built-in behaviours. The effect does not keep the registry.
Result<Effect> compile(Description description, const Registry* registry = nullptr,
                       const Limits& limits = {});

} // namespace mote
