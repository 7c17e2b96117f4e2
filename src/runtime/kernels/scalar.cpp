#include "runtime/kernels/kernel_set.hpp"

namespace mote::detail {

namespace {
struct ThisFile;
}

constinit const Kernels scalar_kernels = KernelSet<float, ThisFile>::kernels;

} // namespace mote::detail
