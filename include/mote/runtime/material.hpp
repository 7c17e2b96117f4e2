// A material says how an effect's sprites are drawn. It has no effect on the simulation.
#pragma once

#include <mote/core/image.hpp>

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

    bool operator==(const Material&) const = default;
};

/// Returns the round white picture that is drawn for a `Texture` that has no image.
Image soft_sprite(bool premultiplied = false);

} // namespace mote
