// An OpenGL context and framebuffer that need no display and no GPU.
#pragma once

#include <mote/core/image.hpp>
#include <mote/core/vector.hpp>

namespace mote::tool {

/// Its context is current while it lives. A failure to make one stops the tool.
class Canvas {
public:
    enum class Api : std::uint8_t { desktop, embedded };

    Canvas(std::size_t width, std::size_t height, Api api = Api::desktop);
    ~Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    static void clear(Vec3 background, float alpha = 1);
    [[nodiscard]] Image read() const;

private:
    std::size_t width_;
    std::size_t height_;
    void* display_ = nullptr;
    void* context_ = nullptr;
};

} // namespace mote::tool
