// The input is the statements of a `Code` affector, an expression, and the statements of `shade`.
#include "one_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string code(data, data + size);
    const std::string names =
        "parameter t { default 0 2 0 }; attribute h { default 0 1 }; curve c { key 0 1 }\n";
    const std::string script =
        "particle_system a { " + names +
        "emitter Point { emission_rate 99 }; affector Code { on_step {\n" + code +
        "\n} } }\nparticle_system b { " + names + "emitter Point { position = " + code +
        "\n} }\nparticle_system c { " + names + "emitter Point {}; shade {\n" + code + "\n} }";
    const std::vector<std::uint8_t> bytes(script.begin(), script.end());
    mote::fuzz::OneFile("a.particle", bytes.data(), bytes.size()).exercise();
    return 0;
}
