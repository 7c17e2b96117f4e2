// Chooses a camera and a background that show an effect well.
#pragma once

#include "tool/playback.hpp"

namespace mote::tool {

class Framing {
public:
    explicit Framing(const Description& description) : description_(description) {}

    /// Notes where the particles are now.
    void sample(const Playback& playback);

    /// Holds all that was sampled, but for a few strays.
    [[nodiscard]] Camera camera(const Options& options) const;
    [[nodiscard]] Vec3 background() const;

private:
    struct Spot {
        Vec3 position;
        float radius;
    };

    [[nodiscard]] Vec3 direction_to_eye() const;

    const Description& description_;
    std::vector<Spot> visible_;
    /// Black or clear; they count only if there is nothing else.
    std::vector<Spot> faded_;
    Vec3 heading_sum_{0, 0, 0};
};

} // namespace mote::tool
