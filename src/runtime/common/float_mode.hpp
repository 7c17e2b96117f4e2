#pragma once

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

#include <atomic>
#include <cstdint>

namespace mote::detail {

/// Holds the thread to IEEE's default arithmetic, then puts back the mode it had. Game threads
/// often flush denormals, which x86 and Arm do differently, or trap on the NaNs of unused lanes.
class StandardFloatMode {
public:
    StandardFloatMode() : saved_(read()) { write(standard); }
    ~StandardFloatMode() { write(saved_); }
    StandardFloatMode(const StandardFloatMode&) = delete;
    StandardFloatMode& operator=(const StandardFloatMode&) = delete;

private:
#if defined(__SSE2__) || defined(_M_X64)
    using Mode = unsigned;
    static constexpr Mode standard = 0x1F80;
    static Mode read() { return _mm_getcsr(); }
    static void write(Mode mode) {
        std::atomic_signal_fence(std::memory_order_seq_cst);
        _mm_setcsr(mode);
        std::atomic_signal_fence(std::memory_order_seq_cst);
    }
#elif defined(__aarch64__)
    using Mode = std::uint64_t;
    static constexpr Mode standard = 0;
    static Mode read() {
        Mode mode = 0;
        asm volatile("mrs %0, fpcr" : "=r"(mode));
        return mode;
    }
    static void write(Mode mode) { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
    using Mode = int;
    static constexpr Mode standard = 0;
    static Mode read() { return standard; }
    static void write(Mode /*mode*/) {}
#endif

    Mode saved_;
};

} // namespace mote::detail
