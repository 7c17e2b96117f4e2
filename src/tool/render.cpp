#include "image/animation.hpp"

#include "tool/console.hpp"
#include "tool/framing.hpp"
#include "tool/loading.hpp"
#include "tool/output_file.hpp"
#include "tool/picture_maker.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace mote::tool {

namespace {

class Shoot {
public:
    Shoot(const Effect& effect, const Options& options)
        : effect_(effect), options_(options), steps_(step_count(options)), framing_(effect),
          pictures_(options) {}

    void still() {
        Playback playback(effect_, options_);
        rehearse(playback, 1);
        const auto has_nothing_to_draw = [&](Instance instance) {
            return playback.world().bounds(instance).empty();
        };
        if (last_alive_ > 0 && std::ranges::all_of(playback.instances(), has_nothing_to_draw)) {
            complain(
                "warning",
                fmt::format(
                    "no particle is alive at {:g} s, so the picture is empty; try --time {:.3g}",
                    playback.time(), last_alive_ / 2));
        }
        if (Gpu* gpu = pictures_.gpu_for(effect_)) {
            Playback on_gpu(effect_, options_, gpu);
            for (Progress progress("Playing on the GPU", steps_); on_gpu.steps() < steps_;
                 progress.advance()) {
                on_gpu.step();
            }
            return write_file(options_.out, or_stop(encode_png(draw(on_gpu))));
        }
        write_file(options_.out, or_stop(encode_png(draw(playback))));
    }

    void sequence() {
        film(1, [&](const Image& frame, const Playback& playback) {
            write_file(numbered(options_.out, playback.steps()), or_stop(encode_png(frame)));
        });
    }

    void animation(bool is_gif) {
        const auto encoder =
            (is_gif ? detail::start_gif : detail::start_webp)(options_.width, options_.height);
        const auto stride = static_cast<std::uint64_t>(std::ceil(
            options_.fps / (is_gif ? detail::fastest_gif_rate : detail::fastest_webp_rate)));
        film(stride, [&](const Image& frame, const Playback& playback) {
            encoder->add(frame,
                         playback.time() - static_cast<double>(skipped_steps()) / options_.fps);
        });
        write_file(options_.out, or_stop(encoder->finish()));
    }

    [[nodiscard]] std::uint64_t frames() const { return frames_; }
    /// The most in any frame.
    [[nodiscard]] std::size_t draw_calls() const { return draw_calls_; }

private:
    [[nodiscard]] std::uint64_t skipped_steps() const {
        return std::min(static_cast<std::uint64_t>(std::llround(options_.skip * options_.fps)),
                        std::max<std::uint64_t>(steps_, 1) - 1);
    }

    /// Plays to the end, and aims the camera at what it saw at so many evenly spread moments.
    /// It is on the CPU, where the vertices of trails can be read.
    void rehearse(Playback& playback, std::uint64_t samples) {
        for (Progress progress("Playing", steps_); playback.steps() < steps_; progress.advance()) {
            playback.step();
            last_alive_ =
                playback.world().stats().particles.live != 0 ? playback.time() : last_alive_;
            if ((steps_ - playback.steps()) % ((steps_ + samples - 1) / samples) == 0 &&
                playback.steps() >= skipped_steps()) {
                framing_.sample(playback);
            }
        }
        check_complete(playback.world());
        if (last_alive_ == 0) {
            complain("warning", fmt::format("no particle is alive within {:g} s, so the picture is "
                                            "empty; 'mote check' may say why",
                                            playback.time()));
        }
        camera_ = framing_.camera(options_);
    }

    /// Hands over every `stride`-th frame, and the last.
    void film(std::uint64_t stride, const auto& take) {
        {
            Playback rehearsal(effect_, options_);
            rehearse(rehearsal, 60);
        }
        Playback playback(effect_, options_, pictures_.gpu_for(effect_));
        for (Progress progress("Drawing", steps_); playback.steps() < steps_; progress.advance()) {
            playback.step();
            if ((playback.steps() % stride == 0 && playback.steps() > skipped_steps()) ||
                playback.steps() == steps_) {
                take(draw(playback), playback);
            }
        }
        if (steps_ == 0) {
            take(draw(playback), playback);
        }
    }

    Image draw(const Playback& playback) {
        ++frames_;
        Image picture =
            pictures_.draw(playback.world(), camera_,
                           options_.background.value_or(framing_.background()), 1, options_.post);
        draw_calls_ = std::max(draw_calls_, pictures_.draw_calls());
        return picture;
    }

    const Effect& effect_;
    const Options& options_;
    std::uint64_t steps_;
    Framing framing_;
    PictureMaker pictures_;
    Camera camera_;
    double last_alive_ = 0;
    std::uint64_t frames_ = 0;
    std::size_t draw_calls_ = 0;
};

} // namespace

int render(const Options& options) {
    const std::string extension = extension_of(options.out);
    const std::string first_of_many = numbered(options.out, 1);
    if (extension != ".png" &&
        (!first_of_many.empty() || (extension != ".gif" && extension != ".webp"))) {
        throw Stop(
            fmt::format("--out '{}' must be like X.png, X.gif, X.webp or X%04d.png", options.out),
            exit_wrong_call);
    }
    if (options.skip > 0 && options.skip >= options.time) {
        throw Stop("--skip must be less than --time", exit_wrong_call);
    }
    const Effect effect = load_effect(options);
    check_writable(first_of_many.empty() ? options.out : first_of_many);

    Shoot shoot(effect, options);
    if (extension != ".png") {
        shoot.animation(extension == ".gif");
    } else if (first_of_many.empty()) {
        shoot.still();
    } else {
        shoot.sequence();
    }

    const std::string& name = effect.description().name;
    if (options.json) {
        say_json({{"system", name},
                  {"steps", step_count(options)},
                  {"frames", shoot.frames()},
                  {"draw_calls", shoot.draw_calls()},
                  {"width", options.width},
                  {"height", options.height},
                  {"out", options.out}});
    } else {
        say(detail::printable(fmt::format("{}: wrote {} of {}x{} to {}", name,
                                          counted(shoot.frames(), "frame"), options.width,
                                          options.height, options.out)));
    }
    return exit_worked;
}

} // namespace mote::tool
