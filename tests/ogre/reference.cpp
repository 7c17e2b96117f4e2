// Plays a script in the real OGRE, 1.12 or 14, and prints what it did as lines of numbers.
//
//     ogre_reference MODE SCRIPT SYSTEM [key=value…]
//
//   version  the major version: 1 or 14
//   trace    after every `every` steps, for each particle: step, instance, position, velocity,
//   colour,
//            size, rotation in degrees, age and life
//   quads    for each vertex of the last frame: position and texture coordinates
//   picture  the last frame's RGB values, from the top (needs an X display)
//   time     for each timed frame: nanoseconds and particles; work=step, quads or sorted
//
// Exit status 3 means that OGRE did not load the system.
#include <Ogre.h>
#include <OgreBillboardParticleRenderer.h>
#include <OgreDefaultHardwareBufferManager.h>
#include <OgreScriptCompiler.h>

#include <chrono>
#include <cstdio>
#include <fstream>
#include <sstream>

namespace {

class Arguments {
public:
    explicit Arguments(const std::vector<std::string>& words)
        : mode(words.at(0)), script(words.at(1)), system(words.at(2)) {
        for (std::size_t index = 3; index < words.size(); ++index) {
            const std::size_t equals = words[index].find('=');
            values_[words[index].substr(0, equals)] = words[index].substr(equals + 1);
        }
    }

    [[nodiscard]] std::string text(const std::string& key,
                                   const std::string& otherwise = "") const {
        const auto found = values_.find(key);
        return found == values_.end() ? otherwise : found->second;
    }
    [[nodiscard]] int whole(const std::string& key, int otherwise) const {
        return std::stoi(text(key, std::to_string(otherwise)));
    }
    [[nodiscard]] Ogre::Vector3 vector(const std::string& key,
                                       const std::string& otherwise = "0 0 0") const {
        return Ogre::StringConverter::parseVector3(text(key, otherwise));
    }

    std::string mode;
    std::string script;
    std::string system;

private:
    std::map<std::string, std::string> values_;
};

/// Has OGRE build its vertices and then queue nothing.
struct RejectAll : Ogre::RenderQueue::RenderableListener {
    bool renderableQueued(Ogre::Renderable* /*renderable*/, Ogre::uint8 /*group*/,
                          Ogre::ushort /*priority*/, Ogre::Technique** /*technique*/,
                          Ogre::RenderQueue* /*queue*/) override {
        return false;
    }
};

/// Never destroyed: OGRE cannot shut down from this state.
class Stage {
public:
    explicit Stage(const Arguments& arguments)
        : arguments_(arguments), step_(1.0F / static_cast<float>(arguments.whole("fps", 60))) {
        start_ogre();
        load_script();
        std::srand(static_cast<unsigned>(arguments.whole("seed", 1)));
        for (int index = 0; index < arguments.whole("instances", 1); ++index) {
            systems_.push_back(
                scene_->createParticleSystem(std::to_string(index), arguments.system));
            Ogre::SceneNode* node =
                scene_->getRootSceneNode()->createChildSceneNode(arguments.vector("at"));
            node->rotate(arguments.vector("axis", "0 1 0").normalisedCopy(),
                         Ogre::Degree(static_cast<float>(arguments.whole("degrees", 0))));
            node->setScale(arguments.vector("scale", "1 1 1"));
            node->attachObject(systems_.back());
        }
        camera_ = scene_->createCamera("camera");
        camera_->setNearClipDistance(1);
        camera_->setAspectRatio(1);
        Ogre::SceneNode* eye =
            scene_->getRootSceneNode()->createChildSceneNode(arguments.vector("eye", "0 100 2000"));
        eye->attachObject(camera_);
        eye->setFixedYawAxis(true);
        eye->lookAt(arguments.vector("target"), Ogre::Node::TS_WORLD);
        scene_->getRootSceneNode()->_update(true, false);
        queue_.setRenderableListener(&reject_all_);
    }

