// Reads a block's attributes into declared parameters.
#pragma once

#include "script/code_text.hpp"
#include "script/values.hpp"

#include <mote/runtime/description.hpp>

namespace mote::detail::script {

/// Where a block and its attributes were written.
struct Places {
    Place block;
    std::vector<std::pair<std::string, Place>> attributes{};
    std::map<std::string, CodeText> code{};

    void note(const std::string& attribute, Place place);
    /// False if it was not noted.
    bool forget(std::string_view attribute);
    [[nodiscard]] bool has(std::string_view attribute) const;
    /// Of an attribute, or of its `_min` or `_max`; failing those, of the block.
    [[nodiscard]] Place of(std::string_view attribute) const;
};

/// An emitter of that type, as a script's block starts.
Emitter scripted_emitter(std::string_view type);

/// Gives the block as many numbers as its `default` has, before that is read.
void size_default(NamedAttribute& attribute, std::size_t numbers);
void size_default(NamedParameter& parameter, std::size_t numbers);

/// The attributes that setting this one sets. A shorthand stands for the next two of its list.
inline std::span<const Parameter> attributes_set_by(const Parameter& listed) {
    return listed.is_shorthand ? std::span(&listed + 1, 2) : std::span(&listed, 1);
}

class BlockReader {
public:
    BlockReader(Context& context, Place block) : places{block}, context_(context) {}

    /// Assigns the attribute's value. A curve's keys are gathered until `finish`.
    void read(const Attribute& attribute, const Parameter& parameter);
    /// The same in an emitter or an affector, where it may be code. `parameter` is one of
    /// `declared`.
    void read(const Attribute& attribute, const Parameter& parameter, const Parameters& declared,
              const Scope& scope, std::vector<Binding>& bindings);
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

    void read_statements(const Attribute& attribute, const Parameter& parameter, CodeText code);
    void read_past_equals(Attribute attribute, const Parameter& parameter);
    void advise_on_repeat(const Node& earlier, const Node& later, float time);

    Context& context_;
    std::map<std::string, Keys> curves_;
    /// The last statement that gave each block of code.
    std::map<std::string, const Node*> code_blocks_;
};

} // namespace mote::detail::script
