// Reads the materials that systems name, and no others. Nothing in a material stops its system
// from playing.
#pragma once

#include "script/variables.hpp"

namespace mote::detail::script {

class MaterialReader {
public:
    MaterialReader(Context& context, Inheritance& inheritance)
        : context_(context), inheritance_(inheritance) {}

    /// The default, with a warning at `place`, if there is none of that name.
    Material read(const std::string& name, Place place);
    /// Whether a material that has been read names shader programs in the pass that is drawn.
    [[nodiscard]] bool has_shaders(const std::string& name) const {
        return with_shaders_.contains(name);
    }

private:
    Context& context_;
    Inheritance& inheritance_;
    std::map<std::string, Material> known_;
    std::set<std::string> with_shaders_;
};

/// Where a material expects premultiplied colours and a picture's file had them, it uses those.
void use_premultiplied_images(Description& system);

/// Finds a picture and, if there is a decoder, loads it. A failure gets a warning that ends with
/// `consequence`.
Texture load_texture(Context& context, const std::string& name, Place place,
                     std::string_view consequence, TextureFormat format = {});

} // namespace mote::detail::script
