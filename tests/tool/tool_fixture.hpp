// Runs the program in a scratch folder.
#pragma once

#include "support/files.hpp"
#include "support/play.hpp"

#include <mote/image/codec.hpp>

#include <nlohmann/json.hpp>

#include <sys/wait.h>

namespace mote::test {

using nlohmann::json;
using testing::StartsWith;

struct Outcome {
    int status;
    std::string out;
    std::string err;
};

class Tool : public testing::Test {
protected:
    Tool() {
        scratch.write(
            "a.particle",
            "particle_system Drip { quota 20; particle_width 4; particle_height 4\n"
            "emitter Point { emission_rate 10; time_to_live 1.55; angle 30; velocity 9; direction "
            "0 1 0 } }\n"
            "particle_system Second { quota 99; emitter Point { velocity 0; emission_rate 8 } }\n");
    }

    /// A line for the shell, run in the scratch folder.
    Outcome shell(const std::string& line) {
        const std::string tool_folder = std::filesystem::path(MOTE_TOOL).parent_path();
        const int status = std::system(("cd '" + scratch.path() + "' && PATH='" + tool_folder +
                                        "':$PATH && (" + line + ") >.out 2>.err")
                                           .c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents_of(scratch / ".out"),
                contents_of(scratch / ".err")};
    }

    json json_of(const std::string& line) {
        const Outcome outcome = shell(line + " --json");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return json::parse(outcome.out);
    }

    /// The share of its pixels that differ from the corner's.
    double ink_in(const std::string& name) {
        const Image image = *decode_image(contents_of(scratch / name), 1'000'000);
        double inked = 0;
        for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
            inked += image.rgba[at] != image.rgba[0] ? 1 : 0;
        }
        return inked / static_cast<double>(image.width * image.height);
    }

    ScratchFolder scratch;
};

} // namespace mote::test
