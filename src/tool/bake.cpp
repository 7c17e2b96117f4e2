// A flipbook, its description, and a script that plays it.
#include "runtime/draw/sorting.hpp"
#include "tool/console.hpp"
#include "tool/flipbook.hpp"
#include "tool/framing.hpp"
#include "tool/loading.hpp"
#include "tool/output_file.hpp"
#include "tool/picture_maker.hpp"

#include <mote/image/codec.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace mote::tool {

namespace {

/// Looks through a window of fixed size, with no perspective, so that a cell has a size in units.
struct Opening {
    Matrix turn{};
    /// In the turned space.
    Bounds box;

    [[nodiscard]] Vec3 turned(Vec3 point) const {
        return detail::assemble<Vec3>(
            [&](auto i) { return dot(Vec3{turn[i], turn[4 + i], turn[8 + i]}, point); });
    }
    [[nodiscard]] Vec3 size() const { return box.max - box.min; }
    [[nodiscard]] Vec3 centre() const { return (box.min + box.max) * 0.5F; }

    /// Grows it about its middle to a cell's shape, with a clear rim.
    void fit(Vec2 pixels) {
        const Vec2 inner = maximum(pixels - 4.0F, pixels * 0.5F);
        const Vec2 half =
            pixels * (0.5F * std::max({size().x / inner.x, size().y / inner.y, 1e-6F}));
        const Vec3 reach{half.x, half.y, size().z * 0.5F};
        box = {centre() - reach, centre() + reach};
    }

    [[nodiscard]] Camera camera(float pixels_high) const {
        const float back = 50 * length(size());
        Camera camera{turn, identity_matrix, pixels_high};
        const Vec3 eye = centre() + Vec3{0, 0, back};
        detail::for_components<Vec3>(
            [&](auto i) { camera.view[12 + i] = -detail::component<i>(eye); });
        camera.projection[0] = 2 / size().x;
        camera.projection[5] = 2 / size().y;
        camera.projection[10] = -1 / length(size());
        camera.projection[14] = -back / length(size());
        return camera;
    }
};

class Baker {
public:
    Baker(const Effect& effect, const Options& options, const Take& take)
        : effect_(effect), options_(options), take_(take), pictures_(options) {
        enclose();
        crop();
    }

    Image sheet() {
        const std::size_t row_bytes = 4 * options_.width;
        Image whole{options_.width * options_.sheet_columns, options_.height * options_.sheet_rows};
        whole.rgba.resize(4 * whole.width * whole.height);
        Progress progress("Baking", take_.frames);
        const bool is_seamless =
            play_take(effect_, options_, take_, pictures_.gpu_for(effect_),
                      [&](const World& world, std::size_t frame) {
                          const Image cell = options_.premultiplied ? draw(world, 0) : matte(world);
                          for (std::size_t row = 0; row < cell.height; ++row) {
                              const std::size_t y =
                                  frame / options_.sheet_columns * cell.height + row;
                              std::copy_n(&cell.rgba[row * row_bytes], row_bytes,
                                          &whole.rgba[4 * y * whole.width +
                                                      frame % options_.sheet_columns * row_bytes]);
                          }
                          progress.advance();
                      });
        if (!is_seamless) {
            complain("warning", "some particles live for more than 32 loops, so the loop may have "
                                "a seam; raise --time");
        }
        return whole;
    }

    [[nodiscard]] const Opening& opening() const { return opening_; }
    [[nodiscard]] bool only_adds() const { return only_adds_; }

private:
    [[nodiscard]] Vec2 pixels() const {
        return {static_cast<float>(options_.width), static_cast<float>(options_.height)};
    }

