// Draws with nothing but SDL_RenderGeometry, from the finished vertices.
//
//     example_sdl_geometry SCRIPT [FRAMES [LAST_FRAME.bmp]]
#include <mote/image/codec.hpp>
#include <mote/mesh/obj.hpp>
#include <mote/mote.hpp>

#include <SDL.h>

#include <iostream>
#include <map>

namespace {

constexpr int width = 640;
constexpr int height = 480;

mote::Vec4 times(const mote::Matrix& matrix, mote::Vec4 vector) {
    const auto column = [&](std::size_t first) {
        return mote::Vec4{matrix[first], matrix[first + 1], matrix[first + 2], matrix[first + 3]};
    };
    return column(0) * vector.x + column(4) * vector.y + column(8) * vector.z +
           column(12) * vector.w;
}

/// SDL draws in two dimensions and in bytes, so the projection is ours.
SDL_Vertex on_screen(const mote::Vertex& vertex, const mote::Camera& camera) {
    const auto [x, y, z] = vertex.position;
    const mote::Vec4 clip = times(camera.projection, times(camera.view, {x, y, z, 1}));
    const float depth = std::max(clip.w, 1.0F);
    const float brightest = std::max({vertex.colour.r, vertex.colour.g, vertex.colour.b, 1.0F});
    const auto byte = [](float channel) {
        return static_cast<Uint8>(mote::clamp(channel, 0.0F, 1.0F) * 255);
    };
    const mote::Vec2 uv = clamp(vertex.uv, 0.0F, 1.0F);
    return {{(1 + clip.x / depth) * width / 2, (1 - clip.y / depth) * height / 2},
            {byte(vertex.colour.r / brightest), byte(vertex.colour.g / brightest),
             byte(vertex.colour.b / brightest), byte(vertex.colour.a * brightest)},
            {uv.x, uv.y}};
}

class Painter {
public:
    explicit Painter(SDL_Renderer* renderer) : renderer_(renderer) {}

    void draw(const mote::World& world, const mote::Camera& camera) {
        list_.build(world, camera);
        for (const mote::Batch& batch : list_.batches()) {
            vertices_.resize(vertex_count(batch));
            indices_.resize(index_count(batch));
            write_vertices(list_, batch, vertices_);
            write_indices(batch, indices_);
            projected_.clear();
            for (const mote::Vertex& vertex : vertices_) {
                projected_.push_back(on_screen(vertex, camera));
            }
            SDL_RenderGeometry(renderer_, texture_for(batch), projected_.data(),
                               static_cast<int>(projected_.size()),
                               reinterpret_cast<const int*>(indices_.data()),
                               static_cast<int>(indices_.size()));
        }
    }

private:
    SDL_Texture* texture_for(const mote::Batch& batch) {
        const mote::Material& material = *batch.material;
        const bool has_picture = !material.frames.empty() && material.frames[batch.frame].image;
        const mote::Image& image = has_picture               ? *material.frames[batch.frame].image
                                   : material.frames.empty() ? white_
                                                             : soft_;
        SDL_Texture*& texture = textures_[&image];
        if (texture == nullptr) {
            texture =
                SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                  static_cast<int>(image.width), static_cast<int>(image.height));
            SDL_UpdateTexture(texture, nullptr, image.rgba.data(),
                              static_cast<int>(4 * image.width));
            SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
        }
        SDL_SetTextureBlendMode(texture, material.blend.destination == mote::BlendFactor::one
                                             ? SDL_BLENDMODE_ADD
                                             : SDL_BLENDMODE_BLEND);
        return texture;
    }

    SDL_Renderer* renderer_;
    mote::DrawList list_;
    std::vector<mote::Vertex> vertices_;
    std::vector<std::uint32_t> indices_;
    std::vector<SDL_Vertex> projected_;
    mote::Image white_{1, 1, {255, 255, 255, 255}};
    mote::Image soft_ = mote::soft_sprite();
    std::map<const mote::Image*, SDL_Texture*> textures_;
};

} // namespace

int main(int count, char** arguments) {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    if (count < 2 || SDL_CreateWindowAndRenderer(width, height, 0, &window, &renderer) != 0) {
        std::cerr << (count < 2 ? "usage: example_sdl_geometry SCRIPT [FRAMES [LAST_FRAME.bmp]]"
                                : SDL_GetError())
                  << '\n';
        return 1;
    }
    const mote::Library library = mote::load(
        arguments[1], {.decode_image = mote::decode_image, .decode_mesh = mote::decode_obj});
    for (const mote::Diagnostic& diagnostic : library.diagnostics()) {
        std::cerr << to_string(diagnostic) << '\n';
    }
    mote::World world;
    world.prewarm(
        world.spawn(library.systems().empty() ? mote::Effect() : library.systems().front().effect),
        1);
    const mote::Camera camera =
        mote::Camera::look_at({0, 120, 420}, {0, 90, 0}, {.aspect = 1.0F * width / height});

    Painter painter(renderer);
    const int frames = count > 2 ? std::atoi(arguments[2]) : 0;
    for (int frame = 1; SDL_QuitRequested() == SDL_FALSE; ++frame) {
        SDL_FlushEvents(SDL_KEYDOWN, SDL_LASTEVENT);
        world.update(1.0 / 60);
        SDL_RenderClear(renderer);
        painter.draw(world, camera);
        if (frame == frames) {
            break;
        }
        SDL_RenderPresent(renderer);
        SDL_Delay(16);
    }

    std::vector<std::uint32_t> pixels(std::size_t{width} * height);
    SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGB888, pixels.data(), 4 * width);
    if (count > 3) {
        SDL_Surface* picture = SDL_CreateRGBSurfaceWithFormatFrom(
            pixels.data(), width, height, 32, 4 * width, SDL_PIXELFORMAT_RGB888);
        SDL_SaveBMP(picture, arguments[3]);
        SDL_FreeSurface(picture);
    }
    SDL_Quit();
    return frames == 0 || std::ranges::count(pixels, pixels[0]) < std::ssize(pixels) ? 0 : 1;
}
