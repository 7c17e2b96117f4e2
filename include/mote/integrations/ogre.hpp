// Plays Mote's effects in an OGRE 1.12 or 14 scene, in place of OGRE's own particle systems.
// It is header-only: link `mote::mote` and OGRE.
#pragma once

#include <mote/integrations/detail/ogre_batch.hpp>
#include <mote/integrations/detail/ogre_camera.hpp>
#include <mote/integrations/ogre_resources.hpp>

#include <deque>
#include <map>
#include <optional>
#include <set>

namespace mote::ogre {

class Particles;

/// One playing effect. Attach it to a scene node, and it starts at the next update from where the
/// node then is. It is paused while it is attached to nothing. Its OGRE name is unique.
class ParticleSystem final : public Ogre::MovableObject {
public:
    ~ParticleSystem() override;
    ParticleSystem(const ParticleSystem&) = delete;
    ParticleSystem& operator=(const ParticleSystem&) = delete;

    /// The handle for calls on `Particles::world()`, such as `stop` and `set_parameter`. Do not
    /// move the instance yourself: it follows the node.
    [[nodiscard]] Instance instance() const { return instance_; }
    /// Call this after the node jumps, so that no particles are spawned along the jump.
    void teleport() { has_jumped_ = true; }

    [[nodiscard]] const Ogre::String& getMovableType() const override {
        static const Ogre::String type = "MoteParticleSystem";
        return type;
    }
    /// Scene queries leave out this type by default. OGRE's own particle systems have it too.
    [[nodiscard]] Ogre::uint32 getTypeFlags() const override {
        return Ogre::SceneManager::FX_TYPE_MASK;
    }
    [[nodiscard]] const Ogre::AxisAlignedBox& getBoundingBox() const override { return own_box_; }
    [[nodiscard]] const Ogre::AxisAlignedBox& getWorldBoundingBox(bool /*derive*/) const override {
        return world_box_;
    }
    [[nodiscard]] Ogre::Real getBoundingRadius() const override {
        return own_box_.isFinite() ? Ogre::Math::boundingRadiusFromAABB(own_box_) : 0;
    }
    void _notifyCurrentCamera(Ogre::Camera* camera) override;
    void _updateRenderQueue(Ogre::RenderQueue* queue) override;
    void visitRenderables(Ogre::Renderable::Visitor* visitor, bool /*debug*/) override {
        for (detail::OgreBatch& batch : batches_) {
            visitor->visit(&batch, 0, false);
        }
    }

private:
    friend class Particles;

    ParticleSystem(Particles& owner, Instance instance, std::string_view system, std::string group)
        : owner_(owner), instance_(instance), group_(std::move(group)) {
        // The objects on a node must have different names.
        mName = std::string(system) + '/' + std::to_string(reinterpret_cast<std::uintptr_t>(this));
        setCastShadows(false);
    }

    void follow_node(World& world);
    void take_bounds(const World& world);

    Particles& owner_;
    Instance instance_;
    /// The resource group that its script is in.
    std::string group_;
    bool has_jumped_ = true;
    bool was_in_scene_ = true;
    Camera camera_;
    /// Set only in a reflection.
    std::optional<Camera> point_camera_;
    Ogre::AxisAlignedBox own_box_;
    Ogre::AxisAlignedBox world_box_;
    std::deque<detail::OgreBatch> batches_;
};

/// Loads every `.particle` and `.mote` script in the resource groups, and plays their systems with
/// the game's materials. It updates itself before each frame that OGRE's `Root` renders. It must
/// outlive the systems that it creates, and be destroyed before `Root` is.
class Particles final : public Ogre::FrameListener {
public:
    /// It reads with `ResourceFiles` and `ogre::decode_image`, unless `loading` names others.
    /// Problems in scripts go to OGRE's log.
    explicit Particles(Ogre::SceneManager& scene, const LoadOptions& loading = {},
                       const WorldOptions& playing = {})
        : scene_(scene), library_(with_defaults(loading)), world_(playing) {
        std::set<std::string> scripts;
        for (const std::string& path : files_.list("", Limits{}.media_entries)) {
            if (is_script(path)) {
                // A game's own `FileSystem` knows a file only by its name in OGRE.
                scripts.insert(loading.files != nullptr ? detail::find_ogre_file(path).name : path);
            }
        }
        for (const std::string& path : scripts) {
            library_.load(path);
        }
        for (const Diagnostic& diagnostic : library_.diagnostics()) {
            Ogre::LogManager::getSingleton().logMessage("Mote: " + to_string(diagnostic));
        }
        Ogre::Root::getSingleton().addFrameListener(this);
    }

    ~Particles() override { Ogre::Root::getSingleton().removeFrameListener(this); }
    Particles(const Particles&) = delete;
    Particles& operator=(const Particles&) = delete;

    /// Returns null if there is no such system, or if its script has an error.
    std::unique_ptr<ParticleSystem> create(std::string_view system,
                                           const SpawnOptions& options = {}) {
        const Instance instance = world_.spawn(library_.effect(system), Transform{}, options);
        std::unique_ptr<ParticleSystem> made(
            instance ? new ParticleSystem(*this, instance, system, group_of(system)) : nullptr);
        if (made) {
            made->_notifyManager(&scene_);
            systems_.push_back(made.get());
        }
        return made;
    }

