// Draws a world into an image, with the light and the post-processing that the options ask for.
#pragma once

#include "tool/canvas.hpp"
#include "tool/device.hpp"
#include "tool/hdr_target.hpp"
#include "tool/options.hpp"
#include "tool/scene_renderer.hpp"

namespace mote::tool {

class PictureMaker {
public:
    explicit PictureMaker(const Options& options)
        : options_(options), canvas_(options.width, options.height),
          device_(options, Device::Context::current),
          list_(
              {.merges_batches = true, .sorts_across_instances = options.sorts_across_instances}) {}

    Image draw(const World& world, const Camera& camera, Vec3 background, float alpha,
               const PostProcess& post);
    /// For the worlds that it is to draw.
    [[nodiscard]] Gpu* gpu_for(const Effect& effect) { return device_.gpu_for(effect); }
    /// Of the last picture.
    [[nodiscard]] std::size_t draw_calls() const { return list_.batches().size(); }

private:
    const Options& options_;
    Canvas canvas_;
    Device device_;
    HdrTarget target_;
    SceneRenderer scene_;
    DrawList list_;
};

} // namespace mote::tool
