#pragma once

#include <cstdint>
#include <string_view>

namespace mote {

/// The instruction sets that the kernels are compiled for. All give the same bits.
enum class Isa : std::uint8_t { scalar, sse2, avx2, neon };

/// Whether this build has kernels for it and this processor runs them.
bool is_available(Isa isa);
Isa fastest_isa();
std::string_view to_string(Isa isa);

} // namespace mote
