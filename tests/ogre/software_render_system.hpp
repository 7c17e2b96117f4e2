// A render system for a build of OGRE that has none, as conda-forge's 14.5.2 has not.
//
// OGRE's scene manager drives it as it would OpenGL. It draws indexed triangles with vertex
// colours, one texture, culling and blending. It has no depth buffer, clipping, lighting or
// filtering.
#pragma once

#include <Ogre.h>
#include <OgreDefaultHardwareBufferManager.h>

namespace mote::test::software {

using namespace Ogre;

class PixelBuffer final : public HardwarePixelBuffer {
public:
    PixelBuffer(uint32 width, uint32 height)
        : HardwarePixelBuffer(width, height, 1, PF_BYTE_RGBA, HBU_CPU_ONLY, false),
          image(PF_BYTE_RGBA, width, height) {}

    void blitFromMemory(const PixelBox& from, const Box& to) override {
        Ogre::Image::scale(from, image.getPixelBox().getSubVolume(to));
    }
    void blitToMemory(const Box& from, const PixelBox& to) override {
        Ogre::Image::scale(image.getPixelBox().getSubVolume(from), to);
    }

    Ogre::Image image;

private:
    PixelBox lockImpl(const Box& box, LockOptions /*options*/) override {
        return image.getPixelBox().getSubVolume(box);
    }
    void unlockImpl() override {}
};

class MemoryTexture final : public Ogre::Texture {
public:
    using Ogre::Texture::Texture;
    ~MemoryTexture() override { unload(); }

private:
    void createInternalResourcesImpl() override {
        mNumMipmaps = 0;
        mSurfaceList = {std::make_shared<PixelBuffer>(mWidth, mHeight)};
    }
    void freeInternalResourcesImpl() override {}
};

class Textures final : public TextureManager {
public:
    Textures() {
        ResourceGroupManager::getSingleton()._registerResourceManager(mResourceType, this);
    }

    PixelFormat getNativeFormat(TextureType /*type*/, PixelFormat /*format*/,
                                int /*usage*/) override {
        return PF_BYTE_RGBA;
    }

private:
    Resource* createImpl(const String& name, ResourceHandle handle, const String& group,
                         bool is_manual, ManualResourceLoader* loader,
                         const NameValuePairList* /*parameters*/) override {
        return new MemoryTexture(this, name, handle, group, is_manual, loader);
    }
};

class Target final : public RenderTarget {
public:
    explicit Target(uint32 side) : image(PF_FLOAT32_RGBA, side, side) {
        mWidth = side;
        mHeight = side;
    }

    void copyContentsToMemory(const Box& from, const PixelBox& to,
                              FrameBuffer /*buffer*/) override {
        PixelUtil::bulkPixelConversion(image.getPixelBox().getSubVolume(from), to);
    }
    [[nodiscard]] bool requiresTextureFlipping() const override { return false; }

    Ogre::Image image;
};

class Rasteriser final : public RenderSystem {
public:
    Rasteriser() {
        mCurrentCapabilities = createRenderSystemCapabilities();
        initFixedFunctionParams();
    }

    [[nodiscard]] const String& getName() const override { return name_; }
    [[nodiscard]] RenderSystemCapabilities* createRenderSystemCapabilities() const override {
        auto* capabilities = new RenderSystemCapabilities();
        capabilities->setCapability(RSC_FIXED_FUNCTION);
        capabilities->setCapability(RSC_32BIT_INDEX);
        capabilities->setCapability(RSC_NON_POWER_OF_2_TEXTURES);
        capabilities->setNumTextureUnits(1);
        return capabilities;
    }

