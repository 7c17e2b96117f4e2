// Compiles effects, and each system that several of them play only once.
#pragma once

#include "runtime/compile/compile_system.hpp"

#include <map>

namespace mote::detail {

/// Every call on one compiler must pass the same types and limits.
class EffectCompiler {
public:
    /// `parts` are as `EffectSource` takes them, and each must have passed `validate`. The work
    /// that it does is added to `cost`, in the words of `Limits::expansion`.
    Result<Effect> compile(std::vector<SharedDescription> parts, const Types& types,
                           const Limits& limits, std::size_t& cost);

private:
    /// Copies `alike` if there is one, since the copy shares its stages' states.
    SharedSystem make_system(SystemNode node, std::size_t index, const GraphRole& role,
                             const CompiledSystem* alike, const Types& types, const Limits& limits);

    /// What `compile_system` works from: the description and its `GraphRole`.
    using Kind = std::pair<const Description*, GraphRole>;
    /// What the effect adds: the index, the delay, and the target, loops and flags of each edge.
    using Placement =
        std::tuple<std::size_t, double, std::vector<std::tuple<std::size_t, int, bool, bool>>>;

    std::map<Kind, std::map<Placement, SharedSystem>> known_;
    std::shared_ptr<KernelPool> kernel_pool_ = std::make_shared<KernelPool>();
};

} // namespace mote::detail
