// The label and the control of one attribute, made from its declaration.
#pragma once

#include "tool/view/pickers.hpp"

namespace mote::tool {

class AttributeRows {
public:
    AttributeRows(Commands& commands, Previews& previews)
        : commands_(commands), picker_(commands, previews) {}

    /// A shorthand has one row, or one for each end of its range.
    void show(const ShownSystem& system, const ShownBlock& block, const Parameter& parameter);
    /// The ramp of a `ColourInterpolator`.
    void show_stages(const ShownBlock& block);

    /// Whether the user has asked for a curve or code to be shown large, and it is still there.
    [[nodiscard]] bool has_enlarged() const;
    /// If one is shown large, the block's first curve or code takes its place.
    void follow_selection(const ShownBlock* block);
    /// Fills the current window.
    void show_enlarged();

private:
    /// `word` is the shorthand of a joined range, and otherwise the same as `parameter`.
    void show_row(const ShownSystem& system, const ShownBlock& block, const Parameter& word,
                  const Parameter& parameter, float spare_width);
    void show_label(const ShownBlock& block, const Parameter& word, const Parameter& parameter);
    /// With `lines`, the field has that many.
    void show_code(const ShownBlock& block, const std::string& attribute, std::string code,
                   int lines = 0);
    void offer_to_enlarge(const BlockAddress& address, const std::string& attribute);
    void show_value(const ShownSystem& system, const ShownBlock& block, const Parameter& word,
                    Value value);

    Commands& commands_;
    MediaPicker picker_;
    std::optional<std::pair<BlockAddress, std::string>> enlarged_;
};

} // namespace mote::tool