    void applyFixedFunctionParams(const GpuProgramParametersPtr& parameters,
                                  uint16 /*mask*/) override {
        for (const auto& constant : parameters->getAutoConstants()) {
            if (const auto matrix = matrices_.find(constant.paramType); matrix != matrices_.end()) {
                matrix->second = Matrix4(parameters->getFloatPointer(constant.physicalIndex));
            }
        }
    }
    void _convertProjectionMatrix(const Matrix4& from, Matrix4& to, bool /*for_program*/) override {
        to = from;
    }
    void _setViewport(Viewport* viewport) override {
        mActiveViewport = viewport;
        _setRenderTarget(viewport != nullptr ? viewport->getTarget() : nullptr);
    }
    void _setRenderTarget(RenderTarget* target) override { mActiveRenderTarget = target; }
    void _setCullingMode(CullingMode mode) override { mCullingMode = mode; }
    void setColourBlendState(const ColourBlendState& state) override { mCurrentBlend = state; }
    void _setTexture(size_t unit, bool enabled, const TexturePtr& texture) override {
        if (unit == 0) {
            texture_ =
                enabled ? std::static_pointer_cast<PixelBuffer>(texture->getBuffer()) : nullptr;
        }
    }
    void clearFrameBuffer(uint32 /*buffers*/, const ColourValue& colour, float /*depth*/,
                          uint16 /*stencil*/) override {
        picture().setTo(colour);
    }

    void _render(const RenderOperation& operation) override {
        const IndexData& indices = *operation.indexData;
        const size_t size = indices.indexBuffer->getIndexSize();
        for (size_t first = 0; first + 3 <= indices.indexCount; first += 3) {
            std::array<Corner, 3> corners;
            for (size_t corner = 0; corner < 3; ++corner) {
                uint32 index = 0;
                indices.indexBuffer->readData((indices.indexStart + first + corner) * size, size,
                                              &index);
                corners[corner] = corner_of(*operation.vertexData, index);
            }
            fill(corners);
        }
    }

    Real getMinimumDepthInputValue() override { return -1; }
    Real getMaximumDepthInputValue() override { return 1; }
    HardwareOcclusionQuery* createHardwareOcclusionQuery() override { return nullptr; }
    MultiRenderTarget* createMultiRenderTarget(const String&) override { return nullptr; }
    DepthBuffer* _createDepthBufferFor(RenderTarget*) override { return nullptr; }
    void setConfigOption(const String&, const String&) override {}
    void _setSampler(size_t, Sampler&) override {}
    void _setAlphaRejectSettings(CompareFunction, unsigned char, bool) override {}
    void _setDepthBufferParams(bool, bool, CompareFunction) override {}
    void _setDepthBias(float, float) override {}
    void _setPolygonMode(PolygonMode) override {}
    void setStencilState(const StencilState&) override {}
    void setScissorTest(bool, const Rect&) override {}
    void bindGpuProgramParameters(GpuProgramType, const GpuProgramParametersPtr&, uint16) override {
    }
    void beginProfileEvent(const String&) override {}
    void endProfileEvent() override {}
    void markProfileEvent(const String&) override {}
    void _endFrame() override {}

private:
    struct Corner {
        /// In pixels, from the top left.
        Ogre::Vector2 at{0, 0};
        Ogre::Vector2 uv{0, 0};
        ColourValue colour = ColourValue::White;
    };

    Ogre::Image& picture() { return static_cast<Target*>(mActiveRenderTarget)->image; }

    Corner corner_of(const VertexData& vertices, size_t index) {
        const auto read = [&](VertexElementSemantic semantic) {
            const VertexElement& element =
                *vertices.vertexDeclaration->findElementBySemantic(semantic);
            HardwareVertexBuffer& buffer =
                *vertices.vertexBufferBinding->getBuffer(element.getSource());
            std::array<float, 4> values{};
            buffer.readData((vertices.vertexStart + index) * buffer.getVertexSize() +
                                element.getOffset(),
                            element.getSize(), values.data());
            return element.getType() == VET_UBYTE4_NORM
                       ? ColourValue(std::bit_cast<std::array<uchar, 4>>(values[0]).data())
                       : ColourValue(values[0], values[1], values[2], values[3]);
        };
        const Ogre::Vector3 at = matrices_[GpuProgramParameters::ACT_PROJECTION_MATRIX] *
                                 matrices_[GpuProgramParameters::ACT_VIEW_MATRIX] *
                                 matrices_[GpuProgramParameters::ACT_WORLD_MATRIX] *
                                 Ogre::Vector3(read(VES_POSITION).ptr());
        const Real half = static_cast<Real>(picture().getWidth()) / 2;
        return {{(1 + at.x) * half, (1 - at.y) * half},
                Ogre::Vector2(read(VES_TEXTURE_COORDINATES).ptr()),
                read(VES_DIFFUSE).saturateCopy()};
    }

