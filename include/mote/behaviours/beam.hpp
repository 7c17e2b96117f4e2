#pragma once

#include <mote/behaviours/cone.hpp>
#include <mote/behaviours/detail/space.hpp>

namespace mote {

/// How far along its beam a particle is, from 0 to 1, and the seed of that beam's noise.
struct BeamPlace : Part<Vec2> {};

struct Beam {
    static constexpr std::string_view name = "Beam";
    static constexpr std::string_view help =
        "Holds particles on a line between two points, which may move. Each burst spans the line "
        "from end to end, so with `renderer ribbon` it is one beam.";
    using Needs = Parts<Position, Velocity, BeamPlace>;

    Vec3 from{0, 0, 0};
    Vec3 to{100, 0, 0};
    Space from_space = Space::instance;
    Space to_space = Space::world;
    Vec3 arc{0, 0, 0};
    float noise = 0;
    float noise_bends = 4;
    int noise_octaves = 3;
    float noise_rate = 12;
    bool noise_blend = false;
    bool flat = false;

    void declare(Parameters& list) {
        list.add("from", from,
                 {.help = "Where the beam starts.", .unit = "units", .is_place = true});
        list.add("to", to,
                 {.help = "Where the beam ends. To follow a parameter, write `to = target`.",
                  .unit = "units",
                  .is_place = true});
        list.add_choice("from_space", from_space, {"instance", "world"},
                        {.help = "Whether `from` is a point of the instance or of the world."});
        list.add_choice("to_space", to_space, {"instance", "world"},
                        {.help = "Whether `to` is a point of the instance or of the world."});
        list.add("arc", arc,
                 {.help = "How far the middle of the beam bows out, in the space of `from`.",
                  .unit = "units"});
        list.add("noise", noise,
                 {.help = "How far lightning strays sideways. The two ends never do.",
                  .unit = "units",
                  .lowest = 0});
        list.add(
            "noise_bends", noise_bends,
            {.help = "The number of large bends along the beam.", .lowest = 0, .highest = 1e3});
        list.add("noise_octaves", noise_octaves,
                 {.help =
                      "The number of layers of detail. Each has twice the bends of the last, at "
                      "half the size.",
                  .lowest = 1,
                  .highest = 6});
        list.add("noise_rate", noise_rate,
                 {.help = "How often the noise takes a new shape; 0 holds it still.",
                  .unit = "1/s",
                  .lowest = 0,
                  .highest = 1e3});
        list.add("noise_blend", noise_blend,
                 {.help = "If true, each shape flows into the next instead of jumping."});
        list.add("flat", flat, {.help = "For 2D: the noise stays in the XY plane."});
    }

    struct Prepared {
        const Beam* beam;
        Vec3 from;
        Vec3 to;
        bool from_crosses;
        bool to_crosses;
        bool is_in_world;

        [[nodiscard]] static bool reads_surroundings() { return true; }
        [[nodiscard]] static bool reads_birth_order() { return true; }

        /// A particle that is not part of a burst takes a random place.
        void initialise(auto& p, auto& random) const {
            auto& place = get<BeamPlace>(p);
            place = {random.unit(), 0.0F};
            if constexpr (requires { p.birth_order(); }) {
                const auto [serial, rank, count, burst_key] = p.birth_order();
                const auto is_in_burst = rank >= 0.0F && count > 1.0F;
                place = {select(is_in_burst, rank / maximum(count - 1.0F, 1.0F), place.x),
                         select(is_in_burst, burst_key, 0.0F)};
            }
            update(p, 0.0F);
        }

        void update(auto& p, auto /*dt*/) const {
            const auto around = p.surroundings();
            const auto [along, seed] = get<const BeamPlace>(p);
            const auto& other = around.other_space;
            using Vector = std::remove_cvref_t<decltype(other.origin)>;
            const Vector start = from_crosses ? other.point_out(from) : Vector(from);
            const Vector end = to_crosses ? other.point_out(to) : Vector(to);
            const Vector bow =
                from_crosses ? other.vector_out(beam->arc) * other.scale : Vector(beam->arc);
            Vector position = select(along < 1.0F, mix(start, end, along), end) +
                              bow * (along * (1.0F - along) * 4.0F);
            if (beam->noise > 0) {
                const Vector axis = normalise(end - start);
                const Vector side = beam->flat ? normalise(Vector{-axis.y, axis.x, 0.0F})
                                               : detail::derived_up(axis);
                const auto taper = minimum(minimum(along, 1.0F - along) * 6.0F, 1.0F);
                const auto stray =
                    strayed(along, seed, around.time) *
                    (taper * beam->noise * select(is_in_world, around.effect_scale, 1.0F));
                position +=
                    side * stray.x + cross(axis, side) * (beam->flat ? 0.0F : 1.0F) * stray.y;
            }
            get<Position>(p) =
                clamp(position, -detail::largest_magnitude, detail::largest_magnitude);
            get<Velocity>(p) = Vec3{0, 0, 0};
        }

        template <class N>
        [[nodiscard]] Vector2<N> strayed(N along, N seed, N time) const {
            const N shape = round_down(time * beam->noise_rate);
            const Vector2<N> now = zigzag(along, seed, shape);
            if (!beam->noise_blend) {
                return now;
            }
            return mix(now, zigzag(along, seed, shape + 1.0F),
                       eased(time * beam->noise_rate - shape));
        }

        /// Each component is between −1 and 1.
        template <class N>
        [[nodiscard]] Vector2<N> zigzag(N along, N seed, N shape) const {
            const auto bits = [](N whole) {
                return detail::reinterpret<std::uint32_t>(to_int(whole));
            };
            const auto key = detail::scramble(detail::scramble(bits(seed) + 1U) + bits(shape));
            Vector2<N> sum{0.0F, 0.0F};
            float total = 0;
            for (int octave = 0; octave < beam->noise_octaves; ++octave) {
                const float fineness = power_of_two(to_float(octave));
                const N place = along * (beam->noise_bends * fineness);
                const N bend = round_down(place);
                const auto corner = [&](N at) {
                    const auto point = BasicRandom<N>(key + bits(at) * 0x8DA6B343U,
                                                      static_cast<std::uint32_t>(octave))
                                           .in_cube();
                    return Vector2<N>{point.x, point.y};
                };
                const N share = beam->noise_blend ? eased(place - bend) : place - bend;
                sum += mix(corner(bend), corner(bend + 1.0F), share) / fineness;
                total += 1 / fineness;
            }
            return sum / maximum(total, 1.0F);
        }

        template <class N>
        static N eased(N share) {
            const N t = clamp(share, 0.0F, 1.0F);
            return t * t * (3.0F - t * 2.0F);
        }
    };

    [[nodiscard]] Prepared prepare(const Staging& staging) const {
        return {this,
                staging.shifted(from, from_space),
                staging.shifted(to, to_space),
                staging.crosses_to(from_space),
                staging.crosses_to(to_space),
                staging.particles != Space::instance};
    }
};

} // namespace mote
