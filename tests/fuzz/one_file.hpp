#pragma once

#include <mote/runtime/draw_list.hpp>
#include <mote/script/library.hpp>

namespace mote::fuzz {

/// A folder in which every file holds the fuzzer's input.
class OneFile final : public FileSystem {
public:
    OneFile(std::string name, const std::uint8_t* data, std::size_t size)
        : name_(std::move(name)), bytes_(data, data + size) {}

    Result<std::string> read(const std::string& /*path*/, std::size_t /*most_bytes*/) override {
        return bytes_;
    }
    std::vector<std::string> list(const std::string& /*folder*/,
                                  std::size_t /*most_entries*/) override {
        return {name_, "a.png", "a.obj"};
    }

    /// Reads it, shows its diagnostics, and plays and draws its systems for a moment.
    void exercise() {
        const Limits small{.quota = 2000,
                           .emit_emitter_quota = 20,
                           .behaviours = 16,
                           .fixed_steps = 16,
                           .expansion = 5000};
        const auto pixel = [](std::string_view, std::size_t) {
            return Image{1, 1, {9, 9, 9, 255}};
        };
        const auto triangle = [](std::string_view) {
            return Mesh({{0, 0, 0}, {9, 0, 0}, {0, 9, 0}});
        };
        const Library library = load(name_, {.decode_image = pixel,
                                             .decode_mesh = triangle,
                                             .files = this,
                                             .limits = small,
                                             .advise = true});
        for (const Diagnostic& diagnostic : library.diagnostics()) {
            if (to_string(diagnostic).find('\x1B') != std::string::npos ||
                diagnostic.message.empty() || diagnostic.code.empty()) {
                std::abort();
            }
        }
        // A few particles reach the same code as many, and far sooner.
        World world;
        world.set_budget(64);
        std::vector<Instance> instances;
        for (const LibraryEntry& entry :
             library.systems().first(std::min<std::size_t>(library.systems().size(), 8))) {
            instances.push_back(world.spawn(entry.effect));
        }
        world.update(0.02);
        world.update(0.3);
        for (const Instance instance : instances) {
            for (const ParticleState& particle : world.particles(instance)) {
                if (!std::isfinite(particle.position.x + particle.position.y + particle.position.z +
                                   particle.size.x + particle.colour.a)) {
                    std::abort();
                }
            }
        }
        DrawList().build(world, Camera::look_at({0, 0, 100}, {0, 0, 0}));
    }

private:
    std::string name_;
    std::string bytes_;
};

} // namespace mote::fuzz
