#pragma once

#include <cstdint>
#include <string_view>

namespace mote {

/// The SIMD instruction sets that Mote's inner loops are compiled for. All give exactly the same
/// results.
enum class Isa : std::uint8_t { scalar, sse2, avx2, neon, wasm };

/// Returns whether this build includes the instruction set and this processor supports it.
bool is_available(Isa isa);
Isa fastest_isa();
std::string_view to_string(Isa isa);

} // namespace mote
