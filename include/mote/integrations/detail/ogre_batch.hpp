// One of a draw list's batches, as something that OGRE can draw.
#pragma once

#include <mote/runtime/draw_list.hpp>

#include <Ogre.h>

namespace mote::detail {

/// The game's own material of that name, or else a soft additive sprite.
inline Ogre::MaterialPtr ogre_material(const Material& material) {
    auto& materials = Ogre::MaterialManager::getSingleton();
    if (Ogre::MaterialPtr own = materials.getByName(material.name, Ogre::RGN_AUTODETECT)) {
        return own;
    }
    const char* const name = "Mote/SoftSprite";
    Ogre::MaterialPtr soft = materials.getByName(name, Ogre::RGN_INTERNAL);
    if (!soft) {
        Image image = soft_sprite();
        Ogre::Image picture;
        picture.loadDynamicImage(image.rgba.data(), static_cast<Ogre::uint32>(image.width),
                                 static_cast<Ogre::uint32>(image.height), 1, Ogre::PF_BYTE_RGBA);
        soft = materials.create(name, Ogre::RGN_INTERNAL);
        Ogre::Pass& pass = *soft->getTechnique(0)->getPass(0);
        pass.setLightingEnabled(false);
        pass.setDepthWriteEnabled(false);
        pass.setCullingMode(Ogre::CULL_NONE);
        pass.setSceneBlending(Ogre::SBF_SOURCE_ALPHA, Ogre::SBF_ONE);
        Ogre::TextureUnitState& unit = *pass.createTextureUnitState();
        unit.setTexture(
            Ogre::TextureManager::getSingleton().loadImage(name, Ogre::RGN_INTERNAL, picture));
        unit.setTextureAddressingMode(Ogre::TextureUnitState::TAM_CLAMP);
    }
    return soft;
}

class OgreBatch final : public Ogre::Renderable {
public:
    explicit OgreBatch(const Ogre::MovableObject& owner) : owner_(owner) {
        Ogre::VertexDeclaration& layout = *vertices_.vertexDeclaration;
        layout.addElement(0, offsetof(Vertex, position), Ogre::VET_FLOAT3, Ogre::VES_POSITION);
        layout.addElement(0, offsetof(Vertex, uv), Ogre::VET_FLOAT2, Ogre::VES_TEXTURE_COORDINATES);
        layout.addElement(0, offsetof(Vertex, colour), Ogre::VET_FLOAT4, Ogre::VES_DIFFUSE);
    }

    /// `order` is its place in the list.
    void fill(const DrawList& list, const Batch& batch, std::size_t order) {
        order_ = order;
        if (!material_ || material_name_ != batch.material->name) {
            material_name_ = batch.material->name;
            material_ = ogre_material(*batch.material);
            material_->load();
            is_stand_in_ = material_->getName() != material_name_;
        }
        vertices_.vertexCount = static_cast<Ogre::uint32>(vertex_count(batch));
        indices_.indexCount = static_cast<Ogre::uint32>(index_count(batch));
        if (!buffer_ || buffer_->getNumVertices() < vertices_.vertexCount) {
            buffer_ = Ogre::HardwareBufferManager::getSingleton().createVertexBuffer(
                sizeof(Vertex), 2 * vertices_.vertexCount,
                Ogre::HardwareBuffer::HBU_DYNAMIC_WRITE_ONLY_DISCARDABLE);
            vertices_.vertexBufferBinding->setBinding(0, buffer_);
        }
        fill_indices(batch);
        const Ogre::HardwareBufferLockGuard lock(buffer_, 0, vertices_.vertexCount * sizeof(Vertex),
                                                 Ogre::HardwareBuffer::HBL_DISCARD);
        const std::span written(static_cast<Vertex*>(lock.pData), vertices_.vertexCount);
        write_vertices(list, batch, written);
        // The soft round sprite serves a strip by its middle column.
        for (Vertex& vertex :
             is_stand_in_&& batch.kind == Batch::Kind::strip ? written : written.first(0)) {
            vertex.uv.x = 0.5F;
        }
    }

    [[nodiscard]] const Ogre::MaterialPtr& getMaterial() const override { return material_; }
    void getRenderOperation(Ogre::RenderOperation& operation) override {
        operation.operationType = Ogre::RenderOperation::OT_TRIANGLE_LIST;
        operation.useIndexes = true;
        operation.vertexData = &vertices_;
        operation.indexData = &indices_;
    }
    void getWorldTransforms(Ogre::Matrix4* transform) const override {
        *transform = Ogre::Matrix4::IDENTITY;
    }
    /// A hair nearer for each later batch, so that OGRE's sorting keeps their order.
    Ogre::Real getSquaredViewDepth(const Ogre::Camera* camera) const override {
        return owner_.getParentNode()->getSquaredViewDepth(camera) *
               (1 - static_cast<Ogre::Real>(order_) * 1e-5F);
    }
    [[nodiscard]] const Ogre::LightList& getLights() const override { return owner_.queryLights(); }

private:
    /// They depend only on the kind of batch, so they are written once, with room to spare.
    void fill_indices(Batch batch) {
        if (indices_.indexBuffer && indices_.indexBuffer->getNumIndexes() >= indices_.indexCount &&
            kind_ == batch.kind) {
            return;
        }
        kind_ = batch.kind;
        batch.count = 2 * batch.count + 2;
        indices_.indexBuffer = Ogre::HardwareBufferManager::getSingleton().createIndexBuffer(
            Ogre::HardwareIndexBuffer::IT_32BIT, index_count(batch),
            Ogre::HardwareBuffer::HBU_STATIC_WRITE_ONLY);
        const Ogre::HardwareBufferLockGuard lock(indices_.indexBuffer,
                                                 Ogre::HardwareBuffer::HBL_DISCARD);
        write_indices(batch, {static_cast<std::uint32_t*>(lock.pData), index_count(batch)});
    }

    const Ogre::MovableObject& owner_;
    std::size_t order_ = 0;
    Batch::Kind kind_ = Batch::Kind::sprites;
    std::string material_name_;
    Ogre::MaterialPtr material_;
    bool is_stand_in_ = false;
    Ogre::VertexData vertices_;
    Ogre::IndexData indices_;
    Ogre::HardwareVertexBufferSharedPtr buffer_;
};

} // namespace mote::detail
