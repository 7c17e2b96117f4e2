#include "script/fga.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto grid = mote::detail::script::read_fga(std::string(data, data + size));
    if (grid ? !grid->is_sound() || grid->empty() : grid.reason().empty()) {
        std::abort();
    }
    return 0;
}
