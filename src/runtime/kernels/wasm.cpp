#include "runtime/kernels/kernel_set.hpp"

namespace mote::detail {

namespace {
struct ThisFile;
}

constinit const Kernels wasm_kernels = KernelSet<Wide<float, xsimd::wasm>, ThisFile>::kernels;

} // namespace mote::detail
