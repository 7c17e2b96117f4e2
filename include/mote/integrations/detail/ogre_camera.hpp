// OGRE's camera as Mote's.
#pragma once

#include <mote/runtime/camera.hpp>

#include <OgreCamera.h>
#include <OgreViewport.h>

namespace mote::detail {

/// The camera sees just what OGRE's does, but sprites face it along the axes of `view`.
inline Camera camera_with_view(const Ogre::Camera& from, const Ogre::Affine3& view) {
    Ogre::Matrix4 projection = from.getProjectionMatrix();
    if (const Ogre::Affine3& own = from.getViewMatrix(true); view != own) {
        projection = projection * (own * view.inverse());
    }
    Camera camera;
    for (std::size_t index = 0; index < camera.view.size(); ++index) {
        camera.view[index] = static_cast<float>(view[index % 4][index / 4]);
        camera.projection[index] = static_cast<float>(projection[index % 4][index / 4]);
    }
    if (const Ogre::Viewport* viewport = from.getViewport()) {
        camera.viewport_height = static_cast<float>(viewport->getActualHeight());
    }
    return camera;
}

// In a reflection OGRE's view matrix is a mirror, and OGRE reverses its culling to match. Sprites
// that were made from that matrix's axes would show their backs, so these cameras undo the mirror.

/// It has the axes that OGRE's own billboards use.
inline Camera sprite_camera(const Ogre::Camera& from) {
    return camera_with_view(from, from.isReflected()
                                      ? Ogre::Math::makeViewMatrix(from.getDerivedPosition(),
                                                                   from.getDerivedOrientation())
                                      : from.getViewMatrix(true));
}

/// Its axes lie along the edges of the screen, as `point_rendering` needs.
inline Camera reflected_point_camera(const Ogre::Camera& from) {
    return camera_with_view(from, Ogre::Affine3::getScale(-1, 1, 1) * from.getViewMatrix(true));
}

} // namespace mote::detail
