#pragma once

#include <mote/behaviours/detail/space.hpp>

namespace mote {

namespace detail {

/// The noise is a sum of waves, each of which pushes at right angles to its own direction of
/// travel. That makes it the curl of a potential, so it has no divergence, and it needs no lattice
/// or table.
struct Waves : Placed {
    static constexpr std::size_t in_an_octave = 8;
    static constexpr int most_octaves = 4;

    struct Wave {
        /// The number of cycles in one unit of length, along each axis.
        Vec3 number;
        float turns_a_second;
        float phase;
        Vec3 push;
    };

    std::array<Wave, in_an_octave * most_octaves> waves{};
    std::size_t count = 0;
    /// Of any wave's `number` along an axis, and of its `turns_a_second`.
    float greatest_number = 0;
    float greatest_rate = 0;

    [[nodiscard]] static bool reads_surroundings() { return true; }
    [[nodiscard]] static bool keeps_particles_moving() { return true; }

    template <class N>
    [[nodiscard]] Vector3<N> at(const Vector3<N>& point, N time) const {
        const Vector3<N> size = absolute(point);
        const N most_turns =
            (size.x + size.y + size.z) * greatest_number + absolute(time) * greatest_rate;
        if (any(!(most_turns < 0x1p29F))) [[unlikely]] {
            return sum_at(point, time, [](N turns) {
                return clamp(turns - to_float(to_int(turns)), -1.0F, 1.0F);
            });
        }
        return sum_at(point, time, [](N turns) { return turns - to_float(truncated(turns)); });
    }

    template <class N>
    [[nodiscard]] Vector3<N> sum_at(const Vector3<N>& point, N time,
                                    const auto& fraction_of) const {
        Vector3<N> sum{0.0F, 0.0F, 0.0F};
        for (std::size_t index = 0; index < count; ++index) {
            const Wave& wave = waves[index];
            const N part =
                fraction_of(dot(point, wave.number) + (time * wave.turns_a_second + wave.phase));
            // This cubic approximates a multiple of the sine, and is smooth where it repeats.
            const N size = absolute(part);
            sum += wave.push * (part * (1.0F - size) * (0.5F - size));
        }
        return sum;
    }

    void update(auto& p, auto dt) const {
        add_velocity(p, at(position_of(p), p.surroundings().time - dt * 0.5F) * dt);
    }
};

} // namespace detail

struct CurlNoise {
    static constexpr std::string_view name = "CurlNoise";
    static constexpr std::string_view help =
        "Adds swirling turbulence. It has no divergence, so particles do not clump together. Add "
        "`Drag` to make them follow the swirls closely.";
    using Needs = Parts<Position, Velocity>;

    float strength = 100;
    float size = 100;
    float speed = 0.25F;
    int octaves = 2;
    int seed = 0;
    Space space = Space::world;
    bool flat = false;

    void declare(Parameters& list) {
        list.add("strength", strength,
                 {.help = "The typical acceleration, measured as a root mean square.",
                  .unit = "units/s²"});
        list.add("size", size,
                 {.help = "The approximate size of the largest swirls.",
                  .unit = "units",
                  .lowest = 1e-6});
        list.add("speed", speed,
                 {.help = "How fast the swirls change; 0 holds them still.",
                  .unit = "cycles/s",
                  .lowest = 0,
                  .highest = 1e4});
        list.add(
            "octaves", octaves,
            {.help =
                 "The number of layers of detail. Each adds swirls of half the size of the last.",
             .lowest = 1,
             .highest = detail::Waves::most_octaves});
        list.add("seed", seed, {.help = "Each seed gives a different pattern of swirls."});
        detail::declare_space(list, space);
        list.add("flat", flat, {.help = "For 2D: the swirls lie in the XY plane."});
    }

    [[nodiscard]] detail::Waves prepare(const Staging& staging) const {
        detail::Waves noise{{staging.crosses_to(space)}};
        noise.count = detail::Waves::in_an_octave *
                      static_cast<std::size_t>(clamp(octaves, 1, detail::Waves::most_octaves));
        Random random(static_cast<std::uint32_t>(seed), 0);
        const Vector3<double> shift = -staging.shifted({0, 0, 0}, space);
        float power = 0;
        for (std::size_t index = 0; index < noise.count; ++index) {
            const std::size_t octave = index / detail::Waves::in_an_octave;
            const auto fineness = static_cast<float>(1U << octave);
            detail::Waves::Wave& wave = noise.waves[index];
            const Vec3 heading = flat ? flat_heading_of(index, random) : heading_of(index, random);
            wave.number = heading * (fineness * random.between(0.8F, 1.4F) / size);
            wave.turns_a_second =
                speed * square_root(fineness) * random.between(0.5F, 1.5F) * (index % 2 ? 1 : -1);
            const double phase = dot(shift, wave.number) + random.unit();
            wave.phase = static_cast<float>(phase - std::floor(phase));
            wave.push = normalise(cross(heading, flat ? Vec3{0, 0, 1} : random.in_cube())) /
                        square_root(fineness);
            power += 1 / fineness;
            const Vec3 number = absolute(wave.number);
            noise.greatest_number =
                (std::max)({noise.greatest_number, number.x, number.y, number.z});
            noise.greatest_rate = maximum(absolute(wave.turns_a_second), noise.greatest_rate);
        }
        for (detail::Waves::Wave& wave : noise.waves) {
            wave.push *= strength * square_root(840 / power); // the cubic's mean square is 1/840
        }
        return noise;
    }

private:
    /// The directions of an octave's waves follow a spiral over a hemisphere, so that they are
    /// evenly spread.
    static Vec3 heading_of(std::size_t index, Random& random) {
        const auto place = static_cast<float>(index % detail::Waves::in_an_octave);
        const float height = (place + random.unit()) / detail::Waves::in_an_octave;
        const Vec2 around =
            unit_circle(static_cast<float>(index) * 0.618F) * square_root(1 - height * height);
        return {around.x, height, around.y};
    }

    static Vec3 flat_heading_of(std::size_t index, Random& random) {
        const auto place = static_cast<float>(index % detail::Waves::in_an_octave);
        const Vec2 around =
            unit_circle((place + random.unit()) / (2 * detail::Waves::in_an_octave));
        return {around.x, around.y, 0};
    }
};

} // namespace mote
