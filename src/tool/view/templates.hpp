// What new effects, blocks and materials start as.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace mote::tool {

/// It needs no other file.
struct EffectTemplate {
    std::string_view title;
    std::string_view help;
    /// With `@` for the name of its first system.
    std::string_view script;
    /// Seconds after its start at which it looks typical.
    float preview_time = 2.5F;
    /// What it needs of the test scene in order to show well.
    bool wants_floor = false;
    bool wants_swing = false;
};

/// The first is the plainest.
std::span<const EffectTemplate> effect_templates();
/// What a new sub-emitter starts.
const EffectTemplate& sub_emitter_template();
std::string script_of(const EffectTemplate& model, const std::string& name);
/// The text without what would need quotes in a name.
std::string system_name_for(std::string_view text);

struct NewBlock {
    std::string kind;
    std::string name;
    std::vector<std::string> statements;
};

/// The attribute in which an emitter or an affector of that type must name a file or a system. It
/// is empty for most types.
std::string_view required_attribute(std::string_view type);
/// An emitter or an affector, with values that make it do something visible. `argument` is for its
/// `required_attribute`.
NewBlock new_behaviour(std::string kind, std::string_view type, std::string_view argument = {});
/// A `parameter` or an `attribute` of so many numbers, a `curve` or a `ramp`.
NewBlock new_named_block(std::string kind, std::string name, std::size_t numbers = 1);

/// What a block of that keyword is for. It is empty for a system, an emitter or an affector.
std::string_view help_for_kind(std::string_view kind);

/// The definition of an additive material for sprites.
std::string sprite_material(const std::string& name);

} // namespace mote::tool
