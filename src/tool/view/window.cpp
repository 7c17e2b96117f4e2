#include "tool/view/window.hpp"

#include "core/text.hpp"
#include "tool/options.hpp"

#include <SDL.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#if __has_include(<imgui_impl_sdl2.h>) // its name from ImGui 1.89.3 on
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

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
    ImGui::StyleColorsDark();
    ImGuiStyle& style = ImGui::GetStyle();
    style.FrameRounding = 3;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg] = {0.11F, 0.115F, 0.13F, 1};
}

// ImGui 1.87 replaced the input fields of ImGuiIO with a queue of events.
#if IMGUI_VERSION_NUM >= 18700
void set_modifiers(const SDL_Keysym& /*key*/) {} // the backend takes them from the event

void set_pointer(ImVec2 place) {
    ImGui::GetIO().AddMousePosEvent(place.x, place.y);
}
#else
/// As they were at the event: the backend takes the latest, which a slow frame misses.
void set_modifiers(const SDL_Keysym& key) {
    ImGui::GetIO().KeyCtrl = (key.mod & KMOD_CTRL) != 0;
    ImGui::GetIO().KeyShift = (key.mod & KMOD_SHIFT) != 0;
}

void set_pointer(ImVec2 place) {
    ImGui::GetIO().MousePos = place;
}
#endif

} // namespace

Window::Window(int width, int height) {
    start_video();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    window_ = SDL_CreateWindow("mote view", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                               height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    context_ = window_ != nullptr ? SDL_GL_CreateContext(window_) : nullptr;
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

bool Window::begin_frame() {
    frame_start_ = SDL_GetTicks64();
    key_press_ = {};
    bool stays = true;
    // ImGui looks at keys and buttons once in a frame, so each change gets a frame to itself.
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        ImGui_ImplSDL2_ProcessEvent(&event);
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
            set_modifiers(event.key.keysym);
        }
        if (event.type == SDL_KEYDOWN) {
            key_press_ = {event.key.keysym.scancode, (event.key.keysym.mod & KMOD_CTRL) != 0,
                          event.key.repeat != 0};
        }
        stays = stays && event.type != SDL_QUIT;
        if ((event.type == SDL_KEYDOWN && event.key.repeat == 0) || event.type == SDL_KEYUP ||
            event.type == SDL_MOUSEBUTTONDOWN) {
            break;
        }
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    // The backend asks for the desktop's pointer, which is ahead of the events above, and on X11
    // stands still when a program, such as a remote desktop, moves it.
    if (ImGui::IsMousePosValid()) {
        int x = 0;
        int y = 0;
        SDL_GetMouseState(&x, &y);
        set_pointer({static_cast<float>(x), static_cast<float>(y)});
    }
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

std::string displayable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const char32_t character = detail::take_character(text);
        detail::append_utf8(shown, character == U'−' ? U'-' : character);
    }
    return shown;
}

} // namespace mote::tool
