// A window with an OpenGL context and Dear ImGui in it.
#pragma once

#include <SDL_scancode.h>

#include <cstdint>
#include <string>

struct SDL_Window;

namespace mote::tool {

struct KeyPress {
    SDL_Scancode key = SDL_SCANCODE_UNKNOWN;
    bool has_control = false;
    bool has_shift = false;
    /// The key is being held down.
    bool is_repeat = false;
};

/// Its context is current while it lives. A failure to open it stops the tool.
class Window {
public:
    Window(int width, int height);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Takes the input and starts a frame. False if the user asks to close it.
    bool begin_frame();
    /// The key pressed in this frame, if any. It comes from SDL, since ImGui's names for keys
    /// differ between its versions.
    [[nodiscard]] const KeyPress& key_press() const { return key_press_; }
    void end_frame();
    void set_title(const std::string& title);

private:
    /// Says whether the user asks to close the window.
    bool take_events();

    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
    std::string title_;
    KeyPress key_press_;
    /// As the events that have been taken leave them: the pointer, and a bit for each button.
    int pointer_x_ = 0;
    int pointer_y_ = 0;
    unsigned buttons_ = 0;
    bool has_just_released_ = false;
    std::uint64_t frame_start_ = 0;
};

} // namespace mote::tool