    void fill(const std::array<Corner, 3>& corners) {
        const auto& [a, b, c] = corners;
        const Real area = (b.at - a.at).crossProduct(c.at - a.at);
        const bool is_clockwise = (area > 0) != flipFrontFace();
        if (area == 0 || mCullingMode == (is_clockwise ? CULL_CLOCKWISE : CULL_ANTICLOCKWISE)) {
            return;
        }
        const auto span = [&](size_t axis) {
            const auto [low, high] = std::minmax({a.at[axis], b.at[axis], c.at[axis]});
            const auto side = static_cast<Real>(picture().getWidth());
            return std::pair(static_cast<uint32>(std::clamp<Real>(low, 0, side)),
                             static_cast<uint32>(std::clamp<Real>(high + 1, 0, side)));
        };
        const auto [left, right] = span(0);
        const auto [top, bottom] = span(1);
        for (uint32 y = top; y < bottom; ++y) {
            for (uint32 x = left; x < right; ++x) {
                // Off the pixel's centre, so that the diagonal of a square does not pass through
                // it.
                const Ogre::Vector2 at(static_cast<Real>(x) + 0.503F,
                                       static_cast<Real>(y) + 0.501F);
                const Real u = (c.at - b.at).crossProduct(at - b.at) / area;
                const Real v = (a.at - c.at).crossProduct(at - c.at) / area;
                if (const Real w = 1 - u - v; u >= 0 && v >= 0 && w >= 0) {
                    blend(x, y,
                          (a.colour * u + b.colour * v + c.colour * w) *
                              texel_at(a.uv * u + b.uv * v + c.uv * w));
                }
            }
        }
    }

    [[nodiscard]] ColourValue texel_at(Ogre::Vector2 uv) const {
        const auto place = [](Real share, uint32 size) {
            return std::min(static_cast<uint32>(Math::saturate(share) * static_cast<Real>(size)),
                            size - 1);
        };
        return texture_ ? texture_->image.getColourAt(place(uv.x, texture_->getWidth()),
                                                      place(uv.y, texture_->getHeight()), 0)
                        : ColourValue::White;
    }

    void blend(uint32 x, uint32 y, const ColourValue& source) {
        const ColourValue target = picture().getColourAt(x, y, 0);
        const ColourValue one = ColourValue::White;
        // In the order of `SceneBlendFactor`.
        const std::array factors{one,
                                 ColourValue::ZERO,
                                 target,
                                 source,
                                 one - target,
                                 one - source,
                                 one * target.a,
                                 one * source.a,
                                 one * (1 - target.a),
                                 one * (1 - source.a)};
        picture().setColourAt((source * factors[mCurrentBlend.sourceFactor] +
                               target * factors[mCurrentBlend.destFactor])
                                  .saturateCopy(),
                              x, y, 0);
    }

    String name_ = "Software";
    DefaultHardwareBufferManager buffers_;
    Textures textures_;
    std::shared_ptr<PixelBuffer> texture_;
    std::map<GpuProgramParameters::AutoConstantType, Matrix4> matrices_{
        {GpuProgramParameters::ACT_WORLD_MATRIX, Matrix4::IDENTITY},
        {GpuProgramParameters::ACT_VIEW_MATRIX, Matrix4::IDENTITY},
        {GpuProgramParameters::ACT_PROJECTION_MATRIX, Matrix4::IDENTITY}};
};

} // namespace mote::test::software
