// A draw list as the calls that a WebGL renderer makes. web/package/src/batch.ts reads this.
#include "c/objects.hpp"
#include "core/digest.hpp"
#include "runtime/common/geometry.hpp"
#include "runtime/shaders/dialects.hpp"
#include "runtime/shaders/draw_state.hpp"
#include "runtime/shaders/merged_shaders.hpp"
#include "web/message.hpp"

using namespace mote;
using namespace mote::detail;

namespace {

/// Thirty-two bits of a digest would collide too easily, so it takes two words.
void add_digest(web::Message& message, std::uint64_t digest) {
    message.add(digest >> 32U, digest);
}

/// Pictures and meshes are known by their contents, so that a reload uploads only what has changed.
class Digests {
public:
    template <class T>
    std::uint64_t of(const auto& owner, std::span<const T> contents, std::uint64_t salt) {
        Entry& entry = known_[contents.data()];
        if (std::exchange(entry.idle_builds, 0) < 0) {
            entry.owner = std::make_shared<std::remove_cvref_t<decltype(owner)>>(owner);
            entry.digest =
                digest_of({reinterpret_cast<const char*>(contents.data()), contents.size_bytes()});
        }
        return entry.digest + salt * 0x9E3779B97F4A7C15U;
    }

    void release_unused() {
        constexpr int patience = 120;
        for (auto entry = known_.begin(); entry != known_.end();) {
            entry = ++entry->second.idle_builds > patience ? known_.erase(entry) : std::next(entry);
        }
    }

private:
    struct Entry {
        /// Keeps the address from being used again.
        std::shared_ptr<const void> owner;
        std::uint64_t digest = 0;
        int idle_builds = -1;
    };

    std::map<const void*, Entry> known_;
};

class DrawCalls {
public:
    explicit DrawCalls(const DrawListOptions& options) : list_(options) {}

    void build(const World& world, const Camera& camera) {
        digests_.release_unused();
        list_.build(world, camera);
        message.add_view(list_.sprites());
        message.add_view(list_.strip_vertices());
        message.add_list(list_.lights(), [&](const PointLight& light) {
            message.add(light.position.x, light.position.y, light.position.z, light.range,
                        light.colour.x, light.colour.y, light.colour.z);
        });
        message.add_list(list_.batches(), [&](const Batch& batch) { add_batch(batch, camera); });
    }

    [[nodiscard]] const Batch& batch(std::size_t index) const { return list_.batches()[index]; }

    [[nodiscard]] const ShaderPlan& plan_of(const Batch& batch) const {
        return !batch.parts.empty()           ? merged_
               : batch.shader_plan != nullptr ? *batch.shader_plan
                                              : plain_;
    }

    web::Message message;

private:
    void add_batch(const Batch& batch, const Camera& camera) {
        const Material& material = *batch.material;
        const ShaderPlan& plan = plan_of(batch);
        const Facing facing = facing_of(batch, camera, is_y_down(camera.projection));
        const Blend alpha = alpha_blend_of(batch);
        const auto softens = [](const auto& drawn) { return drawn.system->soft_distance > 0; };
        message.add(batch.kind, batch.first, batch.count, batch.system->name, material.name,
                    batch.instance.generation, batch.instance.slot, material.blend.source,
                    material.blend.destination, alpha.source, alpha.destination,
                    material.depth_check ? material.depth_function : Comparison::always_pass,
                    material.depth_check && material.depth_write,
                    batch.kind == Batch::Kind::strip ? Culling::none : material.culling,
                    facing.is_clockwise,
                    softens(batch) || std::ranges::any_of(batch.parts, softens), plan.refracts);
        add_digest(message, plan.digest);
        const std::uint32_t own_pictures = add_textures(batch);
        add_values(batch_values_of(batch, batch.parts.empty() ? batch.shader_plan : nullptr,
                                   facing.mirror));
        add_values(SystemValues(*batch.system, material, batch.kind,
                                batch.parts.empty() && own_pictures != 0));
        if (!batch.parts.empty()) {
            add_values(merged_values_of(batch, own_pictures));
        }
        message.add(0);
        message.add_view(batch.part_indices);
        message.add_view(batch.particle_data);
        message.add_view(batch.z_axes);
        if (const Mesh& mesh = batch.system->mesh; batch.kind == Batch::Kind::meshes) {
            add_digest(message,
                       digests_.of(mesh, mesh.corners(), plan.reads_smooth_normals ? 1 : 0) ^
                           digests_.of(mesh, mesh.uvs(), 0));
        }
    }

