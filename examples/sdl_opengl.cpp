// A game loop that draws with mote::gl into its own OpenGL context. Systems that ask for the GPU
// are simulated there.
//
//     example_sdl_opengl SCRIPT [FRAMES]
//
// With FRAMES, each is a sixtieth of a second however fast it is drawn.
#include <mote/gl/renderer.hpp>
#include <mote/gl/simulator.hpp>
#include <mote/image/codec.hpp>
#include <mote/mesh/obj.hpp>
#include <mote/mote.hpp>

#include <SDL.h>
#include <epoxy/gl.h>

#include <iostream>

namespace {

/// Returns whether anything showed in the last frame, with the game's own state still in place.
bool play(SDL_Window* window, const char* script, int frames) {
    mote::Library library =
        mote::load(script, {.decode_image = mote::decode_image, .decode_mesh = mote::decode_obj});
    mote::Result<mote::gl::Renderer> renderer = mote::gl::Renderer::create();
    if (!renderer || library.systems().empty()) {
        std::cerr << (renderer ? to_string(library.diagnostics().front()) : renderer.reason())
                  << '\n';
        return false;
    }
    // Without compute shaders there is no simulator, and everything plays on the CPU.
    mote::Result<mote::gl::Simulator> simulator = mote::gl::Simulator::create();
    mote::World world({.gpu = simulator ? simulator->gpu() : nullptr});
    const mote::Instance torch = world.spawn(library.systems().front().effect);

    glEnable(GL_CULL_FACE); // the game's own state, set once
    glDepthFunc(GL_LESS);
    int width = 0;
    int height = 0;
    Uint64 before = SDL_GetTicks64();
    for (int frame = 1; SDL_QuitRequested() == SDL_FALSE; ++frame) {
        SDL_FlushEvents(SDL_KEYDOWN, SDL_LASTEVENT);
        if (frame % 30 == 0) { // whatever is saved shows within half a second
            for (const auto& [old_effect, new_effect] : library.reload().replacements) {
                world.replace(old_effect, new_effect);
            }
        }
        const Uint64 now = SDL_GetTicks64();
        world.move(torch, {.position = {80 * std::sin(static_cast<float>(now) / 900), 0, 0}});
        const double seconds = static_cast<double>(now - std::exchange(before, now)) / 1000;
        world.update(frames != 0 ? 1.0 / 60 : std::min(seconds, 0.1));

        SDL_GL_GetDrawableSize(window, &width, &height);
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        // The game's opaque geometry goes here, and the particles after it.
        const mote::Lens lens{.aspect = static_cast<float>(width) / static_cast<float>(height)};
        renderer->draw(world, mote::Camera::look_at({0, 120, 420}, {0, 90, 0}, lens));
        if (frame == frames) {
            break;
        }
        SDL_GL_SwapWindow(window);
    }

    std::vector<std::uint32_t> pixels(static_cast<std::size_t>(width) *
                                      static_cast<std::size_t>(height));
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    GLint depth_function = 0;
    glGetIntegerv(GL_DEPTH_FUNC, &depth_function);
    const bool is_as_set = glIsEnabled(GL_CULL_FACE) == GL_TRUE &&
                           glIsEnabled(GL_BLEND) == GL_FALSE && depth_function == GL_LESS;
    return frames == 0 || (is_as_set && std::ranges::count(pixels, pixels[0]) < std::ssize(pixels));
}

/// Some drivers give exactly the version that is asked for, and compute shaders need 4.3.
bool open_context(SDL_Window* window, int major, int minor) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
    return SDL_GL_CreateContext(window) != nullptr;
}

} // namespace

int main(int count, char** arguments) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window* window = SDL_CreateWindow("Mote", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          800, 600, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (count < 2 || window == nullptr ||
        !(open_context(window, 4, 3) || open_context(window, 3, 3))) {
        std::cerr << (count < 2 ? "usage: example_sdl_opengl SCRIPT [FRAMES]" : SDL_GetError())
                  << '\n';
        return 1;
    }
    SDL_GL_SetSwapInterval(1);
    const bool worked = play(window, arguments[1], count > 2 ? std::atoi(arguments[2]) : 0);
    SDL_Quit();
    return worked ? 0 : 1;
}
