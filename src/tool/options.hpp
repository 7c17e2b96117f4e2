// What the command line asked for, and the commands that act on it. Each returns the exit status.
#pragma once

#include "tool/hdr_target.hpp"

#include <mote/core/floats.hpp>
#include <mote/core/result.hpp>
#include <mote/runtime/description.hpp>
#include <mote/runtime/isa.hpp>
#include <mote/runtime/lighting.hpp>

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace mote::tool {

inline constexpr int exit_worked = 0;
inline constexpr int exit_bad_input = 1;
inline constexpr int exit_wrong_call = 2;

/// Ends the tool with a message.
struct Stop : std::runtime_error {
    explicit Stop(const std::string& message, int exit_status = exit_bad_input)
        : std::runtime_error(message), status(exit_status) {}

    int status;
};

template <class T>
T or_stop(Result<T> result) {
    if (!result) {
        throw Stop(result.reason());
    }
    return std::move(*result);
}

struct Options {
    std::vector<std::string> paths;
    std::vector<std::string> media;
    bool json = false;
    bool strict = false;

    std::string file;
    std::optional<std::string> system;
    double time = 5;
    bool has_time = false;
    double fps = 60;
    std::uint32_t seed = 1;
    std::size_t instances = 1;
    int threads = 1;
    std::optional<Isa> isa;
    /// In place of what each system asks for.
    std::optional<Simulation> device;
    Vec3 source_velocity{0, 0, 0};
    std::vector<std::pair<std::string, Floats>> parameters;
    std::string out;

    std::size_t width = 640;
    std::size_t height = 480;
    /// Degrees around the effect and above it.
    std::optional<Vec2> view;
    /// In place of the framing that the tool would choose.
    std::optional<Vec3> eye;
    Vec3 target{0, 0, 0};
    std::optional<Vec3> background;
    PostProcess post;
    bool sorts_across_instances = false;
    /// A warm sun from above, to the right and in front, under a blue sky.
    Lighting lighting{{0.26F, 0.29F, 0.36F}, {-0.6F, -0.7F, -0.4F}, {1, 0.94F, 0.84F}};
    /// Seconds played before an animation starts.
    double skip = 0;

    std::size_t sheet_columns = 8;
    std::size_t sheet_rows = 8;
    bool loops = false;
    bool premultiplied = false;

    bool writes_merged_shaders = false;

    std::string type;
    bool markdown = false;
};

int check(const Options& options);
int sim(const Options& options);
int render(const Options& options);
int bake(const Options& options);
int shader(const Options& options);
int view(const Options& options);
int describe(const Options& options);

} // namespace mote::tool
