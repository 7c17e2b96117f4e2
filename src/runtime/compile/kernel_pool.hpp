// Keeps one copy of each behaviour's kernels, for all the stages that run them.
#pragma once

#include <mote/runtime/detail/implementation.hpp>

#include <algorithm>
#include <cstring>
#include <forward_list>

namespace mote::detail {

/// One behaviour's kernels, for each instruction set.
using KernelsByIsa = std::array<StageKernels, isa_count>;
using PooledKernels = std::span<const StageKernels, isa_count>;

inline constexpr KernelsByIsa no_kernels{};

/// A stage cannot point into its registry, because an effect may outlive that.
class KernelPool {
public:
    /// The result stays in place for as long as the pool lasts.
    PooledKernels keep(const KernelsByIsa& kernels) {
        const auto found = std::ranges::find_if(kept_, [&](const KernelsByIsa& known) {
            return std::memcmp(known.data(), kernels.data(), sizeof kernels) == 0;
        });
        return found != kept_.end() ? *found : kept_.emplace_front(kernels);
    }

private:
    std::forward_list<KernelsByIsa> kept_;
};

} // namespace mote::detail
