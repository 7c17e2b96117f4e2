// Lets a `Library` read from OGRE's resource groups. It is header-only; link OGRE yourself.
#pragma once

#include <mote/integrations/detail/ogre_paths.hpp>
#include <mote/script/library.hpp>

#include <OgreCodec.h>
#include <OgreImage.h>

namespace mote::ogre {

/// Shows the files of all resource groups as one folder. A file's path is its name in OGRE, unless
/// names clash. If a group has two files with one name, or repeats a name from a group that comes
/// earlier in the alphabet, all its files are listed as `[Group]/name`. A repeat within the group
/// is
/// `[Group]/[2]/name`, where 2 is the number of its resource location.
class ResourceFiles final : public FileSystem {
public:
    Result<std::string> read(const std::string& path, std::size_t most_bytes) override {
        const auto [group, name, archive] = detail::find_ogre_file(path);
        const Ogre::DataStreamPtr stream =
            group.empty()        ? nullptr
            : archive != nullptr ? archive->open(name)
                                 : detail::ogre_groups().openResource(name, group, nullptr, false);
        if (!stream || stream->size() > most_bytes) {
            return Failure{stream ? "it is larger than the limit" : "it is in no resource group"};
        }
        return stream->getAsString();
    }

    std::vector<std::string> list(const std::string& /*folder*/,
                                  std::size_t most_entries) override {
        std::vector<std::string> paths = detail::ogre_paths();
        std::ranges::sort(paths);
        paths.resize(std::min(paths.size(), most_entries));
        return paths;
    }

    std::uint64_t stamp(const std::string& path) override {
        const auto [group, name, archive] = detail::find_ogre_file(path);
        if (group.empty()) {
            return 0;
        }
        return 1 + static_cast<std::uint64_t>(
                       archive != nullptr
                           ? archive->getModifiedTime(name)
                           : detail::ogre_groups().resourceModifiedTime(group, name));
    }
};

/// A `LoadOptions::decode_image` that uses OGRE's codecs. They decode the whole picture first, so
/// `most_pixels` is checked only after they have allocated for it.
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
