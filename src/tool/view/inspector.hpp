// The attributes of the selected block, or those of any block that match a search.
#pragma once

#include "tool/view/attribute_row.hpp"

namespace mote::tool {

class Inspector {
public:
    Inspector(Commands& commands, Previews& previews)
        : commands_(commands), rows_(commands, previews) {}

    /// Into the current ImGui window.
    void show();
    [[nodiscard]] AttributeRows& rows() { return rows_; }

private:
    void show_found(std::span<const ShownSystem> systems);
    void show_title(const ShownSystem& system, const ShownBlock& block);
    void show_groups(const ShownSystem& system, const ShownBlock& block);

    Commands& commands_;
    AttributeRows rows_;
    std::string filter_;
    BlockAddress last_selected_;
    /// The selected block as it was when the mouse was last elsewhere. A rare attribute that gets a
    /// value must not move from under the mouse.
    ScriptBlock settled_;
    /// For the menu of shapes.
    std::vector<std::string> meshes_;
};

} // namespace mote::tool