    /// Around every vertex of every frame. Those can be read only on the CPU.
    void enclose() {
        Framing framing(effect_);
        Playback rehearsal(effect_, options_);
        while (rehearsal.time() < std::min(take_.duration, 1.0)) {
            rehearsal.step();
        }
        framing.sample(rehearsal);
        opening_.turn = Camera::look_at(framing.direction_to_eye(options_), {0, 0, 0}).view;
        opening_.turn[14] = 0;
        Camera all_seeing{opening_.turn};
        all_seeing.view[14] = -1e7F;
        all_seeing.projection[15] = 1e15F;
        std::vector<Vertex> vertices;
        play_take(
            effect_, options_, take_, nullptr, [&](const World& world, std::size_t /*frame*/) {
                list_.build(world, all_seeing);
                for (const Batch& batch : list_.batches()) {
                    only_adds_ = only_adds_ && detail::is_order_free(*batch.material);
                    vertices.resize(vertex_count(batch));
                    write_vertices(list_, batch, vertices);
                    for (std::size_t at = 0; at < vertices.size(); ++at) {
                        // A point has its size on the screen, so only its middle counts.
                        const bool is_point = batch.kind == Batch::Kind::sprites &&
                                              batch.system->billboard.point_rendering;
                        const Vec3 place =
                            opening_.turned(is_point ? list_.sprites()[batch.first + at / 4].centre
                                                     : vertices[at].position);
                        opening_.box.include({place, place});
                    }
                }
            });
        if (opening_.box.empty()) {
            throw Stop(fmt::format("no particle is drawn in those {:g} s, so there is nothing to "
                                   "bake; 'mote check' may say why",
                                   take_.duration));
        }
        const Vec3 halo =
            opening_.size() * Vec3{0.25F, 0.25F, 0} * (options_.post.bloom > 0 ? 1.0F : 0.0F);
        opening_.box = {opening_.box.min - halo, opening_.box.max + halo};
        opening_.fit(pixels());
    }

    /// Textures have clear margins, and particles fade, so less shows than the vertices hold.
    void crop() {
        Bounds seen;
        play_take(effect_, options_, take_, nullptr,
                  [&](const World& world, std::size_t /*frame*/) {
                      const Image cell = matte(world);
                      for (std::size_t at = 0; at < cell.width * cell.height; ++at) {
                          if (cell.rgba[4 * at + 3] > 1) {
                              const std::size_t row = cell.height - 1 - at / cell.width;
                              const Vec3 pixel{static_cast<float>(at % cell.width),
                                               static_cast<float>(row), 0};
                              seen.include({pixel - Vec3{1, 1, 0}, pixel + Vec3{2, 2, 1}});
                          }
                      }
                  });
        if (!seen.empty()) {
            const Vec3 unit = opening_.size() / Vec3{pixels().x, pixels().y, 1};
            opening_.box = {opening_.box.min + seen.min * unit, opening_.box.min + seen.max * unit};
            opening_.fit(pixels());
        }
    }

    Image draw(const World& world, float grey) {
        // White only measures how much is covered, so it must stay white.
        return pictures_.draw(world, opening_.camera(pixels().y), {grey, grey, grey}, 0,
                              grey == 0 ? options_.post : PostProcess{});
    }

    Image matte(const World& world) { return straight_alpha(draw(world, 0), draw(world, 1)); }

    const Effect& effect_;
    const Options& options_;
    Take take_;
    PictureMaker pictures_;
    DrawList list_;
    Opening opening_{};
    bool only_adds_ = true;
};

/// Unless a time is given, an effect that ends early gets all the frames.
Take take_for(const Effect& effect, const Options& options) {
    double end = options.time;
    if (!options.has_time && !options.loops) {
        Playback playback(effect, options);
        while (playback.steps() < step_count(options) &&
               playback.world().stats().active_instances != 0) {
            playback.step();
        }
        end = playback.time();
    }
    if (end <= options.skip) {
        throw Stop(
            fmt::format("there is no time to bake: it would start at {:g} s and end at {:g} s",
                        options.skip, end),
            exit_wrong_call);
    }
    return {options.skip, end - options.skip, options.sheet_columns * options.sheet_rows,
            options.loops};
}

std::string script_word(std::string name) {
    std::erase_if(
        name, [](char byte) { return byte == '"' || byte == '\\' || (byte >= 0 && byte < ' '); });
    return fmt::format("\"{}\"", name);
}

constexpr const char* player_form = R"(// Plays the sheet that `mote bake` made.
particle_system {name}
{{
    material            {name}
    quota               1
    particle_width      {width:g}
    particle_height     {height:g}
    texture_sheet_size  {rows} {columns}
    premultiplied_alpha {premultiplied}

    emitter Point
    {{
        position      {x:g} {y:g} {z:g}
        duration      -1
        emission_rate 1
        velocity      0
        time_to_live  {life:g}
    }}
    affector TextureAnimator
    {{
        texcoord_count {frames}
        duration       {period:g}
        blend          true
    }}
}}

material {name}
{{
    technique
    {{
        pass
        {{
            lighting    off
            scene_blend {blend}
            depth_write off
            texture_unit
            {{
                texture          {picture}
                tex_address_mode clamp
            }}
        }}
    }}
}}
)";

