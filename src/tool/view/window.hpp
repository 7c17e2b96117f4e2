// A window with an OpenGL context and Dear ImGui in it.
#pragma once

#include <string>

struct SDL_Window;

namespace mote::tool {

/// Its context is current while it lives. A failure to open it stops the tool.
class Window {
public:
    Window(int width, int height);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Takes the input and starts a frame. False if the user asks to close it.
    bool begin_frame();
    void end_frame();
    void set_title(const std::string& title);

private:
    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
    std::string title_;
    std::uint64_t frame_start_ = 0;
};

/// As ImGui's font, which has only Latin-1, can show it.
std::string displayable(std::string_view text);

} // namespace mote::tool
