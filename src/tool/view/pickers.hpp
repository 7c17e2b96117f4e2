// Grids of previews from which the user picks a template, a material or a picture.
#pragma once

#include "tool/view/commands.hpp"
#include "tool/view/media_list.hpp"
#include "tool/view/previews.hpp"

namespace mote::tool {

/// Fills the current window, with at most `width` pixels in a row. Null until one is clicked.
const EffectTemplate* pick_template(Previews& previews, float width);

/// The control of an attribute that names a material or a file.
class MediaPicker {
public:
    MediaPicker(Commands& commands, Previews& previews)
        : commands_(commands), previews_(previews) {}

    /// A button with the present material's preview, which opens the materials and the textures.
    void edit_material(const ShownSystem& system, const Parameter& parameter);
    void edit_file(const BlockAddress& address, const Parameter& parameter, FileKind kind);

private:
    void find_materials();
    bool begin_picker(bool opens, FileKind kind);
    /// The one that is clicked, or the name that is typed and entered.
    std::optional<std::string> pick_from(std::span<const std::string> names,
                                         const std::string& present, bool are_materials);
    void show_blends(const std::string& system, const std::string& attribute,
                     const Material& material);

    Commands& commands_;
    Previews& previews_;
    /// These last while a picker is open.
    std::optional<MaterialLoader> loader_;
    std::vector<std::string> materials_;
    std::vector<std::string> files_;
    std::string filter_;
    bool shows_textures_ = false;
    /// The material that each button last showed, and how many it has shown.
    std::map<std::string, std::pair<Material, std::size_t>> on_buttons_;
};

} // namespace mote::tool