void check_output(const Effect& effect, const Options& options,
                  std::span<const std::string> paths) {
    if (extension_of(options.out) != ".png") {
        throw Stop(fmt::format("--out '{}' must end in .png", options.out), exit_wrong_call);
    }
    if (options.width * options.sheet_columns * options.height * options.sheet_rows >
        Limits{}.image_pixels) {
        throw Stop("the sheet would have more pixels than 4096x4096; lower --sheet or --size",
                   exit_wrong_call);
    }
    std::vector<std::string> inputs{options.file};
    for (std::size_t index = 0; index < effect.system_count(); ++index) {
        for (const Material* material :
             {&effect.system(index).material, &effect.system(index).trail.material}) {
            std::ranges::transform(material->frames, std::back_inserter(inputs), &Texture::path);
            for (const TextureUnit& unit : material->units) {
                inputs.push_back(unit.texture.path);
            }
        }
    }
    for (const std::string& path : paths) {
        std::error_code ignored;
        if (std::ranges::any_of(inputs, [&](const std::string& input) {
                return std::filesystem::equivalent(input, path, ignored);
            })) {
            throw Stop(
                fmt::format("that would overwrite '{}', which the effect is made from", path),
                exit_wrong_call);
        }
        check_writable(path);
    }
}

} // namespace

int bake(const Options& options) {
    const Effect effect = load_effect(options);
    const std::filesystem::path picture(options.out);
    const std::array<std::string, 3> paths{
        options.out, std::filesystem::path(picture).replace_extension(".json"),
        std::filesystem::path(picture).replace_extension(".sheet.particle")};
    check_output(effect, options, paths);
    const Take take = take_for(effect, options);
    Baker baker(effect, options, take);
    const std::string png = or_stop(encode_png(baker.sheet()));

    const Opening& opening = baker.opening();
    const Vec3 size = opening.size();
    const Vec3 centre = detail::assemble<Vec3>([&](auto i) {
        return dot(Vec3{opening.turn[4 * i], opening.turn[4 * i + 1], opening.turn[4 * i + 2]},
                   opening.centre());
    });
    const char* blend = options.premultiplied ? "one one_minus_src_alpha"
                        : baker.only_adds()   ? "src_alpha one"
                                              : "src_alpha one_minus_src_alpha";
    const std::string& name = effect.description().name;
    const Json description{{"format", 1},
                           {"system", name},
                           {"image", picture.filename()},
                           {"columns", options.sheet_columns},
                           {"rows", options.sheet_rows},
                           {"frames", take.frames},
                           {"cell", {options.width, options.height}},
                           {"duration", take.duration},
                           {"fps", static_cast<double>(take.frames) / take.duration},
                           {"loop", take.loops},
                           {"alpha", options.premultiplied ? "premultiplied" : "straight"},
                           {"blend", blend},
                           {"size", {size.x, size.y}},
                           {"centre", {centre.x, centre.y, centre.z}}};

    using fmt::arg;
    const std::string player = fmt::format(
        fmt::runtime(player_form), arg("name", script_word(name + "/Sheet")), arg("width", size.x),
        arg("height", size.y), arg("rows", options.sheet_rows),
        arg("columns", options.sheet_columns), arg("premultiplied", options.premultiplied),
        arg("x", centre.x), arg("y", centre.y), arg("z", centre.z),
        arg("life", take.loops ? 1e4 : take.duration), arg("frames", take.frames),
        arg("period", take.loops ? take.duration : 0), arg("blend", blend),
        arg("picture", script_word(picture.filename())));
    write_files(std::array<FileContents, 3>{
        {{paths[0], png},
         {paths[1], description.dump(2, ' ', true, Json::error_handler_t::replace) + "\n"},
         {paths[2], player}}});
    if (options.json) {
        say_json(description);
    } else {
        say(detail::printable(fmt::format("{}: wrote {} over {:g} s to {}, with {} and {}", name,
                                          counted(take.frames, "frame"), take.duration, paths[0],
                                          paths[1], paths[2])));
    }
    return exit_worked;
}

} // namespace mote::tool
