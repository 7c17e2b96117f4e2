// Mote in place of OGRE's particle systems, for OGRE 1.12 and 14. Header only: link `mote::mote`,
// and OGRE yourself.
#pragma once

#include <mote/integrations/detail/ogre_batch.hpp>
#include <mote/integrations/ogre_resources.hpp>

#include <deque>

namespace mote::ogre {

class Particles;

/// Attach it to a scene node. It starts to play at the next update, from where the node then is.
class ParticleSystem final : public Ogre::MovableObject {
public:
    ~ParticleSystem() override;
    ParticleSystem(const ParticleSystem&) = delete;
    ParticleSystem& operator=(const ParticleSystem&) = delete;

    /// For all that `World` offers, such as `stop` and `set_parameter`. The node moves it.
    [[nodiscard]] Instance instance() const { return instance_; }
    /// Call it after a jump of the node, to have no births along the way.
    void teleport() { has_jumped_ = true; }

    [[nodiscard]] const Ogre::String& getMovableType() const override {
        static const Ogre::String type = "MoteParticleSystem";
        return type;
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

    ParticleSystem(Particles& owner, Instance instance) : owner_(owner), instance_(instance) {
        setCastShadows(false);
    }

    void follow_node(World& world);
    void take_bounds(const World& world);

    Particles& owner_;
    Instance instance_;
    bool has_jumped_ = true;
    bool was_in_scene_ = true;
    Camera camera_;
    Ogre::AxisAlignedBox own_box_;
    Ogre::AxisAlignedBox world_box_;
    std::deque<detail::OgreBatch> batches_;
};

/// Loads every `.particle` script in the resource groups, and plays its systems with the scene's
/// materials. It updates itself before each frame that OGRE's `Root` renders. It must outlive its
/// systems, and end before `Root` does.
class Particles final : public Ogre::FrameListener {
public:
    /// Unless `loading` has its own, it reads with `ResourceFiles` and `ogre::decode_image`.
    explicit Particles(Ogre::SceneManager& scene, LoadOptions loading = {},
                       const WorldOptions& playing = {})
        : scene_(scene), library_(with_defaults(std::move(loading))), world_(playing) {
        for (const std::string& path : files_.list("", Limits{}.media_entries)) {
            if (path.ends_with(".particle")) {
                library_.load(path);
            }
        }
        for (const Diagnostic& diagnostic : library_.diagnostics()) {
            Ogre::LogManager::getSingleton().logMessage("Mote: " + to_string(diagnostic));
        }
        Ogre::Root::getSingleton().addFrameListener(this);
    }

    ~Particles() override { Ogre::Root::getSingleton().removeFrameListener(this); }
    Particles(const Particles&) = delete;
    Particles& operator=(const Particles&) = delete;

    /// Null if there is no such system, or it has an error.
    std::unique_ptr<ParticleSystem> create(std::string_view system,
                                           const SpawnOptions& options = {}) {
        const Instance instance = world_.spawn(library_.effect(system), Transform{}, options);
        std::unique_ptr<ParticleSystem> made(instance ? new ParticleSystem(*this, instance)
                                                      : nullptr);
        if (made) {
            made->_notifyManager(&scene_);
            systems_.push_back(made.get());
        }
        return made;
    }

    /// For a game that updates its render targets itself, so that OGRE starts no frames.
    void update(double dt) {
        for (ParticleSystem* system : systems_) {
            system->follow_node(world_);
        }
        world_.update(dt);
        for (ParticleSystem* system : systems_) {
            system->take_bounds(world_);
        }
    }

    /// As for OGRE's own systems, the controllers' time factor and frame delay count.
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
    for (std::size_t index = 0; index < camera_.view.size(); ++index) {
        camera_.view[index] = static_cast<float>(camera->getViewMatrix()[index % 4][index / 4]);
        camera_.projection[index] =
            static_cast<float>(camera->getProjectionMatrix()[index % 4][index / 4]);
    }
    if (const Ogre::Viewport* viewport = camera->getViewport()) {
        camera_.viewport_height = static_cast<float>(viewport->getActualHeight());
    }
}

inline void ParticleSystem::_updateRenderQueue(Ogre::RenderQueue* queue) {
    DrawList& list = owner_.list_;
    list.build(owner_.world_, camera_, instance_);
    for (std::size_t index = 0; index < list.batches().size(); ++index) {
        detail::OgreBatch& batch =
            index < batches_.size() ? batches_[index] : batches_.emplace_back(*this);
        batch.fill(list, list.batches()[index], index);
        queue->addRenderable(&batch, mRenderQueueID, mRenderQueuePriority);
    }
}

} // namespace mote::ogre
