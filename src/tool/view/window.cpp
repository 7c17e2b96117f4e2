#include "tool/view/window.hpp"

#include "core/text.hpp"
#include "tool/options.hpp"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <imgui.h>

namespace mote::tool {

namespace {

void start_video() {
    // With no display SDL still starts, on a driver that shows nothing.
    const std::string_view driver =
        SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "";
    if (driver.empty() || driver == "offscreen" || driver == "dummy") {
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
    bool stays = true;
    // ImGui looks at keys and buttons once in a frame, so each change gets a frame to itself.
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        ImGui_ImplSDL2_ProcessEvent(&event);
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
            // As they were at the event: the backend takes the latest, which a slow frame misses.
            ImGui::GetIO().KeyCtrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
            ImGui::GetIO().KeyShift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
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
        ImGui::GetIO().MousePos = {static_cast<float>(x), static_cast<float>(y)};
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
