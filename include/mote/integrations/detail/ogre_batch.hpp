// One of a draw list's batches, as something that OGRE can draw.
#pragma once

#include <mote/integrations/detail/ogre_materials.hpp>
#include <mote/runtime/draw_list.hpp>

namespace mote::detail {

class OgreBatch final : public Ogre::Renderable {
public:
    explicit OgreBatch(const Ogre::MovableObject& owner) : owner_(owner) {
        Ogre::VertexDeclaration& layout = *vertices_.vertexDeclaration;
        layout.addElement(0, offsetof(Vertex, position), Ogre::VET_FLOAT3, Ogre::VES_POSITION);
        layout.addElement(0, offsetof(Vertex, uv), Ogre::VET_FLOAT2, Ogre::VES_TEXTURE_COORDINATES);
        layout.addElement(0, offsetof(Vertex, colour), Ogre::VET_FLOAT4, Ogre::VES_DIFFUSE);
    }

    /// `order` is its place in the list, and `group` is where its material is looked for first.
    void fill(const DrawList& list, const Batch& batch, std::size_t order,
              const std::string& group) {
        order_ = order;
        choose_material(batch, group);
        vertices_.vertexCount = static_cast<Ogre::uint32>(vertex_count(batch));
        indices_.indexCount = static_cast<Ogre::uint32>(index_count(batch));
        if (!buffer_ || buffer_->getNumVertices() < vertices_.vertexCount) {
            // Little to spare, since a driver may clear all of a buffer at each discard.
            buffer_ = Ogre::HardwareBufferManager::getSingleton().createVertexBuffer(
                sizeof(Vertex), vertices_.vertexCount + vertices_.vertexCount / 8 + 64,
                Ogre::HardwareBuffer::HBU_DYNAMIC_WRITE_ONLY_DISCARDABLE);
            vertices_.vertexBufferBinding->setBinding(0, buffer_);
        }
        fill_indices(batch);
        const Ogre::HardwareBufferLockGuard lock(buffer_, 0, vertices_.vertexCount * sizeof(Vertex),
                                                 Ogre::HardwareBuffer::HBL_DISCARD);
        const std::span written(static_cast<Vertex*>(lock.pData), vertices_.vertexCount);
        write_vertices(list, batch, written);
        if (shows_soft_sprite_) {
            map_soft_sprite(batch, written);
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
    void choose_material(const Batch& batch, const std::string& group) {
        if (material_ && source_ == *batch.material && frame_ == batch.frame) {
            return;
        }
        source_ = *batch.material;
        frame_ = batch.frame;
        material_ = game_material(source_.name, group);
        shows_soft_sprite_ = !material_ && shows_soft_sprite(source_, frame_);
        if (!material_) {
            // A strip twists as it turns to the camera, so both its sides must be drawn.
            Material drawn = source_;
            drawn.culling = batch.kind == Batch::Kind::strip ? Culling::none : drawn.culling;
            material_ = stand_in_material(drawn, frame_);
        }
        material_->load();
    }

    /// The soft sprite has no sheet of cells, and a strip uses its middle column.
    static void map_soft_sprite(const Batch& batch, std::span<Vertex> vertices) {
        const Billboard& billboard = batch.system->billboard;
        if (batch.kind == Batch::Kind::strip) {
            for (Vertex& vertex : vertices) {
                vertex.uv.x = 0.5F;
            }
        } else if (batch.kind == Batch::Kind::sprites &&
                   billboard.sheet_rows * billboard.sheet_columns > 1) {
            constexpr std::array<Vec2, 4> corners{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
            for (std::size_t index = 0; index < vertices.size(); ++index) {
                vertices[index].uv = corners[index % 4];
            }
        }
    }

    /// They depend only on the kind of batch and its winding, so they are written once, with room
    /// to spare.
    void fill_indices(Batch batch) {
        if (indices_.indexBuffer && indices_.indexBuffer->getNumIndexes() >= indices_.indexCount &&
            kind_ == batch.kind && is_mirrored_ == batch.is_mirrored) {
            return;
        }
        kind_ = batch.kind;
        is_mirrored_ = batch.is_mirrored;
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
    bool is_mirrored_ = false;
    /// What `material_` was chosen for.
    Material source_;
    std::size_t frame_ = 0;
    Ogre::MaterialPtr material_;
    bool shows_soft_sprite_ = false;
    Ogre::VertexData vertices_;
    Ogre::IndexData indices_;
    Ogre::HardwareVertexBufferSharedPtr buffer_;
};

} // namespace mote::detail
