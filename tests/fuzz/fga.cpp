#include "script/fga.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto file = mote::detail::script::read_fga(std::string(data, data + size));
    if (file ? !file->grid.is_sound() || file->grid.empty() : file.reason().empty()) {
        std::abort();
    }
    return 0;
}
