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

/// A compiled description. It never changes, copies share it, and any number of worlds and threads
/// may use it at once. Null by default.
class Effect {
public:
    Effect() = default;

    explicit operator bool() const { return compiled_ != nullptr; }
    bool operator==(const Effect&) const = default;

    /// What it was compiled from; empty for a null effect. To change an effect, edit a copy of
    /// this.
    [[nodiscard]] const Description& description() const;

    /// An effect plays its own system, which is the first, and all that its `members` and
    /// sub-emitters reach. 0 for a null effect.
    [[nodiscard]] std::size_t system_count() const;
    /// The description of one of them; empty if there is no such one.
    [[nodiscard]] const Description& system(std::size_t index) const;

private:
    friend struct detail::Access;

    std::shared_ptr<const detail::CompiledEffect> compiled_;
};

/// Fails, naming each place and cause, if the description cannot be played. A null registry is the
/// stock behaviours. The effect does not keep the registry.
Result<Effect> compile(Description description, const Registry* registry = nullptr,
                       const Limits& limits = {});

} // namespace mote
