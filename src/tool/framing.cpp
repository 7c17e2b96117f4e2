#include "tool/framing.hpp"

#include <mote/core/maths.hpp>
#include <mote/runtime/draw_list.hpp>

#include <algorithm>
#include <functional>

namespace mote::tool {

namespace {

constexpr std::uint64_t spots_per_sample = 4000;
constexpr float field_of_view = 30;

/// How much a colour changes the picture, from 0 to 1.
float strength_of(Rgba colour, const Material& material) {
    const BlendFactor source = material.blend.source;
    if (material.blend == Blend{BlendFactor::dest_colour, BlendFactor::one}) {
        return 0; // it only brightens what is there
    }
    const bool is_light =
        material.blend.destination == BlendFactor::one || source == BlendFactor::src_colour;
    const float brightness = is_light ? std::max({colour.r, colour.g, colour.b}) : 1;
    return brightness * (source == BlendFactor::src_alpha    ? colour.a
                         : source == BlendFactor::src_colour ? brightness
                                                             : 1);
}

/// The value with so many greater ones.
float ranked(const auto& spots, const auto& value_of, std::size_t greater) {
    std::vector<float> values(spots.size());
    std::ranges::transform(spots, values.begin(), value_of);
    const auto chosen = values.begin() + static_cast<std::ptrdiff_t>(greater);
    std::ranges::nth_element(values, chosen, std::greater{});
    return *chosen;
}

/// The greatest, less one stray in two hundred.
float nearly_greatest(const auto& spots, const auto& value_of) {
    return ranked(spots, value_of, spots.size() / 200);
}

float median_of(const auto& spots, const auto& value_of) {
    return ranked(spots, value_of, spots.size() / 2);
}

/// How much light a sprite's texture lets through, on average.
float coverage_of(const Material& material) {
    if (material.frames.empty() || !material.frames.front().image) {
        return material.frames.empty() ? 1 : 0.2F;
    }
    const std::vector<std::uint8_t>& rgba = material.frames.front().image->rgba;
    double sum = 0;
    for (std::size_t at = 0; at < rgba.size(); at += 4) {
        sum += strength_of(
            detail::assemble<Rgba>([&](auto i) { return to_float(rgba[at + i]) / 255; }), material);
    }
    return static_cast<float>(4 * sum / static_cast<double>(rgba.size()));
}

Vec3 direction_at(Vec2 degrees) {
    const Vec2 around = unit_circle(degrees.x / 360);
    const Vec2 above = unit_circle(degrees.y / 360);
    return {around.y * above.x, above.y, around.x * above.x};
}

const Description& leading_system(const Effect& effect) {
    std::size_t index = 0;
    while (index + 1 < effect.system_count() && effect.system(index).emitters.empty()) {
        ++index;
    }
    return effect.system(index);
}

} // namespace

Framing::Framing(const Effect& effect) : effect_(effect), description_(leading_system(effect)) {}

void Framing::sample(const Playback& playback) {
    most_alive_ = std::max(most_alive_, playback.world().stats().particles.live);
    const std::uint64_t stride = playback.world().stats().particles.live / spots_per_sample + 1;

    std::uint64_t seen = 0;
    for (const Instance instance : playback.instances()) {
        for (const ParticleState& particle : playback.world().particles(instance)) {
            if (seen++ % stride == 0) {
                const Description& system = effect_.system(particle.system);
                const float reach = system.renderer == Look::mesh ? system.mesh.radius()
                                    : system.billboard.origin == BillboardOrigin::center ? 0.5F
                                                                                         : 1;
                const Vec2 size = absolute(particle.size);
                const bool shows = system.renderer != Look::none || system.trail.time > 0;
                (shows && strength_of(particle.colour, system.material) > 0.03F ? visible_ : faded_)
                    .push_back(
                        {particle.position, reach * std::max(size.x, size.y), size.x * size.y});
                heading_sum_ += normalise(particle.velocity);
            }
        }
    }
    sample_strips(playback.world());
}

void Framing::sample_strips(const World& world) {
    bool has_trails = false;
    for (std::size_t index = 0; index < effect_.system_count(); ++index) {
        has_trails = has_trails || effect_.system(index).trail.time > 0;
    }
    DrawList list;
    if (has_trails) {
        Camera all_seeing;
        all_seeing.projection[15] = 1e15F;
        list.build(world, all_seeing);
    }
    const std::span<const Vertex> vertices = list.strip_vertices();
    for (std::size_t index = 0; index < vertices.size();
         index += vertices.size() / spots_per_sample * 2 + 5) {
        if (vertices[index].colour.a > 0.1F) {
            visible_.push_back(
                {vertices[index].position, 0, visible_.empty() ? 1 : visible_.front().area});
        }
    }
}

/// From the front and a little above, unless the sprites would be edge on or facing away.
Vec3 Framing::direction_to_eye(const Options& options) const {
    if (options.view) {
        return direction_at(*options.view);
    }
    const Vec3 usual = direction_at({0, 10});
    const BillboardType type = description_.billboard.type;
    const bool is_own =
        type == BillboardType::oriented_self || type == BillboardType::perpendicular_self;
    const Vec3 axis = is_own
                          ? heading_sum_ / static_cast<float>(visible_.size() + faded_.size() + 1)
                          : normalise(description_.billboard.common_direction);
    if (type == BillboardType::perpendicular_common || type == BillboardType::perpendicular_self) {
        const float facing = dot(axis, usual);
        return normalise(facing < -0.3F ? axis : usual + axis * 0.6F);
    }
    return type != BillboardType::point && absolute(dot(axis, usual)) > 0.7F
               ? direction_at({75, 10})
               : usual;
}

/// Rain and the like would all but vanish if the whole of it were shown: the texture is thin, each
/// sprite is about a pixel's worth of light, and all together a trace. Then the camera moves in.
float Framing::zoom_for(std::span<const Spot> spots, float pixels_per_unit, float pixels) const {
    constexpr float enough_light = 6;
    const float coverage = coverage_of(description_.material);
    const float light =
        median_of(spots, std::mem_fn(&Spot::area)) * pixels_per_unit * pixels_per_unit * coverage;
    const auto count = static_cast<float>(most_alive_);
    const bool is_faint = count >= 30 && effect_.system_count() == 1 &&
                          description_.trail.time == 0 && !description_.billboard.point_rendering &&
                          coverage < 0.15F && light < 1.5F && light * count < 0.01F * pixels;
    return is_faint ? clamp(square_root(enough_light / light), 1.0F, 8.0F) : 1;
}

std::span<const Framing::Spot> Framing::spots() const {
    static constexpr Spot nothing{{0, 0, 0}, 1, 1};
    return !visible_.empty() ? visible_ : !faded_.empty() ? faded_ : std::span(&nothing, 1);
}

Vec3 Framing::middle() const {
    return detail::assemble<Vec3>([&](auto i) {
        return median_of(spots(),
                         [&](const Spot& spot) { return detail::component<i>(spot.position); });
    });
}

Camera Framing::camera(const Options& options) const {
    const float aspect = static_cast<float>(options.width) / static_cast<float>(options.height);
    if (options.eye) {
        const float distance = maximum(length(*options.eye - options.target), 1e-3F);
        Camera camera = Camera::look_at(*options.eye, options.target,
                                        {field_of_view, aspect, distance / 50, distance * 50});
        camera.viewport_height = static_cast<float>(options.height);
        return camera;
    }
    const std::span<const Spot> spots = this->spots();
    const Vec3 back = direction_to_eye(options);
    const Matrix turn = Camera::look_at(back, {0, 0, 0}).view;
    const Vec3 right{turn[0], turn[4], turn[8]};
    const Vec3 up{turn[1], turn[5], turn[9]};

    // Each side of the view is a plane pushed in until it meets the particles. A pair of sides then
    // fixes the eye along one axis, and says how far back it must at least be.
    const Vec2 half_angle = unit_circle(field_of_view / 720);
    const auto fit = [&](Vec3 axis, float slope) {
        const auto side = [&](float sign) {
            return nearly_greatest(spots, [&](const Spot& spot) {
                return sign * dot(spot.position, axis) + spot.radius +
                       slope * dot(spot.position, back);
            });
        };
        const float high = side(1);
        const float low = side(-1);
        return Vec2{(high - low) / 2, (high + low) / (2 * slope)};
    };
    const float slope_with_margin = 0.92F * half_angle.y / half_angle.x;
    const Vec2 across = fit(right, slope_with_margin * aspect);
    const Vec2 upright = fit(up, slope_with_margin);

    const float front =
        nearly_greatest(spots, [&](const Spot& spot) { return dot(spot.position, back); });
    const float rear =
        -nearly_greatest(spots, [&](const Spot& spot) { return -dot(spot.position, back); });
    const float whole_depth =
        std::max({across.y, upright.y, front + 0.1F * (front - rear) + 1e-3F});
    const float farthest = 4 * (whole_depth - rear) + 1e-3F;

    const Vec3 middle = this->middle();
    const Vec3 whole_eye = right * across.x + up * upright.x + back * whole_depth;
    const float pixels_per_unit = static_cast<float>(options.height) /
                                  (2 * half_angle.y / half_angle.x * dot(whole_eye - middle, back));
    const Vec3 eye = mix(
        middle, whole_eye,
        1 / zoom_for(spots, pixels_per_unit, static_cast<float>(options.width * options.height)));
    Camera camera =
        Camera::look_at(back, {0, 0, 0}, {field_of_view, aspect, farthest / 4000, farthest});
    camera.view[12] = -dot(right, eye);
    camera.view[13] = -dot(up, eye);
    camera.view[14] = -dot(back, eye);
    camera.viewport_height = static_cast<float>(options.height);
    return camera;
}

Vec3 Framing::background() const {
    const Blend blend = description_.material.blend;
    if ((blend.source == BlendFactor::dest_colour || blend.source == BlendFactor::zero) &&
        blend.destination != BlendFactor::one) {
        return {0.8F, 0.8F, 0.8F}; // it can only darken
    }
    const bool is_light =
        blend.destination == BlendFactor::one || blend.source == BlendFactor::src_colour;
    return is_light ? Vec3{0, 0, 0} : Vec3{0.16F, 0.18F, 0.22F}; // so that black smoke shows
}

} // namespace mote::tool
