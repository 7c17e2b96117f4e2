// A floating-point framebuffer, and the bloom and tone mapping that bring it to the screen.
#pragma once

#include <mote/core/vector.hpp>

#include <array>
#include <vector>

namespace mote::tool {

struct PostProcess {
    /// How much of the light above the threshold is spread around it; 0 for no bloom.
    float bloom = 0;
    /// Without it, whatever is brighter than 1 is clipped.
    bool tone_maps = false;
};

class HdrTarget {
public:
    HdrTarget();
    ~HdrTarget();
    HdrTarget(const HdrTarget&) = delete;
    HdrTarget& operator=(const HdrTarget&) = delete;

    /// Takes the place of the current framebuffer and viewport, and starts cleared.
    void begin(Vec3 background, float alpha = 1);
    /// Draws the picture into those, and makes them current again.
    void finish(const PostProcess& post);

private:
    struct Level {
        unsigned framebuffer = 0;
        unsigned texture = 0;
        int width = 0;
        int height = 0;
    };

    void resize(int width, int height);
    void release();
    void spread_light();
    /// Runs one of the shader's passes over the whole of the current viewport.
    void run(int pass, const Level& source, float amount) const;

    unsigned program_;
    unsigned vertex_array_ = 0;
    unsigned depth_ = 0;
    /// The picture, and then each half the size of the last.
    std::vector<Level> levels_;
    int outer_framebuffer_ = 0;
    std::array<int, 4> outer_viewport_{};
    /// A background, however light, does not bloom.
    float threshold_ = 0;
};

} // namespace mote::tool
