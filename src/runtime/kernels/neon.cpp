#include "runtime/kernels/kernel_set.hpp"

namespace mote::detail {

namespace {
struct ThisFile;
}

constinit const Kernels neon_kernels = KernelSet<Wide<float, xsimd::neon64>, ThisFile>::kernels;

} // namespace mote::detail
