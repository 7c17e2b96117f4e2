// Reads one `texture_unit` of a material.
#pragma once

#include "script/material_values.hpp"

namespace mote::detail::script {

class TextureUnitReader {
public:
    using Aliases = std::map<std::string, Word>;

    explicit TextureUnitReader(Context& context) : context_(context) {}

    /// The attributes that it reads.
    static std::vector<std::string_view> names();
    /// For the attribute that is `names()[index]`, which has at least one value.
    void read(std::size_t index, const MaterialValues& values);
    /// Call it after the last attribute. It warns of words that its use makes pointless.
    void finish(const Aliases& aliases);

    [[nodiscard]] bool has_texture() const { return !frames_.empty(); }
    /// Whether a material's main texture could hold all that it says.
    [[nodiscard]] bool can_be_main() const {
        return unit.use == TextureUse::colour && unit.is_flipbook;
    }
    /// Loads its frames, as the material's main texture.
    void make_main(Material& material);
    /// Loads its first frame.
    TextureUnit make_unit();

    TextureUnit unit;
    /// The name by which `set_texture_alias` knows it.
    std::string alias;
    bool has_use = false;
    /// It has a word that changes what OGRE draws, and that Mote does not follow.
    bool has_undrawn_word = false;

private:
    using Reader = void (*)(TextureUnitReader&, const MaterialValues&);

    static std::span<const std::pair<std::string_view, Reader>> readers();

    void read_texture(const MaterialValues& values);
    void read_frames(const MaterialValues& values);
    void read_wave(const MaterialValues& values);
    void read_extended_operation(const MaterialValues& values);
    void read_dissolve_key(const MaterialValues& values);

    Context& context_;
    TextureFormat format_;
    std::vector<std::pair<std::string, Place>> frames_;
    float animation_duration_ = 0;
    std::optional<bool> is_flipbook_;

    /// The words that only some uses have.
    std::optional<Word> strength_word_;
    std::optional<Word> dissolve_word_;
};

} // namespace mote::detail::script
