// What the C interface's opaque pointers point to, with the host's hooks as C++ interfaces.
#pragma once

#include "c/boundary.hpp"

#include <mote/runtime/registry.hpp>
#include <mote/runtime/scene.hpp>
#include <mote/runtime/world.hpp>
#include <mote/script/library.hpp>

#include <map>

namespace mote::c {

class HostFiles final : public FileSystem {
public:
    explicit HostFiles(const mote_library_options& options)
        : hooks_(options.files), stamp_(options.file_stamp) {}

    Result<std::string> read(const std::string& path, std::size_t most_bytes) override;
    std::vector<std::string> list(const std::string& folder, std::size_t most_entries) override;
    std::uint64_t stamp(const std::string& path) override {
        return stamp_ != nullptr ? stamp_(hooks_.user, path.c_str()) : 0;
    }

private:
    mote_files hooks_;
    decltype(mote_library_options::file_stamp) stamp_;
};

class Host final : public Allocator, public JobSystem, public RayCaster {
public:
    explicit Host(const mote_world_options& options) : given_(options) {}

    WorldOptions world_options(Gpu* gpu, std::optional<Simulation> simulation) {
        return {.seed = given_.has_seed != 0 ? given_.seed : std::max(given_.seed, 1U),
                .allocator = given_.allocator.allocate != nullptr ? this : nullptr,
                .jobs = given_.jobs.run != nullptr ? this : nullptr,
                .rays = given_.rays.cast != nullptr ? this : nullptr,
                .gpu = gpu,
                .simulation = simulation};
    }

    void* allocate(std::size_t bytes) noexcept override {
        return given_.allocator.allocate(given_.allocator.user, bytes);
    }
    void deallocate(void* memory, std::size_t bytes) noexcept override {
        given_.allocator.deallocate(given_.allocator.user, memory, bytes);
    }
    [[nodiscard]] std::size_t concurrency() const override { return given_.jobs.concurrency; }
    void run(std::size_t count, Job job, void* context) override {
        given_.jobs.run(given_.jobs.user, count, job, context);
    }
    void cast(std::span<const Ray> rays, std::span<RayHit> hits) noexcept override {
        given_.rays.cast(given_.rays.user, same_layout<const mote_ray>(rays.data()),
                         same_layout<mote_ray_hit>(hits.data()), rays.size());
    }

private:
    mote_world_options given_;
};

} // namespace mote::c

struct mote_library {
    /// `others` has what the C interface has no options for.
    explicit mote_library(const mote_library_options& options, mote::LoadOptions others = {});

    [[nodiscard]] mote::Effect effect(std::string_view name) const {
        const auto found = built.find(name);
        return found != built.end() ? found->second : library.effect(name);
    }
    /// Brings `names` and `diagnostics` up to date.
    void publish();

    mote::c::HostFiles files;
    mote::Registry registry;
    mote::Library library;
    /// The effects that descriptions gave it. They hide the loaded ones of the same names.
    std::map<std::string, mote::Effect, std::less<>> built;
    std::vector<const char*> names;
    std::vector<std::string> texts;
    std::vector<mote_diagnostic> diagnostics;
};

struct mote_world {
    mote_world(const mote_world_options& options, std::shared_ptr<mote::Gpu> its_gpu,
               std::optional<mote::Simulation> simulation)
        : host(options), gpu(std::move(its_gpu)), world(host.world_options(gpu.get(), simulation)) {
    }

    /// For any call that may take an effect away, and so leave a draw list pointing at nothing.
    bool changed(bool worked) {
        *changes += worked ? 1 : 0;
        return worked;
    }

    mote::c::Host host;
    std::shared_ptr<mote::Gpu> gpu;
    mote::World world;
    /// Draw lists watch it, and see it go when the world does.
    std::shared_ptr<std::uint64_t> changes = std::make_shared<std::uint64_t>();
    std::vector<mote_event> deaths;
    std::vector<mote_event> collisions;
    std::vector<mote::Camera> viewers;
    std::vector<mote::Obstacle> obstacles;
    std::vector<mote::AttributeValue> attributes;
};

namespace mote::c {

mote_status create_world(const mote_world_options* options, std::shared_ptr<Gpu> gpu,
                         std::optional<Simulation> simulation, mote_world** world);

/// Empty if they have an impossible size.
std::optional<SpawnOptions> spawn_options_from(const mote_spawn_options* options);

/// For `guarded`: null if the array is missing, or has a null world.
inline const void* if_all_present(mote_world* const* worlds, std::size_t count) {
    return worlds != nullptr && std::ranges::count(std::span(worlds, count), nullptr) != 0
               ? nullptr
               : unless_empty(worlds, count);
}

/// Returns false if there was not enough memory for some instances.
inline bool replace_in(std::span<mote_world* const> worlds, const Effect& before,
                       const Effect& after) {
    bool has_room = true;
    for (mote_world* world : worlds) {
        has_room = world->world.replace(before, after) && has_room;
        world->changed(true);
    }
    return has_room;
}

} // namespace mote::c
