// Chooses a camera and a background that show an effect well.
#pragma once

#include "tool/playback.hpp"

namespace mote::tool {

class Framing {
public:
    explicit Framing(const Effect& effect);

    /// Notes where the particles are now.
    void sample(const Playback& playback);

    /// Holds all that was sampled, but for a few strays, unless that would leave it too faint to
    /// see.
    [[nodiscard]] Camera camera(const Options& options) const;
    [[nodiscard]] Vec3 background() const;
    [[nodiscard]] Vec3 direction_to_eye(const Options& options) const;
    /// Of all that was sampled.
    [[nodiscard]] Vec3 middle() const;

private:
    struct Spot {
        Vec3 position;
        float radius;
        float area;
    };

    void sample_strips(const World& world);
    [[nodiscard]] std::span<const Spot> spots() const;
    [[nodiscard]] float zoom_for(std::span<const Spot> spots, float pixels_per_unit,
                                 float pixels) const;

    const Effect& effect_;
    /// The first of its systems that emits.
    const Description& description_;
    std::vector<Spot> visible_;
    /// Black or clear; they count only if there is nothing else.
    std::vector<Spot> faded_;
    Vec3 heading_sum_{0, 0, 0};
    std::uint64_t most_alive_ = 0;
};

} // namespace mote::tool
