// Lets a `Library` read from OGRE's resource groups. Header only; link OGRE yourself.
#pragma once

#include <mote/script/library.hpp>

#include <OgreCodec.h>
#include <OgreImage.h>
#include <OgreResourceGroupManager.h>

namespace mote::ogre {

/// Every group as one flat folder, as OGRE's own scripts see them.
class ResourceFiles final : public FileSystem {
public:
    Result<std::string> read(const std::string& path, std::size_t most_bytes) override {
        const std::string group = group_of(path);
        const Ogre::DataStreamPtr stream =
            group.empty() ? nullptr : groups().openResource(path, group, nullptr, false);
        if (!stream || stream->size() > most_bytes) {
            return Failure{stream ? "it is larger than the limit" : "it is in no resource group"};
        }
        return stream->getAsString();
    }

    std::vector<std::string> list(const std::string& /*folder*/,
                                  std::size_t most_entries) override {
        std::vector<std::string> paths;
        for (const Ogre::String& group : groups().getResourceGroups()) {
            const Ogre::StringVectorPtr names = groups().listResourceNames(group);
            paths.insert(paths.end(), names->begin(), names->end());
        }
        std::ranges::sort(paths);
        paths.erase(std::ranges::unique(paths).begin(), paths.end());
        paths.resize(std::min(paths.size(), most_entries));
        return paths;
    }

    std::uint64_t stamp(const std::string& path) override {
        const std::string group = group_of(path);
        return group.empty()
                   ? 0
                   : static_cast<std::uint64_t>(groups().resourceModifiedTime(group, path)) + 1;
    }

private:
    static Ogre::ResourceGroupManager& groups() {
        return Ogre::ResourceGroupManager::getSingleton();
    }

    static std::string group_of(const std::string& path) {
        return groups().resourceExistsInAnyGroup(path) ? groups().findGroupContainingResource(path)
                                                       : "";
    }
};

/// A `LoadOptions::decode_image` that uses OGRE's codecs, which allocate before the size is known.
inline Result<Image> decode_image(std::string_view bytes, std::size_t most_pixels) {
    try {
        char* const data = const_cast<char*>(bytes.data());
        // OGRE's STB codec claims no file by its bytes, but reads all its formats under any name.
        const Ogre::Codec* codec = Ogre::Codec::getCodec(data, bytes.size());
        Ogre::Image source;
        source.load(std::make_shared<Ogre::MemoryDataStream>(data, bytes.size(), false, true),
                    codec != nullptr ? codec->getType() : "png");
        Image image{source.getWidth(), source.getHeight()};
        if (image.width * image.height > most_pixels) {
            return Failure{"it has more pixels than the limit"};
        }
        // OGRE unpacks compressed textures only on the GPU. They still draw, by its own materials.
        if (Ogre::PixelUtil::isCompressed(source.getFormat())) {
            return Image{1, 1, {255, 255, 255, 255}};
        }
        image.rgba.resize(4 * image.width * image.height);
        Ogre::PixelUtil::bulkPixelConversion(
            source.getPixelBox(), Ogre::PixelBox(source.getWidth(), source.getHeight(), 1,
                                                 Ogre::PF_BYTE_RGBA, image.rgba.data()));
        return image;
    } catch (const Ogre::Exception& error) {
        return Failure{error.getDescription()};
    }
}

} // namespace mote::ogre
