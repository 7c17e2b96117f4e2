// The yardsticks that are not OGRE, and the fountain as a `ParticleSystem`.
#include "timing.hpp"

#include <mote/mote.hpp>

#include <random>

namespace mote::bench {

namespace {

constexpr std::size_t capacity = 11'002;
constexpr auto dt = static_cast<float>(frame_time);

/// `step(births)` plays a frame and returns the live count.
Frames time_fountain(int count, const auto& step) {
    Frames frames;
    double owed = 0;
    for (int frame = -warm_up_frames; frame < count; ++frame) {
        owed += 3333.333 * frame_time;
        const auto births = static_cast<std::size_t>(owed);
        owed -= static_cast<double>(births);
        if (const Frame taken = timed([&] { return step(births); }); frame >= 0) {
            frames.push_back(taken);
        }
    }
    return frames;
}

/// As a programmer would write it with no library.
class PlainFountain {
public:
    std::size_t step(std::size_t births) {
        for (std::size_t index = 0; index < drops_.size();) {
            Drop& drop = drops_[index];
            drop.life -= dt;
            if (drop.life <= 0) {
                drop = drops_.back();
                drops_.pop_back();
                continue;
            }
            drop.velocity += force_ * dt;
            drop.colour = clamp(drop.colour + fade_ * dt, 0.0F, 1.0F);
            move(drop);
            ++index;
        }
        for (; births > 0 && drops_.size() < capacity; --births) {
            const float cosine = 1 - unit_(random_) * 0.0937F;
            const float sine = std::sqrt(1 - cosine * cosine);
            const float around = unit_(random_) * 6.2831853F;
            const Vec3 direction{sine * std::cos(around), cosine, sine * std::sin(around)};
            drops_.push_back({{0, 1, 0},
                              direction * (80 + 40 * unit_(random_)),
                              {1, 1, 1, 1},
                              2 + 2 * unit_(random_)});
        }
        return drops_.size();
    }

private:
    struct Drop {
        Vec3 position;
        Vec3 velocity;
        Rgba colour;
        float life;
    };

    void move(Drop& drop) const {
        const Vec3 end = drop.position + drop.velocity * dt;
        const float after = dot(end, normal_);
        const float before = dot(drop.position, normal_);
        if (after >= 0 || before < 0) {
            drop.position = end;
            return;
        }
        const float fraction = before / (before - after);
        drop.position += drop.velocity * (dt * fraction);
        drop.velocity = (drop.velocity - normal_ * (2 * dot(drop.velocity, normal_))) * 0.6F;
        drop.position += drop.velocity * (dt * (1 - fraction));
    }

    Vec3 force_{0, -100, 0};
    Rgba fade_{0, 0, 0, -0.25F};
    Vec3 normal_{0, 1, 0};
    std::vector<Drop> drops_;
    std::minstd_rand random_;
    std::uniform_real_distribution<float> unit_;
};

} // namespace

Frames time_policy_fountain(int frames) {
    const auto make = [] {
        return make_system<Particle<Position, Velocity, Colour, Life>, capacity>(
            initialisers(Set<Position>{{0, 1, 0}}, Cone{.angle = 25}, Speed{80, 120},
                         Lifetime{2, 4}),
            updaters(Age{}, LinearForce{{0, -100, 0}}, ColourFader{{0, 0, 0, -0.25F}},
                     DeflectorPlane{.bounce = 0.6F}, Move{}));
    };
    const auto fountain = std::make_unique<decltype(make())>(make());
    return time_fountain(frames, [&](std::size_t births) {
        fountain->update(dt);
        fountain->emit(births);
        return fountain->size();
    });
}

Frames time_plain_fountain(int frames) {
    PlainFountain fountain;
    return time_fountain(frames, [&](std::size_t births) { return fountain.step(births); });
}

Frames time_copy(std::size_t particles, std::size_t bytes_each, int frames) {
    std::vector<char> from(particles * bytes_each);
    std::vector<char> to(from.size());
    Frames times;
    for (int frame = 0; frame < frames; ++frame) {
        // As a step would, this changes what is then copied.
        std::ranges::transform(to, from.begin(),
                               [](char byte) { return static_cast<char>(byte + 1); });
        times.push_back(timed([&] {
            std::memcpy(to.data(), from.data(), from.size());
            return particles;
        }));
    }
    return times;
}

Frames time_bare_loop(std::size_t particles, std::size_t columns, std::size_t written, int frames) {
    std::vector<std::vector<float>> arrays(columns, std::vector<float>(particles));
    Frames times;
    for (int frame = 0; frame < frames; ++frame) {
        times.push_back(timed([&] {
            for (std::size_t column = 0; column < written; ++column) {
                // The arrays that are only read are added to the first few that are written.
                const std::vector<float>& added =
                    arrays[written + column < columns ? written + column : column];
                std::ranges::transform(arrays[column], added, arrays[column].begin(), std::plus{});
            }
            return particles;
        }));
    }
    return times;
}

} // namespace mote::bench
