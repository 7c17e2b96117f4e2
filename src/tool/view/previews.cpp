#include "tool/view/previews.hpp"

#include "tool/options.hpp"
#include "tool/view/widgets.hpp"

#include <mote/runtime/scene.hpp>

#include <epoxy/gl.h>

namespace mote::tool {

namespace {

constexpr int preview_pixels = 192;

void clear_to(float grey) {
    glClearColor(grey, grey * 1.05F, grey * 1.25F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

/// So that what is transparent shows, and so does what darkens.
void clear_to_checks() {
    constexpr int checks = 8;
    constexpr int side = preview_pixels / checks;
    glEnable(GL_SCISSOR_TEST);
    for (int check = 0; check < checks * checks; ++check) {
        glScissor(check % checks * side, check / checks * side, side, side);
        clear_to((check % checks + check / checks) % 2 == 0 ? 0.08F : 0.16F);
    }
    glDisable(GL_SCISSOR_TEST);
}

} // namespace

Previews::Previews() : renderer_(or_stop(gl::Renderer::create())) {
    glGenFramebuffers(1, &framebuffer_);
}

Previews::~Previews() {
    for (const auto& [key, picture] : pictures_) {
        glDeleteTextures(1, &picture.texture);
    }
    glDeleteFramebuffers(1, &framebuffer_);
}

void Previews::begin_frame() {
    drawn_in_frame_ = 0;
    for (auto entry = pictures_.begin(); entry != pictures_.end();) {
        if (std::exchange(entry->second.was_shown, false)) {
            ++entry;
        } else {
            glDeleteTextures(1, &entry->second.texture);
            entry = pictures_.erase(entry);
        }
    }
}

void Previews::show(const std::string& key, Vec2 corner, float side,
                    const std::function<void()>& draw) {
    Picture& picture = pictures_[key];
    picture.was_shown = true;
    if (picture.texture == 0 && drawn_in_frame_++ < 3) {
        glGenTextures(1, &picture.texture);
        glBindTexture(GL_TEXTURE_2D, picture.texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, preview_pixels, preview_pixels, 0, GL_RGB,
                     GL_UNSIGNED_BYTE, nullptr);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture.texture,
                               0);
        glViewport(0, 0, preview_pixels, preview_pixels);
        draw();
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glBindTexture(GL_TEXTURE_2D, picture.texture);
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    if (picture.texture != 0) {
        // ImTextureID is a pointer before ImGui 1.91.4, and a number from then on.
        const auto id = (ImTextureID) static_cast<std::uintptr_t>(picture.texture); // NOLINT
        ImGui::GetWindowDrawList()->AddImage(id, to_imgui(corner), to_imgui(corner + side), {0, 1},
                                             {1, 0});
    }
}

void Previews::show_material(const std::string& key, const std::function<Material()>& load,
                             Vec2 corner, float side) {
    show(key, corner, side, [&] {
        Description one{.name = "preview", .particle_size = {1, 1}, .material = load()};
        one.emitters.push_back({.emission_rate = 1, .velocity = {0}, .duration = {-1}});
        World world;
        world.spawn(*compile(std::move(one)));
        world.update(0.01);
        clear_to_checks();
        renderer_.draw(world, Camera::orthographic({0, 0}, {1, 1}));
    });
}

void Previews::show_effect(const std::string& key, const std::function<Effect()>& load,
                           float seconds, const std::function<Vec3(double)>& source_at, Vec2 corner,
                           float side) {
    show(key, corner, side, [&] {
        World world;
        world.set_obstacles(std::array{Obstacle{.shape = Shape::plane}});
        const Instance instance = world.spawn(load(), source_at(0));
        for (int step = 1; step <= to_int(seconds * 60); ++step) {
            world.move(instance, {source_at(step / 60.0)});
            world.update(1.0 / 60);
        }
        clear_to(0.05F);
        renderer_.draw(world, Camera::look_at({10, 230, 470}, {10, 105, 0}, {.field_of_view = 38}));
    });
}

} // namespace mote::tool
