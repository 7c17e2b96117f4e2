// A material says how an effect's sprites are drawn. It has no effect on the simulation.
#pragma once

#include <mote/core/curve.hpp>
#include <mote/core/image.hpp>

#include <array>
#include <memory>
#include <string>

namespace mote {

enum class BlendFactor : std::uint8_t {
    one,
    zero,
    dest_colour,
    src_colour,
    one_minus_dest_colour,
    one_minus_src_colour,
    dest_alpha,
    src_alpha,
    one_minus_dest_alpha,
    one_minus_src_alpha
};

/// A pixel becomes the sprite's colour × `source` + the pixel's old colour × `destination`.
struct Blend {
    BlendFactor source = BlendFactor::src_alpha;
    BlendFactor destination = BlendFactor::one;

    bool operator==(const Blend&) const = default;
};

enum class Comparison : std::uint8_t {
    always_fail,
    always_pass,
    less,
    less_equal,
    equal,
    not_equal,
    greater_equal,
    greater
};

/// Which faces are not drawn, by the order of their corners on screen. The corners of a sprite's
/// front run anticlockwise.
enum class Culling : std::uint8_t { none, clockwise, anticlockwise };
enum class AddressMode : std::uint8_t { wrap, clamp, mirror, border };
/// How the texture's colour is combined with the particle's. Their alphas always multiply.
enum class ColourOp : std::uint8_t { modulate, add, replace, alpha_blend };

struct Texture {
    /// The file's name as the script wrote it.
    std::string name{};
    /// The path of the file that was found. It is empty if none was.
    std::string path{};
    /// The pixels. If the file is missing or no decoder was given, this is null, and a renderer
    /// should draw `soft_sprite()` instead.
    std::shared_ptr<const Image> image{};

    bool operator==(const Texture&) const = default;
};

/// The size of a particle under `point_rendering`. It is `size` pixels wide. If it attenuates, its
/// width at distance d is instead `size` / √(constant + linear·d + quadratic·d²) viewport heights.
struct PointSize {
    float size = 1;
    bool attenuates = false;
    float constant = 0;
    float linear = 1;
    float quadratic = 0;

    bool operator==(const PointSize&) const = default;
};

/// Swings one number of a `TextureTransform` between `base` and `base` + `amplitude`.
struct TextureWave {
    /// The numbers that a wave can swing. Its rotation is in turns.
    enum Target : std::uint8_t { scroll_x, scroll_y, rotate, scale_x, scale_y, target_count };
    enum class Form : std::uint8_t { none, sine, triangle, square, sawtooth, inverse_sawtooth };

    Form form = Form::none;
    float base = 0;
    /// Cycles a second, and the fraction of a cycle that has passed at time 0.
    float frequency = 1;
    float phase = 0;
    float amplitude = 1;

    bool operator==(const TextureWave&) const = default;
};

/// Moves a texture as OGRE does. The coordinates are divided by `scale` about (0.5, 0.5), `scroll`
/// is added, and they are rotated about (0.5, 0.5). Time is the instance's.
struct TextureTransform {
    Vec2 scale{1, 1};
    Vec2 scroll{0, 0};
    /// Degrees anticlockwise.
    float rotation = 0;
    /// A speed that is not 0 replaces the value above with −speed × time. These are in texture
    /// widths a second, and in turns a second.
    Vec2 scroll_speed{0, 0};
    float rotation_speed = 0;
    /// One for each `TextureWave::Target`. If it has a form, it replaces that number.
    std::array<TextureWave, TextureWave::target_count> waves{};

    bool operator==(const TextureTransform&) const = default;
};

/// What a texture is used as. docs/materials.md gives the arithmetic of each.
enum class TextureUse : std::uint8_t {
    colour,
    mask,
    dissolve,
    ramp,
    flow,
    motion_vectors,
    haze,
    normal_map,
    six_way_positive,
    six_way_negative,
    /// Only `shade` reads it.
    data
};

/// A texture besides a material's main one. A unit whose texture has no image is left out.
struct TextureUnit {
    Texture texture{};
    TextureUse use = TextureUse::colour;
    /// Whether it has the cells of the system's flipbook. Otherwise it covers the whole sprite.
    bool is_flipbook = true;
    AddressMode address_u = AddressMode::wrap;
    AddressMode address_v = AddressMode::wrap;
    bool filtered = true;
    TextureTransform transform{};
    /// For `colour`: how it is combined with the result of the textures before it.
    ColourOp colour_op = ColourOp::modulate;
    /// For `flow`, `motion_vectors` and `haze`: the largest shift, in widths and heights of a cell.
    Vec2 strength{0.1F, 0.1F};
    /// For `dissolve`: the threshold over the particle's life. With no keys it rises from 0 to 1.
    Curve<float> threshold{};
    /// For `dissolve`: the range of greys over which it fades, and the range beside that which
    /// glows.
    float softness = 0;
    float edge_width = 0;
    Rgba edge_colour{1, 1, 1, 1};

    bool operator==(const TextureUnit&) const = default;
};

/// The default material draws a soft additive sprite, or draws a mesh in plain solid colour.
struct Material {
    /// The name as the script wrote it. It is kept even if the material was not found, so that a
    /// host can look it up among its own materials.
    std::string name{};
    Blend blend{};
    bool depth_check = true;
    bool depth_write = false;
    Comparison depth_function = Comparison::less_equal;
    Culling culling = Culling::none;
    /// A fragment is kept if its alpha, from 0 to 255, passes this test against `alpha_reference`.
    Comparison alpha_test = Comparison::always_pass;
    int alpha_reference = 0;

    /// The textures. With none, quads are drawn in plain colour. Several are shown in turn, and
    /// one pass through them all takes `animation_duration` seconds.
    std::vector<Texture> frames{Texture{}};
    float animation_duration = 0;
    AddressMode address_u = AddressMode::clamp;
    AddressMode address_v = AddressMode::clamp;
    /// If true, filtering is bilinear with mipmaps. If false, the nearest texel is taken.
    bool filtered = true;
    ColourOp colour_op = ColourOp::modulate;
    PointSize points{};
    /// For `frames`.
    TextureTransform transform{};
    /// At most `most_units` further textures. `shade` numbers them from 1, or from 0 if there are
    /// no `frames`.
    std::vector<TextureUnit> units{};

    static constexpr std::size_t most_units = 8;

    bool operator==(const Material&) const = default;
};

/// Returns the round white picture that is drawn for a `Texture` that has no image.
Image soft_sprite(bool premultiplied = false);

} // namespace mote
