// A script in a scratch folder, open in the viewer's workbench.
#pragma once

#include "support/files.hpp"
#include "support/play.hpp"

#include "tool/view/commands.hpp"

#include <mote/image/codec.hpp>
#include <mote/mesh/obj.hpp>

namespace mote::test {

using testing::Not;
using tool::BlockAddress;

inline BlockAddress emitter(std::size_t index, const std::string& system = "a") {
    return {system, "emitter", index};
}

inline BlockAddress affector(std::size_t index, const std::string& system = "a") {
    return {system, "affector", index};
}

/// With one stretch of it replaced, which must be there.
inline std::string with(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

class Editing : public testing::Test {
protected:
    void open(const std::string& script) {
        scratch.write("a.particle", script);
        open_path(scratch / "a.particle");
    }

    void open_path(const std::string& path) {
        bench.emplace(path, LoadOptions{.media = {MOTE_SOURCE_DIR "/effects"},
                                        .decode_image = decode_image,
                                        .decode_mesh = decode_obj});
        edit.emplace(*bench);
        bench->choose("a");
    }

    /// The file's bytes after saving.
    std::string saved() {
        EXPECT_EQ(bench->problem, "");
        edit->save();
        return contents_of(bench->path());
    }

    void change_on_disk(const std::string& script) {
        const auto later =
            std::filesystem::last_write_time(bench->path()) + std::chrono::seconds(1);
        scratch.write("a.particle", script);
        std::filesystem::last_write_time(bench->path(), later);
        bench->poll();
    }

    [[nodiscard]] const Description& played() const { return bench->effect().description(); }
    [[nodiscard]] const tool::ShownBlock& block(const BlockAddress& address) const {
        return *find_block(*bench->systems(), address);
    }
    [[nodiscard]] std::vector<std::string> affector_types() const {
        std::vector<std::string> types;
        std::ranges::transform(played().affectors, std::back_inserter(types), &Behaviour::type);
        return types;
    }

    ScratchFolder scratch;
    std::optional<tool::Workbench> bench;
    std::optional<tool::Commands> edit;
};

inline const std::string commented = R"(// The top.
particle_system a
{
    quota 50 // few

    emitter Point
    {
        emission_rate 10   // steady
        velocity      9
    }

    // It falls.
    affector LinearForce { force_vector 0 -9 0 } // gently
    affector Drag
    {
        rate 2 /* thick */
    }
}
)";

} // namespace mote::test
