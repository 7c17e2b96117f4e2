// Chooses the OGRE material for a batch, and makes one where the game has none.
#pragma once

#include <mote/integrations/detail/ogre_paths.hpp>
#include <mote/runtime/material.hpp>

#include <Ogre.h>

namespace mote::detail {

/// OGRE 1.12 makes a blank, lit material for each unknown name in a `.particle` file.
inline bool is_placeholder(const Ogre::Material& material) {
    if (!material.getOrigin().empty() || material.getGroup() == Ogre::RGN_INTERNAL ||
        material.getTechniques().empty() || material.getTechnique(0)->getPasses().size() != 1) {
        return false;
    }
    const Ogre::Pass& pass = *material.getTechnique(0)->getPass(0);
    return pass.getLightingEnabled() && !pass.isProgrammable() && !pass.isTransparent() &&
           pass.getTextureUnitStates().empty() &&
           pass.getVertexColourTracking() == Ogre::TVC_NONE &&
           pass.getDiffuse() == Ogre::ColourValue::White &&
           pass.getAmbient() == Ogre::ColourValue::White &&
           pass.getSelfIllumination() == Ogre::ColourValue::Black;
}

/// It looks in `first_group` before the others. Null if the game has no such material.
inline Ogre::MaterialPtr game_material(const std::string& name, const std::string& first_group) {
    Ogre::StringVector groups = ogre_groups().getResourceGroups();
    std::rotate(groups.begin(), std::ranges::find(groups, first_group), groups.end());
    for (const std::string& group : groups) {
        Ogre::MaterialPtr found = Ogre::MaterialManager::getSingleton().getByName(name, group);
        if (found && !is_placeholder(*found)) {
            return found;
        }
    }
    return nullptr;
}

inline bool shows_soft_sprite(const Material& material, std::size_t frame) {
    return frame < material.frames.size() && !material.frames[frame].image;
}

// What is made here is named after its contents, so OGRE's managers hold one copy of each.

inline Ogre::TexturePtr texture_from_pixels(const std::string& name, const auto& make_image) {
    Ogre::TextureManager& textures = Ogre::TextureManager::getSingleton();
    if (Ogre::TexturePtr known = textures.getByName(name, Ogre::RGN_INTERNAL)) {
        return known;
    }
    Image image = make_image();
    Ogre::Image picture;
    picture.loadDynamicImage(image.rgba.data(), static_cast<Ogre::uint32>(image.width),
                             static_cast<Ogre::uint32>(image.height), 1, Ogre::PF_BYTE_RGBA);
    return textures.loadImage(name, Ogre::RGN_INTERNAL, picture);
}

inline Ogre::TexturePtr ogre_texture(const Texture& texture, Blend blend) {
    if (!texture.image) {
        const bool premultiplied = blend.source != BlendFactor::src_alpha;
        return texture_from_pixels(premultiplied ? "Mote/PremultipliedSoftSprite"
                                                 : "Mote/SoftSprite",
                                   [&] { return soft_sprite(premultiplied); });
    }
    if (const OgreFile file = find_ogre_file(texture.path);
        !file.group.empty() && file.archive == nullptr) {
        return Ogre::TextureManager::getSingleton().load(file.name, file.group);
    }
    // The picture came from a host's own `FileSystem`, or from code.
    const Image& image = *texture.image;
    const std::size_t hash = std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(image.rgba.data()), image.rgba.size()});
    return texture_from_pixels("Mote/Picture/" + std::to_string(image.width) + '/' +
                                   std::to_string(hash),
                               [&] { return image; });
}

inline void set_up_pass(Ogre::Pass& pass, const Material& material) {
    // Mote's enumerations are in the order of OGRE's.
    static_assert(static_cast<int>(BlendFactor::one_minus_src_alpha) ==
                  Ogre::SBF_ONE_MINUS_SOURCE_ALPHA);
    static_assert(static_cast<int>(Comparison::greater) == Ogre::CMPF_GREATER);
    constexpr std::array cullings{Ogre::CULL_NONE, Ogre::CULL_CLOCKWISE, Ogre::CULL_ANTICLOCKWISE};
    pass.setLightingEnabled(false);
    // Without this, OGRE's generated shaders ignore the vertices' colours.
    pass.setVertexColourTracking(Ogre::TVC_DIFFUSE);
    pass.setSceneBlending(static_cast<Ogre::SceneBlendFactor>(material.blend.source),
                          static_cast<Ogre::SceneBlendFactor>(material.blend.destination));
    pass.setDepthCheckEnabled(material.depth_check);
    pass.setDepthWriteEnabled(material.depth_write);
    pass.setDepthFunction(static_cast<Ogre::CompareFunction>(material.depth_function));
    pass.setCullingMode(cullings[static_cast<std::size_t>(material.culling)]);
    pass.setAlphaRejectSettings(static_cast<Ogre::CompareFunction>(material.alpha_test),
                                static_cast<unsigned char>(material.alpha_reference));
}

inline void set_up_unit(Ogre::TextureUnitState& unit, const Material& material) {
    constexpr std::array modes{Ogre::TAM_WRAP, Ogre::TAM_CLAMP, Ogre::TAM_MIRROR, Ogre::TAM_BORDER};
    constexpr std::array operations{Ogre::LBO_MODULATE, Ogre::LBO_ADD, Ogre::LBO_REPLACE,
                                    Ogre::LBO_ALPHA_BLEND};
    unit.setTextureAddressingMode(modes[static_cast<std::size_t>(material.address_u)],
                                  modes[static_cast<std::size_t>(material.address_v)],
                                  Ogre::TAM_CLAMP);
    unit.setTextureFiltering(material.filtered ? Ogre::TFO_BILINEAR : Ogre::TFO_NONE);
    unit.setColourOperation(operations[static_cast<std::size_t>(material.colour_op)]);
}

/// Draws one frame of a material as `mote::gl` does.
inline Ogre::MaterialPtr stand_in_material(const Material& material, std::size_t frame) {
    const Ogre::TexturePtr texture = frame < material.frames.size()
                                         ? ogre_texture(material.frames[frame], material.blend)
                                         : nullptr;
    const Material sampling = shows_soft_sprite(material, frame) ? Material{} : material;
    std::string name =
        texture ? "Mote/" + texture->getGroup() + '/' + texture->getName() : "Mote/Plain";
    [&](auto... settings) {
        ((name += '/' + std::to_string(static_cast<int>(settings))), ...);
    }(material.blend.source, material.blend.destination, material.depth_check, material.depth_write,
      material.depth_function, material.culling, material.alpha_test, material.alpha_reference,
      sampling.address_u, sampling.address_v, sampling.filtered, sampling.colour_op);

    Ogre::MaterialManager& materials = Ogre::MaterialManager::getSingleton();
    Ogre::MaterialPtr made = materials.getByName(name, Ogre::RGN_INTERNAL);
    if (!made) {
        made = materials.create(name, Ogre::RGN_INTERNAL);
        set_up_pass(*made->getTechnique(0)->getPass(0), material);
        if (texture) {
            set_up_unit(*made->getTechnique(0)->getPass(0)->createTextureUnitState(), sampling);
        }
    }
    // The game may have destroyed the texture's group and made it again.
    for (Ogre::TextureUnitState* unit : made->getTechnique(0)->getPass(0)->getTextureUnitStates()) {
        unit->setTexture(texture);
    }
    return made;
}

} // namespace mote::detail
