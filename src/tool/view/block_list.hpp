// The systems of the playing effect, and the blocks of each.
#pragma once

#include "tool/view/add_menu.hpp"
#include "tool/view/muting.hpp"

namespace mote::tool {

class BlockList {
public:
    BlockList(Commands& commands, Muting& muting)
        : commands_(commands), muting_(muting), add_menu_(commands) {}

    /// Into the current ImGui window.
    void show();

private:
    /// Says whether its blocks are unfolded.
    bool show_system_row(const ShownSystem& system, bool is_hidden, bool has_others);
    void show_block_row(const ShownSystem& system, const ShownBlock& block);
    void follow_drag(const ShownBlock& block);
    void show_block_menu(const ShownSystem& system, const ShownBlock& block);

    Commands& commands_;
    Muting& muting_;
    AddMenu add_menu_;
    BlockAddress dragged_;
};

} // namespace mote::tool
