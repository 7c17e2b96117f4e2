// What one instance keeps for a system that takes values from the game: what its expressions give
// now, its own versions of the emitters and affectors that have bound attributes, the host's
// meshes, and the attributes of its coming bursts. It also has what few trails need.
#pragma once

#include "runtime/compile/compiled_effect.hpp"
#include "runtime/instance/host_mesh.hpp"

#include <mote/behaviours/mesh_surface.hpp>

namespace mote::detail {

struct SystemState;

class SystemInputs {
public:
    SystemInputs(const SystemState& system, Memory& memory);
    ~SystemInputs();
    SystemInputs(const SystemInputs&) = delete;
    SystemInputs& operator=(const SystemInputs&) = delete;

    /// Call it before anything else. False if memory is short.
    [[nodiscard]] bool allocate();

    /// Goes back to the values that it started with. It keeps the host's meshes.
    void reset();
    /// Works out the expressions for that time, and prepares again what they change.
    void update(double time);
    /// The same for the step under way. It also notes how far the emitters move in it.
    void begin_step();
    /// Prepares everything again, from the values that it last accepted.
    void rebuild();

    [[nodiscard]] const StageInputs& stage_inputs() const { return stage_inputs_; }
    [[nodiscard]] const EmitterPlan& plan_of(std::size_t emitter) const;
    /// Null if it has no version of its own.
    [[nodiscard]] const Tunable::Ready* own_affector(std::size_t affector) const;
    /// Null unless that emitter has a `host_mesh`. Changes show from the next `update`.
    [[nodiscard]] HostMesh* host_mesh(std::size_t emitter) const;

    /// Calls `visit(mesh, its name)` for each of those.
    void for_meshes(const auto& visit) const {
        for (std::size_t index = 0; index < emitters_.size(); ++index) {
            if (HostMesh* mesh = host_mesh(index)) {
                visit(*mesh, compiled_.emitters[index].host_mesh);
            }
        }
    }

    /// Calls `visit(buffer)` for each of its buffers whose size can change.
    void for_buffers(const auto& visit) {
        visit(request_values);
        visit(detached_trails);
        for_meshes([&](HostMesh& mesh, std::string_view /*name*/) {
            visit(mesh.corners);
            visit(mesh.running_areas);
        });
    }
    /// Calls `visit(memory, bytes)` for all that a snapshot must keep. Call `rebuild` after writing
    /// to it.
    void for_contents(const auto& visit) {
        const auto visit_all = [&](auto& items) {
            if (!items.empty()) {
                visit(&*items.begin(), items.size() * sizeof(items[0]));
            }
        };
        visit_all(accepted_);
        visit_all(trail_axes);
        visit(&detached_trail_count, sizeof detached_trail_count);
        for_buffers(visit_all);
        for (OwnEmitter* emitter : emitters_) {
            if (emitter != nullptr) {
                visit(&emitter->path, sizeof emitter->path);
            }
        }
    }

    /// The pool of the `SpawnValues` of the system's requests.
    Buffer<float> request_values;
    /// Blocks of dead particles whose trails still show. instance/detached_trails.hpp keeps them.
    Buffer<float> detached_trails;
    std::uint32_t detached_trail_count = 0;
    /// For each slot of the trails' ring: the source's axis when that sample was taken.
    Buffer<Vec3> trail_axes;

private:
    struct OwnEmitter {
        /// Where it was when the last step ended, and how far it went in that step.
        struct Path {
            Vec3 position{0, 0, 0};
            Vec3 travel{0, 0, 0};
        };

        OwnEmitter(BlockTuner tuner, const EmitterPlan& shared, Memory& memory)
            : common(std::move(tuner)), plan(shared), mesh(memory) {}

        BlockTuner common;
        /// These two are empty if only its timing is bound.
        std::optional<BlockTuner> shape;
        std::optional<EmitterStages> stages;
        EmitterPlan plan;
        Path path;
        HostMesh mesh;
        /// What a `MeshSurface` prepares, and that with the host's triangles.
        const SurfaceSampler* scripted_surface = nullptr;
        SurfaceSampler surface{};
    };

    struct OwnAffector {
        explicit OwnAffector(BlockTuner its_tuner) : tuner(std::move(its_tuner)) {}

        BlockTuner tuner;
        Tunable::Ready ready{};
    };

    [[nodiscard]] std::span<Floats> accepted_by(const BlockTuner& tuner);
    bool follow(BlockTuner& tuner) { return tuner.follow(registers_, accepted_by(tuner)); }
    void prepare_emitter(std::size_t index);
    void prepare_affector(std::size_t index);
    void use_host_mesh(std::size_t index);

    const SystemState& system_;
    const CompiledSystem& compiled_;
    Memory& memory_;
    StageInputs stage_inputs_;
    /// The registers follow from the inputs, so a snapshot leaves them out.
    Buffer<float> registers_;
    bool are_registers_stale_ = true;
    Buffer<Floats> accepted_;
    /// The shift of the origin that the affectors were prepared for.
    Vec3 shift_{0, 0, 0};
    Buffer<OwnStage> stages_;
    /// As the description lists them; null for those that every instance shares.
    Buffer<OwnEmitter*> emitters_;
    Buffer<OwnAffector*> affectors_;
};

} // namespace mote::detail
