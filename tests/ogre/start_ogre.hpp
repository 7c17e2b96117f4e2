// Starts the real OGRE so that it can draw: with OpenGL if it was built with that.
#pragma once

#include <Ogre.h>
#include <OgreComponents.h>
#include <OgrePlugin.h>

#ifndef OGRE_BUILD_RENDERSYSTEM_GL
#include "ogre/software_render_system.hpp"
#endif

namespace mote::test {

/// Call it once. OGRE is never shut down, since it would unload the driver under itself.
inline Ogre::Root& start_ogre() {
    (new Ogre::LogManager())->createLog("", true, false, true);
    auto* root = new Ogre::Root("", "", "");
    for (const char* plugin : {"Plugin_ParticleFX", "Plugin_OctreeSceneManager", "Codec_STBI"}) {
        root->loadPlugin(std::string(OGRE_PLUGINS) + plugin);
    }
#ifdef OGRE_BUILD_RENDERSYSTEM_GL
    root->loadPlugin(OGRE_PLUGINS "RenderSystem_GL");
    root->setRenderSystem(root->getAvailableRenderers().front());
    root->initialise(false);
    root->createRenderWindow("OGRE", 64, 64, false);
#else
    root->setRenderSystem(new software::Rasteriser());
    root->initialise(false);
    // OGRE does this itself when it opens its first window.
    Ogre::MaterialManager::getSingleton().initialise();
    Ogre::ParticleSystemManager::getSingleton()._initialise();
    for (Ogre::Plugin* plugin : root->getInstalledPlugins()) {
        plugin->initialise();
    }
#endif
    return *root;
}

/// A square to draw in, which lasts as long as OGRE does.
inline Ogre::RenderTarget& make_target([[maybe_unused]] const std::string& name,
                                       Ogre::uint32 side) {
#ifdef OGRE_BUILD_RENDERSYSTEM_GL
    return *Ogre::TextureManager::getSingleton()
                .createManual(name, "General", Ogre::TEX_TYPE_2D, side, side, 0, Ogre::PF_BYTE_RGBA,
                              Ogre::TU_RENDERTARGET)
                ->getBuffer()
                ->getRenderTarget();
#else
    return *new software::Target(side);
#endif
}

} // namespace mote::test
