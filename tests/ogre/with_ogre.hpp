// For tests beside the real OGRE. MOTE_OGRE names a build of reference.cpp; scripts/compare.sh sets
// it.
#pragma once

#include "ogre/ogre_program.hpp"
#include "support/files.hpp"
#include "support/play.hpp"

namespace mote::test {

/// Of a row that `trace` prints.
enum Column : std::uint8_t {
    step,
    instance,
    x,
    y,
    z,
    vx,
    vy,
    vz,
    r,
    g,
    b,
    a,
    width,
    height,
    rotation,
    age,
    life
};

inline std::vector<double> row_of(const ParticleState& p) {
    return {0,
            0,
            p.position.x,
            p.position.y,
            p.position.z,
            p.velocity.x,
            p.velocity.y,
            p.velocity.z,
            p.colour.r,
            p.colour.g,
            p.colour.b,
            p.colour.a,
            p.size.x,
            p.size.y,
            p.rotation,
            p.age,
            p.lifespan};
}

class WithOgre : public testing::Test {
protected:
    void SetUp() override {
        const char* named = std::getenv("MOTE_OGRE");
        if (named == nullptr) {
            GTEST_SKIP() << "run scripts/compare.sh";
        }
        program = named;
        is_14 = ogre("version", "", {}).at(0).at(0) == 14;
    }

    Rows ogre(const std::string& mode, const std::string& script, std::vector<std::string> keys,
              const std::string& system = "a") {
        keys.insert(keys.begin(),
                    {program, mode, scratch.write("script.particle", script), system});
        const std::optional<Rows> rows = run_ogre(keys);
        EXPECT_TRUE(rows) << "OGRE failed on " << system;
        return rows.value_or(Rows{});
    }

    ScratchFolder scratch;
    std::string program;
    bool is_14 = false;
};

} // namespace mote::test
