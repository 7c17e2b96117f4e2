#include "runtime/kernels/kernel_set.hpp"

namespace mote::detail {

namespace {
struct ThisFile;
}

constinit const Kernels avx2_kernels = KernelSet<Wide<float, xsimd::avx2>, ThisFile>::kernels;

} // namespace mote::detail
