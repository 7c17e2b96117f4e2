#include "runtime/kernels/kernel_set.hpp"

namespace mote::detail {

namespace {
struct ThisFile;
}

constinit const Kernels sse2_kernels = KernelSet<Wide<float, xsimd::sse2>, ThisFile>::kernels;

} // namespace mote::detail