    /// Each value is its number of words, whether they are whole, the address of its name, and the
    /// words.
    void add_values(const auto& values) {
        values.for_each([&]<class T>(const char* name, const T& value, const char* /*comment*/) {
            const auto words = std::bit_cast<std::array<std::uint32_t, sizeof value / 4>>(value);
            message.add(words.size(), std::is_same_v<T, int> || std::is_same_v<T, Vector2<int>>,
                        reinterpret_cast<std::uintptr_t>(name));
            for (const std::uint32_t word : words) {
                message.add(word);
            }
        });
    }

    /// Returns a bit for each texture that is a material's own picture. A slot of −1 ends the list.
    std::uint32_t add_textures(const Batch& batch) {
        std::uint32_t added = 0;
        std::uint32_t own = 0;
        const BatchPart alone{batch.system, batch.material, batch.frame, 0, 0, 0};
        for (const BatchPart& part : batch.parts.empty() ? std::span(&alone, 1) : batch.parts) {
            if (const std::uint32_t bit = 1U << part.texture;
                (std::exchange(added, added | bit) & bit) == 0) {
                const std::size_t slot = batch.parts.empty()
                                             ? std::size_t{picture_slot}
                                             : std::size_t{first_unit_slot} + part.texture;
                own |= add_picture(slot, *part.material, part.frame) ? bit : 0;
            }
        }
        for (std::size_t slot = first_unit_slot; const TextureUnit& unit : batch.material->units) {
            if (unit.texture.image) {
                add_texture(slot, unit.texture.image, unit.address_u, unit.address_v, unit.filtered,
                            false);
            }
            ++slot;
        }
        message.add(-1);
        return own;
    }

    bool add_picture(std::size_t slot, const Material& material, std::size_t frame) {
        if (frame < material.frames.size() && material.frames[frame].image) {
            add_texture(slot, material.frames[frame].image, material.address_u, material.address_v,
                        material.filtered, false);
            return true;
        }
        const StandIn stand_in = stand_in_for(material, frame);
        auto& image = stand_ins_[static_cast<std::size_t>(stand_in)];
        image = image ? image : std::make_shared<const Image>(picture_of(stand_in));
        add_texture(slot, image, AddressMode::clamp, AddressMode::clamp, material.filtered, true);
        return false;
    }

    void add_texture(std::size_t slot, const std::shared_ptr<const Image>& image, AddressMode u,
                     AddressMode v, bool is_filtered, bool is_stand_in) {
        constexpr int every_mipmap = 1000;
        const std::span<const std::uint8_t> pixels = image->rgba;
        message.add(slot, u, v, is_filtered);
        add_digest(message, digests_.of(image, pixels, image->width));
        message.add(image->width, image->height, is_stand_in ? last_stand_in_mipmap : every_mipmap);
        message.add_view(pixels);
    }

    DrawList list_;
    ShaderPlan plain_ = plain_shaders();
    ShaderPlan merged_ = merged_shaders();
    Digests digests_;
    std::array<std::shared_ptr<const Image>, 3> stand_ins_;
};

} // namespace

extern "C" {

mote_status mote_web_list_create(int is_detailed, int merges, int sorts, void** list) {
    return c::guarded({}, [&] {
        *list = new DrawCalls({is_detailed != 0, merges != 0, sorts != 0});
        return MOTE_OK;
    });
}

void mote_web_list_destroy(void* list) {
    delete static_cast<DrawCalls*>(list);
}

mote_status mote_web_list_build(void* list, const mote_world* world, const mote_camera* camera,
                                const std::uint32_t** words) {
    auto& calls = *static_cast<DrawCalls*>(list);
    return !is_usable(c::camera_from(*camera)) ? MOTE_BAD_ARGUMENT : calls.message.fill(words, [&] {
        calls.build(world->world, c::camera_from(*camera));
    });
}

/// These two describe a batch of the last build, while its world has not changed.
mote_status mote_web_list_shaders(const void* list, std::size_t index,
                                  const std::uint32_t** words) {
    return web::reply.fill(words, [&] {
        const auto& calls = *static_cast<const DrawCalls*>(list);
        const ShaderPlan& plan = calls.plan_of(calls.batch(index));
        const ShaderSource source = opengl_source(plan, true);
        web::reply.add(source.vertex, source.fragment);
        web::reply.add_list(plan.samplers);
        web::reply.add_list(plan.attributes,
                            [](ShaderPlan::Attribute one) { web::reply.add(one.first, one.size); });
    });
}

mote_status mote_web_list_mesh(const void* list, std::size_t index, const std::uint32_t** words) {
    return web::reply.fill(words, [&] {
        const auto& calls = *static_cast<const DrawCalls*>(list);
        const Batch& batch = calls.batch(index);
        const auto corners =
            corners_to_draw(batch.system->mesh, calls.plan_of(batch).reads_smooth_normals);
        web::reply.add(std::string_view(reinterpret_cast<const char*>(corners.data()),
                                        std::span(corners).size_bytes()));
    });
}

} // extern "C"
