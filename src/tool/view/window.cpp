#include "tool/view/window.hpp"

#include "core/text.hpp"
#include "tool/canvas.hpp"
#include "tool/options.hpp"
#include "tool/view/theme.hpp"

#include <SDL.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#if __has_include(<imgui_impl_sdl2.h>) // its name from ImGui 1.89.3 on
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <utility>

namespace mote::tool {

namespace {

bool is_invisible(std::string_view driver) {
    return driver == "offscreen" || driver == "dummy" || driver == "evdev";
}

/// libwayland prints an error of its own if it is tried with no way to find a compositor.
bool can_try_wayland() {
    const auto is_absolute = [](const char* variable) {
        const char* path = SDL_getenv(variable);
        return path != nullptr && path[0] == '/';
    };
    return is_absolute("XDG_RUNTIME_DIR") || is_absolute("WAYLAND_DISPLAY") ||
           SDL_getenv("WAYLAND_SOCKET") != nullptr;
}

void start_video() {
    std::string drivers;
    for (int index = 0; index < SDL_GetNumVideoDrivers(); ++index) {
        const std::string_view driver = SDL_GetVideoDriver(index);
        if (driver != "wayland" || can_try_wayland()) {
            drivers += detail::concat(drivers.empty() ? "" : ",", driver);
        }
    }
    SDL_SetHint(SDL_HINT_VIDEODRIVER, drivers.c_str()); // the user's SDL_VIDEODRIVER overrides it
    // With no display SDL still starts, on a driver that shows nothing.
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || is_invisible(SDL_GetCurrentVideoDriver())) {
        SDL_Quit();
        throw Stop("there is no display to open a window on; 'mote render' draws into a file and "
                   "needs none");
    }
}

void start_imgui() {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    apply_theme();
}

// ImGui 1.87 replaced the input fields of ImGuiIO with a queue of events.
#if IMGUI_VERSION_NUM >= 18700
void set_modifiers(const SDL_Keysym& /*key*/) {} // the backend takes them from the event

void set_pointer(ImVec2 place, unsigned /*buttons*/) {
    ImGui::GetIO().AddMousePosEvent(place.x, place.y);
}
#else
/// As they were at the event: the backend takes the latest, which a slow frame misses.
void set_modifiers(const SDL_Keysym& key) {
    ImGui::GetIO().KeyCtrl = (key.mod & KMOD_CTRL) != 0;
    ImGui::GetIO().KeyShift = (key.mod & KMOD_SHIFT) != 0;
}

void set_pointer(ImVec2 place, unsigned buttons) {
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = place;
    io.MouseDown[ImGuiMouseButton_Left] = (buttons & SDL_BUTTON_LMASK) != 0;
    io.MouseDown[ImGuiMouseButton_Right] = (buttons & SDL_BUTTON_RMASK) != 0;
    io.MouseDown[ImGuiMouseButton_Middle] = (buttons & SDL_BUTTON_MMASK) != 0;
}
#endif

} // namespace

Window::Window(int width, int height) {
    start_video();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    window_ = SDL_CreateWindow("mote view", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                               height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    for (const auto [major, minor] : desktop_versions) {
        if (window_ != nullptr && context_ == nullptr) {
            SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
            SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
            context_ = SDL_GL_CreateContext(window_);
        }
    }
    if (context_ == nullptr) {
        const std::string reason = SDL_GetError();
        SDL_Quit();
        throw Stop(detail::concat("cannot open a window with OpenGL 3.3: ", reason,
                                  "; 'mote render' needs none"));
    }
    SDL_SetWindowMinimumSize(window_, 800, 480);
    SDL_GL_SetSwapInterval(1);
    start_imgui();
    ImGui_ImplSDL2_InitForOpenGL(window_, context_);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    SDL_GL_DeleteContext(context_);
    SDL_Quit();
}

/// ImGui looks at the pointer, the buttons and the keys once in a frame. So each press and release
/// gets a frame to itself, and however slow the frames are, no click is lost or misplaced.
bool Window::take_events() {
    bool is_closing = false;
    bool has_moved = false;
    SDL_PumpEvents();
    // What a click opens is laid out in the frame after it.
    const bool rests = std::exchange(has_just_released_, false);
    for (SDL_Event event;
         !rests && SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1;) {
        const bool is_button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
        const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
        if (is_button && has_moved) {
            break;
        }
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        ImGui_ImplSDL2_ProcessEvent(&event);
        is_closing = is_closing || event.type == SDL_QUIT;
        if (event.type == SDL_MOUSEMOTION) {
            has_moved = true;
            pointer_x_ = event.motion.x;
            pointer_y_ = event.motion.y;
        } else if (is_button) {
            const unsigned bit = 1U << ((event.button.button - 1U) % 32);
            has_just_released_ = event.type == SDL_MOUSEBUTTONUP;
            buttons_ = has_just_released_ ? buttons_ & ~bit : buttons_ | bit;
        } else if (is_key) {
            set_modifiers(event.key.keysym);
        }
        if (event.type == SDL_KEYDOWN) {
            const SDL_Keysym& key = event.key.keysym;
            key_press_ = {key.scancode, (key.mod & KMOD_CTRL) != 0, (key.mod & KMOD_SHIFT) != 0,
                          event.key.repeat != 0};
        }
        if (is_button || (is_key && event.key.repeat == 0)) {
            break;
        }
    }
    return is_closing;
}

bool Window::begin_frame() {
    frame_start_ = SDL_GetTicks64();
    key_press_ = {};
    const bool stays = !take_events();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    // The backend asks for the desktop's pointer, which is ahead of the events, and on X11 stands
    // still when a program, such as a remote desktop, moves it.
    set_pointer({static_cast<float>(pointer_x_), static_cast<float>(pointer_y_)}, buttons_);
    ImGui::NewFrame();
    return stays;
}

void Window::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    SDL_GL_SwapWindow(window_);
    // Where nothing waits for the screen, this keeps the loop from taking a whole core.
    constexpr std::uint64_t shortest_frame = 7;
    SDL_Delay(static_cast<Uint32>(
        shortest_frame - std::min<std::uint64_t>(SDL_GetTicks64() - frame_start_, shortest_frame)));
}

void Window::set_title(const std::string& title) {
    if (title != title_) {
        title_ = title;
        SDL_SetWindowTitle(window_, title.c_str());
    }
}

} // namespace mote::tool
