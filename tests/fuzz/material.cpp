#include "one_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    mote::fuzz::OneFile("a.material", data, size).exercise();
    return 0;
}
