#include "tool/picture_maker.hpp"

#include "tool/console.hpp"

namespace mote::tool {

Image PictureMaker::draw(const World& world, const Camera& camera, Vec3 background, float alpha,
                         const PostProcess& post) {
    list_.build(world, camera);
    target_.begin(background, alpha);
    scene_.draw(list_, camera, options_.lighting);
    target_.finish(post);
    for (const std::string& problem : scene_.renderer().take_problems()) {
        complain("warning", problem);
    }
    return canvas_.read();
}

} // namespace mote::tool
