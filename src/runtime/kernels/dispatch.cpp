#include "runtime/kernels/kernels.hpp"

namespace mote {

const detail::Kernels* detail::kernels_for(Isa isa) {
#if defined(MOTE_X86_KERNELS)
    if (isa == Isa::sse2 || isa == Isa::avx2) {
        return isa == Isa::sse2 ? &sse2_kernels : &avx2_kernels;
    }
#elif defined(MOTE_NEON_KERNELS)
    if (isa == Isa::neon) {
        return &neon_kernels;
    }
#endif
    return isa == Isa::scalar ? &scalar_kernels : nullptr;
}

bool is_available(Isa isa) {
#if defined(MOTE_X86_KERNELS)
    __builtin_cpu_init(); // a host may make a world before main
    if (isa == Isa::avx2 && __builtin_cpu_supports("avx2") == 0) {
        return false;
    }
#endif
    return detail::kernels_for(isa) != nullptr;
}

Isa fastest_isa() {
    for (const Isa isa : {Isa::avx2, Isa::sse2, Isa::neon}) {
        if (is_available(isa)) {
            return isa;
        }
    }
    return Isa::scalar;
}

std::string_view to_string(Isa isa) {
    constexpr std::array<std::string_view, 4> names{"scalar", "sse2", "avx2", "neon"};
    return names[static_cast<std::size_t>(isa)];
}

} // namespace mote
