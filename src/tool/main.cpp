// The command line.
#include "core/number_prefix.hpp"
#include "tool/console.hpp"
#include "tool/options.hpp"
#include "tool/platform.hpp"

#include <CLI/CLI.hpp>

namespace mote::tool {

namespace {

/// `count` finite numbers within a range, between separators.
std::vector<double> numbers_in(const std::string& flag, const std::string& text,
                               std::string_view form, std::size_t count, double lowest,
                               double highest) {
    std::vector<double> numbers;
    const char* at = text.data();
    const char* const end = at + text.size();
    for (double number = 0; numbers.size() < count; numbers.push_back(number)) {
        const auto [value, rest] = detail::decimal_prefix({at, end});
        const char* const next = end - rest.size();
        number = value;
        const bool is_last = numbers.size() + 1 == count;
        const bool is_followed_well =
            is_last ? next == end : next != end && (*next == ',' || *next == 'x' || *next == 'X');
        if (next == at || !is_followed_well || std::isnan(number) || number < lowest ||
            number > highest) {
            throw CLI::ValidationError(flag, detail::concat(detail::quote(text), " is not ", form,
                                                            " from ", lowest, " to ", highest));
        }
        at = next + (is_last ? 0 : 1);
    }
    return numbers;
}

template <class T>
void add_number(CLI::App& command, const std::string& flag, T& target, double lowest,
                double highest, const std::string& help) {
    const auto read = [&target, flag, lowest, highest](const std::string& text) {
        const double number = numbers_in(flag, text, "a number", 1, lowest, highest).front();
        target = static_cast<T>(number);
        if (static_cast<double>(target) != number) {
            throw CLI::ValidationError(
                flag, detail::concat(detail::quote(text), " is not a whole number"));
        }
    };
    command
        .add_option_function<std::string>(flag, read,
                                          detail::concat(help, " (default ", target, ")"))
        ->type_name(flag == "--time" || flag == "--skip" ? "S" : "N");
}

template <class Vector, class Target>
void add_vector(CLI::App& command, const std::string& flag, const std::string& form, Target& target,
                double lowest, double highest, const std::string& help) {
    const auto read = [&target, flag, form, lowest, highest](const std::string& text) {
        const std::vector<double> numbers =
            numbers_in(flag, text, form + " with each", Vector::size, lowest, highest);
        target = detail::assemble<Vector>([&](auto i) { return static_cast<float>(numbers[i]); });
    };
    command.add_option_function<std::string>(flag, read, help)->type_name(form);
}

void add_reading_flags(CLI::App& command, Options& options) {
    command
        .add_option(
            "--media", options.media,
            "A folder to search, with its subfolders, for materials and textures; repeatable")
        ->type_name("DIR")
        ->allow_extra_args(false);
    command.add_flag("--json", options.json, "Print the result as JSON");
}

void add_script_flags(CLI::App& command, Options& options) {
    command.add_option("file", options.file, "A .particle or .mote script")
        ->required()
        ->type_name("FILE");
    command
        .add_option_function<std::string>(
            "--system", [&](const std::string& name) { options.system = name; },
            "The system to play (default: the file's first)")
        ->type_name("NAME");
}

void add_device_flag(CLI::App& command, Options& options) {
    const auto read = [&](const std::string& name) {
        if (name != "cpu" && name != "gpu") {
            throw CLI::ValidationError("--device", detail::quote(name) + " is not cpu or gpu");
        }
        options.device = name == "gpu" ? Simulation::gpu : Simulation::cpu;
    };
    command
        .add_option_function<std::string>(
            "--device", read, "cpu or gpu, for every system (default: each one's `simulation`)")
        ->type_name("NAME");
}

void add_playing_flags(CLI::App& command, Options& options) {
    add_script_flags(command, options);
    add_number(command, "--time", options.time, 0, 1e6, "Seconds to play");
    add_number(command, "--fps", options.fps, 1e-3, 1e6, "Steps a second");
    add_number(command, "--seed", options.seed, 0, 4294967295.0, "For the random numbers");
    add_number(command, "--instances", options.instances, 1, 1e6,
               "Copies to play, each with a seed of its own");
    add_number(command, "--threads", options.threads, 1, 256,
               "Threads; the result does not depend on them");
    const auto read_isa = [&](const std::string& name) {
        for (const Isa isa : {Isa::scalar, Isa::sse2, Isa::avx2, Isa::neon}) {
            options.isa = name == to_string(isa) ? isa : options.isa;
        }
        if (!options.isa || !is_available(*options.isa)) {
            throw CLI::ValidationError(
                "--isa", options.isa ? "this machine cannot run " + name
                                     : detail::quote(name) + " is not scalar, sse2, avx2 or neon");
        }
    };
    command
        .add_option_function<std::string>("--isa", read_isa,
                                          "scalar, sse2, avx2 or neon (default: the fastest here)")
        ->type_name("NAME");
    add_device_flag(command, options);
    add_vector<Vec3>(command, "--move", "X,Y,Z", options.source_velocity, -1e9, 1e9,
                     "The source's velocity, from the origin");
    const auto read_settings = [&](const std::vector<std::string>& settings) {
        for (const std::string& setting : settings) {
            const std::size_t equals = setting.rfind('=');
            if (equals == std::string::npos) {
                throw CLI::ValidationError("--set", detail::quote(setting) + " is not NAME=VALUE");
            }
            const std::string text = setting.substr(equals + 1);
            const std::size_t count = std::min<std::size_t>(
                static_cast<std::size_t>(std::ranges::count(text, ',')) + 1, 4);
            std::array<float, 4> numbers{};
            std::ranges::transform(
                numbers_in("--set", text, count == 1 ? "a number" : "up to 4 numbers, each", count,
                           -1e10, 1e10),
                numbers.begin(), [](double number) { return static_cast<float>(number); });
            options.parameters.emplace_back(setting.substr(0, equals),
                                            Floats::from(numbers.data(), count));
        }
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--set", read_settings,
            "A parameter that the script declares, such as heat=2 or target=1,2,3; repeatable")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    add_reading_flags(command, options);
}

void add_size(CLI::App& command, const std::string& flag, std::size_t& across, std::size_t& down,
              double most, const std::string& help) {
    const auto read = [&across, &down, flag, most](const std::string& text) {
        const std::vector<double> size = numbers_in(flag, text, "WxH with each", 2, 1, most);
        if (size[0] != std::floor(size[0]) || size[1] != std::floor(size[1])) {
            throw CLI::ValidationError(flag, detail::quote(text) + " is not in whole numbers");
        }
        across = static_cast<std::size_t>(size[0]);
        down = static_cast<std::size_t>(size[1]);
    };
    command.add_option_function<std::string>(flag, read, help)->type_name("WxH");
}

void add_view(CLI::App& command, Options& options) {
    add_vector<Vec2>(
        command, "--view", "AROUND,ABOVE", options.view, -360, 360,
        "Where the camera stands, in degrees from +Z (default: where the effect shows well)");
}

void add_drawing_flags(CLI::App& command, Options& options) {
    const auto read_bloom = [&](const std::string& text) {
        options.post.bloom =
            static_cast<float>(numbers_in("--bloom", text, "a number", 1, 0, 100).front());
    };
    command
        .add_option_function<std::string>("--bloom", read_bloom,
                                          "Make bright pixels glow, with this strength (default 1)")
        ->type_name("[N]");
    command.add_flag("--tone-map", options.post.tone_maps,
                     "Roll bright colours off towards white, instead of clipping them");
    add_vector<Vec3>(command, "--light", "X,Y,Z", options.lighting.direction, -1e9, 1e9,
                     "The way that the light on lit systems travels (default -0.6,-0.7,-0.4)");
    add_vector<Vec3>(command, "--light-colour", "R,G,B", options.lighting.colour, 0, 1e4,
                     "Its colour (default 1,0.94,0.84)");
    add_vector<Vec3>(command, "--ambient", "R,G,B", options.lighting.ambient, 0, 1e4,
                     "The light from all around (default 0.26,0.29,0.36)");
    command.add_flag("--sort-across-instances", options.sorts_across_instances,
                     "Sort blended sprites among those of other systems and instances");
}

void add_sheet_flags(CLI::App& command, Options& options) {
    command.add_option("--out", options.out, "X.png; X.json and X.sheet.particle go beside it")
        ->required()
        ->type_name("FILE");
    add_size(command, "--sheet", options.sheet_columns, options.sheet_rows, 256,
             "Columns and rows of frames (default 8x8)");
    add_size(command, "--size", options.width, options.height, 4096,
             "Of one cell, in pixels (default 128x128)");
    add_view(command, options);
    add_number(command, "--skip", options.skip, 0, 1e6, "Seconds at the start to leave out");
    command.add_flag("--loop", options.loops, "Make a loop of --time seconds, with no seam")
        ->excludes("--skip");
    command.add_flag("--premultiplied", options.premultiplied,
                     "Premultiplied alpha, which is exact where light and smoke mix");
}

void add_picture_flags(CLI::App& command, Options& options) {
    command
        .add_option(
            "--out", options.out,
            "X.png for the last frame, X.gif or X.webp for an animation, X%04d.png for every frame")
        ->required()
        ->type_name("FILE");
    add_size(command, "--size", options.width, options.height, 8192, "In pixels (default 640x480)");
    add_view(command, options);
    add_vector<Vec3>(command, "--eye", "X,Y,Z", options.eye, -1e9, 1e9,
                     "Put the camera here, in place of framing the effect");
    add_vector<Vec3>(command, "--target", "X,Y,Z", options.target, -1e9, 1e9,
                     "What a camera at --eye looks at (default 0,0,0)");
    command.get_option("--eye")->excludes("--view");
    command.get_option("--target")->needs("--eye");
    add_number(command, "--skip", options.skip, 0, 1e6,
               "Seconds at the start to leave out of an animation");
    add_vector<Vec3>(command, "--background", "R,G,B", options.background, 0, 1,
                     "From 0 to 1 (default: to suit the material)");
}

/// Last first, as CLI11 takes them. `--bloom` may have no number, even before the script's name.
std::vector<std::string> arguments_to_parse(std::span<char*> arguments) {
    std::vector<std::string> words(arguments.rbegin(), arguments.rend());
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (words[index] == "--bloom" && (index == 0 || !detail::plain_number(words[index - 1]))) {
            words[index] += "=1";
        }
    }
    return words;
}

int run(int count, char** arguments) {
    Options options;
    CLI::App app("Mote plays particle effects.", "mote");
    app.set_version_flag("--version", "mote " MOTE_VERSION);
    app.require_subcommand(0, 1);
    app.footer("Examples:\n"
               "  mote check effects\n"
               "  mote sim effects/campfire.particle --time 3 --out particles.csv\n"
               "  mote render effects/campfire.particle --out campfire.gif\n"
               "  mote view effects/campfire.particle\n"
               "  mote describe DeflectorPlane\n\n"
               "Exit status: 0 if it worked, 1 for bad input, 2 for a wrong call.");

    CLI::App& checking =
        *app.add_subcommand("check", "Read scripts, and report their systems and problems");
    checking
        .add_option("paths", options.paths,
                    "Scripts, or folders to search for .particle and .mote files")
        ->required()
        ->type_name("PATH");
    checking.add_flag("--strict", options.strict, "Fail on warnings too");
    add_reading_flags(checking, options);
    checking.footer("Examples:\n  mote check fire.particle\n  mote check game/particles --media "
                    "game/materials --strict");

    CLI::App& simulating =
        *app.add_subcommand("sim", "Play a system with no graphics, and summarise it");
    add_playing_flags(simulating, options);
    simulating
        .add_option("--out", options.out,
                    "X.csv or X.ply for the final particles, or X%04d.ply for those of every step")
        ->type_name("FILE");
    simulating.footer("Examples:\n  mote sim fire.particle --system Fire/Torch --time 2 --json\n  "
                      "mote sim smoke.particle --move 100,0,0 --out trail.csv");

    CLI::App& rendering =
        *app.add_subcommand("render", "Play a system into a picture; needs no display or GPU");
    add_playing_flags(rendering, options);
    add_picture_flags(rendering, options);
    add_drawing_flags(rendering, options);
    rendering.footer(
        "Examples:\n  mote render fire.particle --media game/materials --out fire.png\n  mote "
        "render fire.particle --time 4 --size 320x240 --out fire.gif");

    CLI::App& baking = *app.add_subcommand("bake", "Play a system into a flipbook with alpha");
    add_playing_flags(baking, options);
    add_sheet_flags(baking, options);
    add_drawing_flags(baking, options);
    baking.preparse_callback(
        [&](std::size_t /*arguments*/) { options.width = options.height = 128; });
    baking.footer("Examples:\n  mote bake explosion.particle --sheet 8x8 --size 128x128 --out "
                  "blast.png\n  mote bake fire.particle --loop --time 2 --out flames.png");

    CLI::App& viewing =
        *app.add_subcommand("view", "Make or change an effect in a window, while it plays");
    add_playing_flags(viewing, options);
    viewing.remove_option(viewing.get_option("--json"));
    add_size(viewing, "--size", options.width, options.height, 8192,
             "Of the window, in pixels (default 1280x800)");
    add_view(viewing, options);
    add_drawing_flags(viewing, options);
    viewing.preparse_callback([&](std::size_t /*arguments*/) {
        options.width = 1280;
        options.height = 800;
    });
    viewing.footer("Examples:\n  mote view effects/campfire.particle\n  mote view fire.particle "
                   "--system Fire/Torch --media game/materials");

    CLI::App& shading = *app.add_subcommand(
        "shader", "Write a system's shaders in Vulkan's GLSL, for your own renderer");
    add_script_flags(shading, options);
    shading.add_option("--out", options.out, "The folder for the .vert, .frag and .comp files")
        ->required()
        ->type_name("DIR");
    shading.add_flag("--merged", options.writes_merged_shaders,
                     "Also write the shaders that draw merged batches");
    add_device_flag(shading, options);
    add_reading_flags(shading, options);
    shading.footer("Examples:\n  mote shader effects/shield.particle --out shaders\n  mote shader "
                   "fire.particle --system Fire/Torch --out shaders --json");

    CLI::App& describing =
        *app.add_subcommand("describe", "List the emitters and affectors, or one's parameters");
    describing
        .add_option("type", options.type,
                    "An emitter or affector type, a block such as `emitter`, or `functions`")
        ->type_name("TYPE");
    describing.add_flag("--markdown", options.markdown, "Print the whole reference page")
        ->excludes(describing.add_flag("--json", options.json, "Print the result as JSON"));
    describing.footer("Examples:\n  mote describe\n  mote describe ColourFader --json");

    try {
        app.parse(arguments_to_parse(
            std::span(arguments, static_cast<std::size_t>(count)).subspan(count != 0 ? 1 : 0)));
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        const std::string command =
            app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name() + " ";
        throw Stop(detail::concat(error.what(), "; see 'mote ", command, "--help'"),
                   exit_wrong_call);
    }
    if (app.get_subcommands().empty()) {
        std::cerr << app.help();
        return exit_wrong_call;
    }
    options.has_time = baking && baking.count("--time") != 0;
    return checking     ? check(options)
           : baking     ? bake(options)
           : viewing    ? view(options)
           : shading    ? shader(options)
           : simulating ? sim(options)
           : rendering  ? render(options)
                        : describe(options);
}

} // namespace

} // namespace mote::tool

int main(int count, char** arguments) {
    using namespace mote::tool;
    prepare_process();
    try {
        const int status = run(count, arguments);
        flush_output();
        return status;
    } catch (const Stop& stop) {
        complain("error", stop.what());
        return stop.status;
    } catch (const std::bad_alloc&) {
        complain("error", "out of memory");
    } catch (const std::exception& error) {
        complain("error", error.what());
    }
    return exit_bad_input;
}
