#pragma once

#include <cstddef>

namespace mote {

/// Limits on input, beyond which it is refused as a mistake. Each is far above real use.
struct Limits {
    /// The largest values that a system may give to the attributes of these names.
    int quota = 20'000'000;
    int emit_emitter_quota = 100'000;
    /// The most emitters in one system. Each other kind of block has this limit too.
    std::size_t behaviours = 256;
    /// The most systems that one effect plays, counting its members and sub-emitters.
    std::size_t systems = 64;
    /// The most steps of `iteration_interval`, or restarts of an emitter, in one update. Any time
    /// that is left after them is skipped and counted.
    int fixed_steps = 4096;

    /// The largest size of a script or a material file.
    std::size_t file_bytes = std::size_t{16} << 20;
    /// The deepest nesting of blocks, of bases, of variables, of imports and of code.
    std::size_t depth = 64;
    /// The most files that one script imports, directly or not.
    std::size_t imports = 256;
    /// The most words that inheritance, variables, members and sub-emitters may add to one file.
    /// The file's size in bytes is added to this limit.
    std::size_t expansion = 1'000'000;
    /// The most warnings, and the most errors, that are kept for one file. The rest are counted.
    std::size_t diagnostics = 1000;
    /// The most files and folders that are looked at in one media folder.
    std::size_t media_entries = 200'000;
    /// The largest width × height of a picture. Its file may have six bytes for each such pixel.
    std::size_t image_pixels = std::size_t{4096} * 4096;
    /// The largest size of an OBJ or FGA file.
    std::size_t model_bytes = std::size_t{128} << 20;

    /// The longest expression or block of code.
    std::size_t code_bytes = 65'536;
    /// The most operations in all of one system's code. Each component of a vector counts.
    std::size_t code_operations = 16'384;
};

} // namespace mote
