#include "runtime/kernels/kernels.hpp"

#include <mote/runtime/detail/implementation.hpp>

#if defined(MOTE_AVX2_KERNELS) && defined(_WIN32)
#include <intrin.h>
#endif

namespace mote {

#if defined(MOTE_AVX2_KERNELS)
namespace {

#if defined(_WIN32)
// MSVC has no built-in for this, and clang-cl's needs a library that it does not link.
#if defined(__GNUC__) || defined(__clang__)
[[gnu::target("xsave")]]
#endif
bool has_avx2() {
    const auto cpuid = [](int leaf) {
        std::array<int, 4> registers{};
        __cpuidex(registers.data(), leaf, 0);
        return registers;
    };
    constexpr int avx_and_xgetbv = 3 << 27;
    constexpr unsigned saves_wide_registers = 6;
    constexpr int avx2 = 1 << 5;
    return cpuid(0)[0] >= 7 && (cpuid(1)[2] & avx_and_xgetbv) == avx_and_xgetbv &&
           (_xgetbv(0) & saves_wide_registers) == saves_wide_registers && (cpuid(7)[1] & avx2) != 0;
}
#else
bool has_avx2() {
    __builtin_cpu_init(); // a host may make a world before main
    return __builtin_cpu_supports("avx2") != 0;
}
#endif

} // namespace
#endif

const detail::Kernels* detail::kernels_for(Isa isa) {
    switch (isa) {
#if defined(MOTE_SSE2_KERNELS)
    case Isa::sse2:
        return &sse2_kernels;
#endif
#if defined(MOTE_AVX2_KERNELS)
    case Isa::avx2:
        return &avx2_kernels;
#endif
#if defined(MOTE_NEON_KERNELS)
    case Isa::neon:
        return &neon_kernels;
#endif
#if defined(MOTE_WASM_KERNELS)
    // Scalar kernels would only add to the download. The compiler of effects reads their table, so
    // these stand in.
    case Isa::scalar:
    case Isa::wasm:
        return &wasm_kernels;
#else
    case Isa::scalar:
        return &scalar_kernels;
#endif
    default:
        return nullptr;
    }
}

bool is_available(Isa isa) {
#if defined(MOTE_AVX2_KERNELS)
    if (isa == Isa::avx2) {
        return has_avx2();
    }
#elif defined(MOTE_WASM_KERNELS)
    if (isa == Isa::scalar) {
        return false;
    }
#endif
    return detail::kernels_for(isa) != nullptr;
}

Isa fastest_isa() {
    for (const Isa isa : {Isa::avx2, Isa::sse2, Isa::neon, Isa::wasm}) {
        if (is_available(isa)) {
            return isa;
        }
    }
    return Isa::scalar;
}

std::string_view to_string(Isa isa) {
    constexpr std::array<std::string_view, detail::isa_count> names{"scalar", "sse2", "avx2",
                                                                    "neon", "wasm"};
    return names[static_cast<std::size_t>(isa)];
}

} // namespace mote
