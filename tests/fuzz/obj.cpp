#include <mote/mesh/obj.hpp>
#include <mote/runtime/scene.hpp>

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const mote::Result<mote::Mesh> mesh = mote::decode_obj(std::string(data, data + size));
    if (mesh ? mesh->empty() || mesh->corners().size() % 3 != 0 : mesh.reason().empty()) {
        std::abort();
    }
    if (const auto grid = mote::distance_grid(*mesh, 2);
        grid ? grid->empty() : grid.reason().empty()) {
        std::abort();
    }
    return 0;
}
