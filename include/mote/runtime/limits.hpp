#pragma once

#include <cstddef>

namespace mote {

/// Where input stops being an effect and becomes a mistake. Each is far above real use.
struct Limits {
    int quota = 20'000'000;
    int emit_emitter_quota = 100'000;
    /// Emitters in one system, and likewise affectors.
    std::size_t behaviours = 256;
    /// That one effect plays, with its members and sub-emitters.
    std::size_t systems = 64;
    /// Steps of `iteration_interval`, and restarts of an emitter, in one update. Time beyond them
    /// is skipped and counted.
    int fixed_steps = 4096;

    /// Of a script or a material file.
    std::size_t file_bytes = std::size_t{16} << 20;
    /// Of blocks within blocks, bases of bases, variables in variables and imports of imports.
    std::size_t depth = 64;
    /// Files that one script imports, directly or not.
    std::size_t imports = 256;
    /// Words that inheritance and variables may add to one file.
    std::size_t expansion = 1'000'000;
    /// Of one file; the rest are counted.
    std::size_t diagnostics = 1000;
    /// Files and folders looked at in one media folder.
    std::size_t media_entries = 200'000;
    /// Width × height of a picture. Its file may have four bytes for each, and half as many again.
    std::size_t image_pixels = std::size_t{4096} * 4096;
    /// Of an OBJ or FGA file.
    std::size_t model_bytes = std::size_t{128} << 20;
};

} // namespace mote
