// An OpenGL context and framebuffer that need no display and no GPU.
#pragma once

#include <mote/core/image.hpp>
#include <mote/core/vector.hpp>

#include <array>

namespace mote::tool {

/// The versions to ask for in turn: the one with compute shaders, and then the least that can draw.
/// NVIDIA's driver gives exactly the version that is asked for.
using GlVersions = std::array<std::array<int, 2>, 2>;
inline constexpr GlVersions desktop_versions{{{4, 3}, {3, 3}}};
inline constexpr GlVersions embedded_versions{{{3, 1}, {3, 0}}};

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
