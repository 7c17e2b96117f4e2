#include "tool/flipbook.hpp"

#include <deque>

namespace mote::tool {

namespace {

class Staggered {
public:
    Staggered(const Effect& effect, const Options& options, double dt, Gpu* gpu)
        : effect_(effect), options_(options), dt_(dt), jobs_(jobs_for(options.threads)),
          world_(
              {.isa = options.isa, .jobs = jobs_.get(), .gpu = gpu, .simulation = options.device}) {
    }

    /// Stops those that are playing, and starts the effect afresh beside them. Returns whether the
    /// first that was started has ended, or been cut short.
    bool begin() {
        for (const Begun& begun : begun_) {
            world_.stop(begun.instance);
        }
        const bool is_full = begun_.size() >= most_periods * options_.instances;
        for (std::size_t copy = 0; copy < options_.instances; ++copy) {
            if (is_full) {
                is_seamless = is_seamless && world_.finished(begun_.front().instance);
                world_.destroy(begun_.front().instance);
                begun_.pop_front();
            }
            // The seeds are those that a world would give, so that it looks as it does in `render`.
            begun_.push_back({world_.spawn(effect_, Transform{},
                                           {.seed = detail::Stream(options_.seed, 0)
                                                        .key(static_cast<std::uint32_t>(copy))}),
                              0});
            set_parameters(world_, begun_.back().instance, options_);
        }
        return is_full ||
               std::all_of(begun_.begin(),
                           begun_.begin() + static_cast<std::ptrdiff_t>(options_.instances),
                           [&](const Begun& begun) { return world_.finished(begun.instance); });
    }

    void play(std::uint64_t steps) {
        for (; steps > 0; --steps) {
            for (Begun& begun : begun_) {
                world_.move(begun.instance,
                            {options_.source_velocity *
                             static_cast<float>(static_cast<double>(++begun.steps) * dt_)});
            }
            world_.update(dt_);
            world_.wait_for_gpu();
        }
    }

    [[nodiscard]] const World& world() const { return world_; }

    bool is_seamless = true;

private:
    static constexpr std::size_t most_periods = 32;

    struct Begun {
        Instance instance;
        std::uint64_t steps;
    };

    const Effect& effect_;
    const Options& options_;
    double dt_;
    std::unique_ptr<JobSystem> jobs_;
    World world_;
    std::deque<Begun> begun_;
};

/// Gives each clear pixel the colour of a neighbour that shows, so that filtering draws no dark
/// rim.
void bleed(Image& image) {
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        const std::size_t row = 4 * image.width;
        for (const std::size_t other : {at - 4, at + 4, at - row, at + row}) {
            if (image.rgba[at + 3] == 0 && other < image.rgba.size() &&
                image.rgba[other + 3] != 0) {
                std::copy_n(&image.rgba[other], 3, &image.rgba[at]);
            }
        }
    }
}

} // namespace

bool play_take(const Effect& effect, const Options& options, const Take& take, Gpu* gpu,
               const std::function<void(const World&, std::size_t)>& visit) {
    const double stretch = take.duration / static_cast<double>(take.frames);
    const auto steps =
        static_cast<std::uint64_t>(std::max(std::ceil(stretch * options.fps - 1e-6), 1.0));
    const double dt = stretch / static_cast<double>(steps);
    Staggered staggered(effect, options, dt, gpu);
    while (!staggered.begin() && take.loops) {
        staggered.play(steps * take.frames);
    }
    staggered.play(static_cast<std::uint64_t>(std::llround(take.start / dt)));
    for (std::size_t frame = 0; frame < take.frames; ++frame) {
        staggered.play(steps);
        visit(staggered.world(), frame);
    }
    check_complete(staggered.world());
    return staggered.is_seamless;
}

Image straight_alpha(const Image& over_black, const Image& over_white) {
    Image image = over_black;
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        const std::span<std::uint8_t> pixel = std::span(image.rgba).subspan(at, 4);
        int alpha = 0;
        for (std::size_t channel = 0; channel < 3; ++channel) {
            alpha = std::max(
                {alpha, int{pixel[channel]}, 255 - over_white.rgba[at + channel] + pixel[channel]});
        }
        alpha = std::min(alpha, 255);
        for (std::uint8_t& channel : pixel.first(3)) {
            channel = static_cast<std::uint8_t>((channel * 255 + alpha / 2) / std::max(alpha, 1));
        }
        pixel[3] = static_cast<std::uint8_t>(alpha);
    }
    bleed(image);
    return image;
}

} // namespace mote::tool
