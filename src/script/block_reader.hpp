// Reads a block's attributes into declared parameters.
#pragma once

#include "script/values.hpp"

namespace mote::detail::script {

/// Where a block and its attributes were written.
struct Places {
    Place block;
    std::map<std::string, Place> attributes{};

    /// Of an attribute, or of its `_min` or `_max`; failing those, of the block.
    [[nodiscard]] Place of(const std::string& attribute) const {
        const auto found = attributes.lower_bound(attribute);
        return !attribute.empty() && found != attributes.end() &&
                       found->first.starts_with(attribute)
                   ? found->second
                   : block;
    }
};

class BlockReader {
public:
    BlockReader(Context& context, Place block) : places{block}, context_(context) {}

    /// Assigns the attribute's value. A curve's keys are gathered until `finish`.
    void read(const Attribute& attribute, const Parameter& parameter);
    /// While the parameters' fields still exist.
    void finish();

    Places places;

private:
    struct WrittenKey {
        Value value;
        const Node* statement;
    };

    struct Keys {
        Parameter parameter;
        /// The last at each time.
        std::map<float, WrittenKey> by_time;
    };

    void advise_on_repeat(const Node& earlier, const Node& later, float time);

    Context& context_;
    std::map<std::string, Keys> curves_;
};

} // namespace mote::detail::script