    /// Advances all systems by `dt` seconds. Call it only if your game updates its render targets
    /// itself, so that OGRE never calls `frameStarted`.
    void update(double dt) {
        for (ParticleSystem* system : systems_) {
            system->follow_node(world_);
        }
        world_.update(dt);
        for (ParticleSystem* system : systems_) {
            system->take_bounds(world_);
        }
    }

    /// Follows the time factor and frame delay of OGRE's `ControllerManager`, as OGRE's systems do.
    bool frameStarted(const Ogre::FrameEvent& event) override {
        const Ogre::ControllerManager& clock = Ogre::ControllerManager::getSingleton();
        update(clock.getFrameDelay() > 0 ? clock.getFrameDelay()
                                         : event.timeSinceLastFrame * clock.getTimeFactor());
        return true;
    }

    World& world() { return world_; }
    Library& library() { return library_; }

private:
    friend class ParticleSystem;

    static bool is_script(const std::string& path) {
        // macOS leaves a `._` file of its own beside each one that it copies.
        return (Ogre::StringUtil::endsWith(path, ".particle") ||
                Ogre::StringUtil::endsWith(path, ".mote")) &&
               !path.substr(path.rfind('/') + 1).starts_with("._");
    }

    /// It remembers the answers, since OGRE may search the disk for each.
    const std::string& group_of(std::string_view system) {
        const auto [known, is_new] = groups_.try_emplace(std::string(system));
        if (is_new) {
            const auto entry = std::ranges::find(library_.systems(), system, &LibraryEntry::name);
            known->second = detail::find_ogre_file(entry->file).group;
        }
        return known->second;
    }

    LoadOptions with_defaults(LoadOptions options) {
        options.files = options.files != nullptr ? options.files : &files_;
        options.decode_image =
            options.decode_image ? options.decode_image : ImageDecoder(ogre::decode_image);
        return options;
    }

    Ogre::SceneManager& scene_;
    ResourceFiles files_;
    Library library_;
    World world_;
    DrawList list_;
    std::map<std::string, std::string> groups_;
    std::vector<ParticleSystem*> systems_;
};

inline ParticleSystem::~ParticleSystem() {
    detachFromParent();
    owner_.world_.destroy(instance_);
    std::erase(owner_.systems_, this);
}

inline void ParticleSystem::follow_node(World& world) {
    // As in OGRE, one that is attached to nothing stands still.
    if (std::exchange(was_in_scene_, isAttached()) != isAttached()) {
        world.set_paused(instance_, !isAttached());
        has_jumped_ = true;
    }
    if (const Ogre::Node* node = getParentNode()) {
        const auto of = [](const Ogre::Vector3& v) {
            return Vec3(Vector3<Ogre::Real>{v.x, v.y, v.z});
        };
        const Ogre::Quaternion turn = node->_getDerivedOrientation();
        const auto [x, y, z] = of({turn.x, turn.y, turn.z});
        const Transform at{of(node->_getDerivedPosition()),
                           {x, y, z, static_cast<float>(turn.w)},
                           of(node->_getDerivedScale())};
        std::exchange(has_jumped_, false) ? world.teleport(instance_, at)
                                          : world.move(instance_, at);
    }
}

inline void ParticleSystem::take_bounds(const World& world) {
    const auto [low, high] = world.bounds(instance_);
    world_box_ = low.x > high.x ? Ogre::AxisAlignedBox()
                                : Ogre::AxisAlignedBox(low.x, low.y, low.z, high.x, high.y, high.z);
    if (Ogre::Node* node = getParentNode()) {
        const Ogre::Affine3& placing = node->_getFullTransform();
        own_box_ = placing.determinant() != 0 ? world_box_ : Ogre::AxisAlignedBox();
        own_box_.transform(placing.inverse());
        node->needUpdate();
    }
}

inline void ParticleSystem::_notifyCurrentCamera(Ogre::Camera* camera) {
    Ogre::MovableObject::_notifyCurrentCamera(camera);
    camera_ = detail::sprite_camera(*camera);
    point_camera_ = camera->isReflected() ? std::optional(detail::reflected_point_camera(*camera))
                                          : std::nullopt;
}

inline void ParticleSystem::_updateRenderQueue(Ogre::RenderQueue* queue) {
    DrawList& list = owner_.list_;
    list.build(owner_.world_, camera_, instance_);
    if (point_camera_ && std::ranges::any_of(list.batches(), [](const Batch& batch) {
            return batch.system->billboard.point_rendering;
        })) {
        list.build(owner_.world_, *point_camera_, instance_);
    }
    std::size_t index = 0;
    for (const Batch& listed : list.batches()) {
        // OGRE gives it no copy of the scene to bend.
        if (std::ranges::count(listed.material->units, TextureUse::haze, &TextureUnit::use) != 0) {
            continue;
        }
        detail::OgreBatch& batch =
            index < batches_.size() ? batches_[index] : batches_.emplace_back(*this);
        batch.fill(list, listed, index++, group_);
        queue->addRenderable(&batch, mRenderQueueID, mRenderQueuePriority);
    }
}

} // namespace mote::ogre