    void trace() {
        const int steps = arguments_.whole("steps", 60);
        for (int done = 1; done <= steps; ++done) {
            step();
            for (std::size_t index = 0;
                 done % arguments_.whole("every", steps) == 0 && index < systems_.size(); ++index) {
                for (const Ogre::Particle* particle : systems_[index]->_getActiveParticles()) {
                    std::printf("%d %zu ", done, index);
                    print(*particle, *systems_[index]);
                }
            }
        }
    }

    void quads() {
        play();
        build_vertices();
        Ogre::RenderOperation operation;
        dynamic_cast<Ogre::BillboardParticleRenderer&>(*systems_[0]->getRenderer())
            .getBillboardSet()
            ->getRenderOperation(operation);
        const auto buffer = operation.vertexData->vertexBufferBinding->getBuffer(0);
        std::vector<std::array<float, 6>> vertices(operation.vertexData->vertexCount);
        buffer->readData(0, vertices.size() * sizeof vertices[0], vertices.data());
        const bool is_local = systems_[0]->getKeepParticlesInLocalSpace();
        for (const auto& vertex : vertices) {
            Ogre::Vector3 position(vertex.data());
            position =
                is_local ? systems_[0]->getParentNode()->_getFullTransform() * position : position;
            std::printf("%.9g %.9g %.9g %.9g %.9g\n", position.x, position.y, position.z, vertex[4],
                        vertex[5]);
        }
    }

    void picture() {
        play();
        const auto size = static_cast<Ogre::uint>(arguments_.whole("size", 128));
        const auto texture = Ogre::TextureManager::getSingleton().createManual(
            "target", "General", Ogre::TEX_TYPE_2D, size, size, 0, Ogre::PF_BYTE_RGBA,
            Ogre::TU_RENDERTARGET);
        Ogre::RenderTarget* target = texture->getBuffer()->getRenderTarget();
        const Ogre::Vector3 background = arguments_.vector("background");
        target->addViewport(camera_)->setBackgroundColour(
            Ogre::ColourValue(background.x, background.y, background.z));
        target->update();
        std::vector<Ogre::uint8> pixels(std::size_t{3} * size * size);
        const Ogre::PixelBox box(size, size, 1, Ogre::PF_BYTE_RGB, pixels.data());
        target->copyContentsToMemory(box, box);
        for (std::size_t at = 0; at < pixels.size(); at += 3) {
            std::printf("%d %d %d\n", pixels[at], pixels[at + 1], pixels[at + 2]);
        }
    }

    void time() {
        const std::string work = arguments_.text("work", "step");
        play();
        systems_[0]->setSortingEnabled(work == "sorted" || systems_[0]->getSortingEnabled());
        for (int frame = 0; frame < arguments_.whole("frames", 60); ++frame) {
            if (work != "step") {
                step();
            }
            const auto start = std::chrono::steady_clock::now();
            work == "step" ? step() : build_vertices();
            const std::chrono::duration<double, std::nano> taken =
                std::chrono::steady_clock::now() - start;
            std::size_t particles = 0;
            for (const Ogre::ParticleSystem* system : systems_) {
                particles += system->getNumParticles();
            }
            std::printf("%.0f %zu\n", taken.count(), particles);
        }
    }

private:
    void start_ogre() {
        (new Ogre::LogManager())->createLog("", true, false, true);
        auto* root = new Ogre::Root("", "", "");
        if (arguments_.mode == "picture") {
            root->loadPlugin(OGRE_PLUGINS "RenderSystem_GL");
            root->setRenderSystem(root->getAvailableRenderers().front());
            root->initialise(false);
            root->createRenderWindow("OGRE", 64, 64, false);
        } else {
            new Ogre::DefaultHardwareBufferManager();
            new Ogre::DefaultTextureManager();
            Ogre::MaterialManager::getSingleton().initialise();
            Ogre::ParticleSystemManager::getSingleton()._initialise();
            new Ogre::ControllerManager();
        }
        root->loadPlugin(OGRE_PLUGINS "Plugin_ParticleFX");
        root->loadPlugin(OGRE_PLUGINS "Codec_STBI");
        scene_ = root->createSceneManager();
    }

