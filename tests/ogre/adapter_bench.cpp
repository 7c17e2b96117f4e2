// Times a frame of OGRE's own particles and of the adapter's, and prints the ratio for each
// workload.
//
//     ogre_adapter_bench [WORKLOAD]
//
// A frame is the update, the scene graph and filling the vertex buffers. Nothing is drawn.
#include "ogre/start_ogre.hpp"

#include <mote/integrations/ogre.hpp>

#include <OgreScriptCompiler.h>

#include <cstdio>
#include <ctime>
#include <fstream>
#include <sstream>

namespace {

constexpr float dt = 1.0F / 60;
/// The workloads are steady from 4 s on.
constexpr int warm_up_frames = 300;
constexpr int timed_frames = 201;

struct Workload {
    std::string_view name;
    const char* system;
    int instances;
};

constexpr std::array<Workload, 6> workloads{{{"fountain/10k", "fountain/10k", 1},
                                             {"embers/10k", "embers/10k", 1},
                                             {"fountain/50x200", "fountain/50", 200},
                                             {"embers/50x200", "embers/50", 200},
                                             {"blended/10k", "blended/10k", 1},
                                             {"sorted/10k", "sorted/10k", 1}}};

/// What is added to speed.particle. Mote draws blended particles oldest first, which takes a sort.
constexpr std::string_view blended_systems = R"(
material blended
{
    technique
    {
        pass
        {
            lighting off
            depth_write off
            scene_blend alpha_blend
        }
    }
}
particle_system blended/10k : fountain/10k
{
    material blended
}
particle_system sorted/10k : blended/10k
{
    sorted true
}
)";

/// Has OGRE fill its buffers and then draw nothing, since drawing costs both alike.
struct RejectAll : Ogre::RenderQueue::RenderableListener {
    bool renderableQueued(Ogre::Renderable* /*renderable*/, Ogre::uint8 /*group*/,
                          Ogre::ushort /*priority*/, Ogre::Technique** /*technique*/,
                          Ogre::RenderQueue* /*queue*/) override {
        ++count;
        return false;
    }

    int count = 0;
};

class Scene {
public:
    Scene(Ogre::Root& root, const std::string& name)
        : manager(*root.createSceneManager()), target_(mote::test::make_target(name, 64)) {
        Ogre::Camera* camera = manager.createCamera("camera");
        camera->setNearClipDistance(1);
        camera->setAspectRatio(1);
        manager.getRootSceneNode()
            ->createChildSceneNode(Ogre::Vector3(0, 90, 900))
            ->attachObject(camera);
        target_.addViewport(camera)->setClearEveryFrame(false);
        manager.getRenderQueue()->setRenderableListener(&queued);
    }

    /// On a grid, all of which the camera sees.
    void place(Ogre::MovableObject& object, int index) {
        const int column = index % 20;
        const int row = index / 20;
        const Ogre::Vector3 at(10 * static_cast<Ogre::Real>(column), 0,
                               -10 * static_cast<Ogre::Real>(row));
        manager.getRootSceneNode()->createChildSceneNode(at)->attachObject(&object);
    }

    void time_frame(const auto& update) {
        queued.count = 0;
        const std::clock_t start = std::clock();
        update();
        target_.update(false);
        times_.push_back(std::clock() - start);
    }

    /// Of the frames after the warm-up.
    double median_microseconds() {
        const std::span timed = std::span(times_).last(timed_frames);
        std::ranges::sort(timed);
        return 1e6 * static_cast<double>(timed[timed_frames / 2]) / CLOCKS_PER_SEC;
    }

    Ogre::SceneManager& manager;
    RejectAll queued;

private:
    Ogre::RenderTarget& target_;
    std::vector<std::clock_t> times_;
};

/// False if either did not queue every instance, since the times would then mean nothing.
bool measure(Ogre::Root& root, const std::string& script, const Workload& workload) {
    const std::string name(workload.name);
    Scene theirs(root, name + "/theirs");
    Scene ours(root, name + "/ours");
    mote::ogre::Particles particles(ours.manager);
    particles.library().load_text(script);

    std::vector<Ogre::ParticleSystem*> own;
    std::vector<std::unique_ptr<mote::ogre::ParticleSystem>> adapted;
    for (int index = 0; index < workload.instances; ++index) {
        own.push_back(theirs.manager.createParticleSystem(std::to_string(index), workload.system));
        theirs.place(*own.back(), index);
        adapted.push_back(particles.create(workload.system));
        ours.place(*adapted.back(), index);
    }
    // They take turns, so that a busy moment slows both.
    for (int frame = 0; frame < warm_up_frames + timed_frames; ++frame) {
        theirs.time_frame([&] {
            for (Ogre::ParticleSystem* system : own) {
                system->_update(dt);
            }
        });
        ours.time_frame([&] { particles.update(dt); });
    }

    std::size_t their_particles = 0;
    for (const Ogre::ParticleSystem* system : own) {
        their_particles += system->getNumParticles();
    }
    const double their_time = theirs.median_microseconds();
    const double our_time = ours.median_microseconds();
    std::printf("{\"workload\": \"%s\", \"ogre_particles\": %zu, \"mote_particles\": %zu, "
                "\"ogre_microseconds\": %.0f, \"mote_microseconds\": %.0f, \"ratio\": %.2f}\n",
                name.c_str(), their_particles,
                static_cast<std::size_t>(particles.world().stats().particles.live), their_time,
                our_time, their_time / our_time);
    theirs.manager.destroyAllParticleSystems();
    return theirs.queued.count == workload.instances && ours.queued.count == workload.instances;
}

} // namespace

int main(int count, char** arguments) try {
    Ogre::Root& root = mote::test::start_ogre();
    std::ostringstream text;
    text << std::ifstream(MOTE_SOURCE_DIR "/bench/speed.particle").rdbuf() << blended_systems;
    std::string script = text.str();
    Ogre::DataStreamPtr stream =
        std::make_shared<Ogre::MemoryDataStream>("speed.particle", script.data(), script.size());
    Ogre::ScriptCompilerManager::getSingleton().parseScript(stream, Ogre::RGN_DEFAULT);

    for (const Workload& workload : workloads) {
        if ((count == 1 || workload.name == arguments[1]) && !measure(root, script, workload)) {
            throw std::runtime_error("some instances were not queued");
        }
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "ogre_adapter_bench: %s\n", error.what());
    return 1;
}
