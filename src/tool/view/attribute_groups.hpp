// Sorts a block's attributes into the groups that the inspector shows.
#pragma once

#include "tool/view/shown_system.hpp"

namespace mote::tool {

struct AttributeGroup {
    /// It is empty for a block that has only one group.
    std::string_view title;
    /// A shorthand stands for itself and the two attributes that it sets.
    std::vector<const Parameter*> common{};
    /// Those that are seldom needed, and that the block does not write.
    std::vector<const Parameter*> rare{};
};

/// An attribute that it has not been told of joins the group that its first word suggests, or else
/// "Other", and counts as common. `script` says which attributes the block writes.
std::vector<AttributeGroup> groups_of(const ShownBlock& block, const ScriptBlock& script);

} // namespace mote::tool