    void load_script() const {
        if (const std::string media = arguments_.text("media"); !media.empty()) {
            Ogre::ResourceGroupManager::getSingleton().addResourceLocation(media, "FileSystem",
                                                                           "General");
        }
        std::stringstream contents;
        contents << std::ifstream(arguments_.script, std::ios::binary).rdbuf();
        std::string text = contents.str();
        // With no render system, OGRE crashes on this attribute.
        for (std::size_t at = text.find("point_rendering");
             arguments_.mode != "picture" && at != std::string::npos;
             at = text.find("point_rendering", at)) {
            text.replace(at, 2, "//");
        }
        Ogre::DataStreamPtr stream =
            std::make_shared<Ogre::MemoryDataStream>("script.particle", text.data(), text.size());
        try {
            Ogre::ScriptCompilerManager::getSingleton().parseScript(stream, "General");
        } catch (const Ogre::Exception& error) {
            std::fprintf(stderr, "OGRE abandons the script: %s\n", error.getDescription().c_str());
        }
        if (Ogre::ParticleSystemManager::getSingleton().getTemplate(arguments_.system) == nullptr) {
            std::_Exit(3);
        }
    }

    void step() {
        for (Ogre::ParticleSystem* system : systems_) {
            system->_update(step_);
        }
    }

    void play() {
        for (int done = 0; done < arguments_.whole("steps", 60); ++done) {
            step();
        }
    }

    void build_vertices() {
        systems_[0]->_notifyCurrentCamera(camera_);
        systems_[0]->_updateRenderQueue(&queue_);
    }

    static void print(const Ogre::Particle& particle,
                      [[maybe_unused]] const Ogre::ParticleSystem& system) {
#if OGRE_VERSION_MAJOR >= 13
        const Ogre::ColourValue colour(
            static_cast<const Ogre::uchar*>(static_cast<const void*>(&particle.mColour)));
        const Ogre::Vector2 size(particle.mWidth, particle.mHeight);
#else
        const Ogre::ColourValue colour = particle.mColour;
        const Ogre::Vector2 size =
            particle.mOwnDimensions
                ? Ogre::Vector2(particle.mWidth, particle.mHeight)
                : Ogre::Vector2(system.getDefaultWidth(), system.getDefaultHeight());
#endif
        const Ogre::Vector3& at = particle.mPosition;
        const Ogre::Vector3& velocity = particle.mDirection;
        for (const float value :
             {at.x, at.y, at.z, velocity.x, velocity.y, velocity.z, colour.r, colour.g, colour.b,
              colour.a, size.x, size.y, particle.mRotation.valueDegrees(),
              particle.mTotalTimeToLive - particle.mTimeToLive, particle.mTotalTimeToLive}) {
            std::printf("%.9g ", value);
        }
        std::printf("\n");
    }

    const Arguments& arguments_;
    float step_;
    Ogre::SceneManager* scene_ = nullptr;
    Ogre::Camera* camera_ = nullptr;
    std::vector<Ogre::ParticleSystem*> systems_;
    RejectAll reject_all_;
    Ogre::RenderQueue queue_;
};

} // namespace

int main(int count, char** words) try {
    const Arguments arguments({words + 1, words + count});
    if (arguments.mode == "version") {
        std::printf("%d\n", OGRE_VERSION_MAJOR);
        return 0;
    }
    const std::map<std::string, void (Stage::*)()> modes{{"trace", &Stage::trace},
                                                         {"quads", &Stage::quads},
                                                         {"picture", &Stage::picture},
                                                         {"time", &Stage::time}};
    Stage stage(arguments);
    (stage.*modes.at(arguments.mode))();
    std::fflush(stdout);
    std::_Exit(0);
} catch (const std::exception& error) {
    std::fprintf(stderr, "ogre_reference: %s\n", error.what());
    std::_Exit(1);
}
