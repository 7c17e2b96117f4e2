// How an effect's sprites are to be drawn. To the simulation this is only data.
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

/// The target becomes the sprite's colour × `source` + its own × `destination`.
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

/// Which faces are left out, by how their corners run on screen. A sprite's front is anticlockwise.
enum class Culling : std::uint8_t { none, clockwise, anticlockwise };
enum class AddressMode : std::uint8_t { wrap, clamp, mirror, border };
/// How the texture's colour meets the particle's. Their alphas always multiply.
enum class ColourOp : std::uint8_t { modulate, add, replace, alpha_blend };

struct Texture {
    /// As the script wrote it.
    std::string name{};
    /// The file that was found; empty if none was.
    std::string path{};
    /// Null if the file is missing or no decoder was given. Draw `soft_sprite()` instead.
    std::shared_ptr<const Image> image{};

    bool operator==(const Texture&) const = default;
};

/// For `point_rendering`: a point is `size` pixels wide, or if it attenuates,
/// `size` / √(constant + linear·d + quadratic·d²) viewport heights at distance d.
struct PointSize {
    float size = 1;
    bool attenuates = false;
    float constant = 0;
    float linear = 1;
    float quadratic = 0;

    bool operator==(const PointSize&) const = default;
};

/// The default is a soft additive sprite, or for meshes plain solid colour.
struct Material {
    /// As the script wrote it, even if it was not found, for a host that has its own materials.
    std::string name{};
    Blend blend{};
    bool depth_check = true;
    bool depth_write = false;
    Comparison depth_function = Comparison::less_equal;
    Culling culling = Culling::none;
    /// Keeps a fragment if its alpha, from 0 to 255, compares so with `alpha_reference`.
    Comparison alpha_test = Comparison::always_pass;
    int alpha_reference = 0;

    /// None draws plain quads; several take turns, all within `animation_duration` seconds.
    std::vector<Texture> frames{Texture{}};
    float animation_duration = 0;
    AddressMode address_u = AddressMode::clamp;
    AddressMode address_v = AddressMode::clamp;
    /// Bilinear with mipmaps, or the nearest texel.
    bool filtered = true;
    ColourOp colour_op = ColourOp::modulate;
    PointSize points{};

    bool operator==(const Material&) const = default;
};

/// The picture that stands in where a `Texture` has none: white, and round.
Image soft_sprite(bool premultiplied = false);

} // namespace mote
