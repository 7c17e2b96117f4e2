#include "tool/view/attribute_groups.hpp"

#include "core/text.hpp"

namespace mote::tool {

namespace {

/// A word that ends in `*` stands for all that start so.
struct GroupRule {
    std::string_view kind;
    std::string_view title;
    std::string_view common;
    std::string_view rare;
};

constexpr std::array group_rules{
    GroupRule{system_kind, "Particles", "quota particle_* local_space", "emit_emitter_quota"},
    GroupRule{system_kind, "Look", "material renderer soft_* stretch texture_*",
              "premultiplied_alpha sorted draw_order camera_*"},
    GroupRule{system_kind, "Light", "lit light_range", "lit_* light_* rim_*"},
    GroupRule{system_kind, "Trail", "trail_time", "trail_*"},
    GroupRule{system_kind, "Ribbon", "", "ribbon_*"},
    GroupRule{system_kind, "Facing", "", "billboard_* common_* point_rendering accurate_facing"},
    GroupRule{system_kind, "Mesh", "", "mesh*"},
    GroupRule{
        system_kind, "Updating", "",
        "cull_each iteration_interval nonvisible_update_timeout draw_between_steps simulation"},
    GroupRule{"emitter", "Shape", "position", "up flat"},
    GroupRule{"emitter", "Rate", "emission_rate duration", "rate_* start_delay repeat_delay"},
    GroupRule{"emitter", "Launch", "direction angle velocity time_to_live",
              "inherit_velocity direction_position_reference"},
    GroupRule{"emitter", "Colour", "colour", "colour_*"},
    GroupRule{"emitter", "Names", "", "name emit_emitter"}};

/// Of a shape's or an affector's own attributes, and of a parameter's.
constexpr std::string_view rare_words =
    "order steps host_mesh space from_space to_space flat seed octaves noise_octaves noise_blend "
    "rebound force_application particle_radius loops inherit_direction inherit_rotation "
    "inherit_attributes align_to_normal emitter point4 point5 point6 point7 point8 point9 point10 "
    "point11 point12 point13 point14 point15";

bool is_among(std::string_view words, std::string_view attribute) {
    return std::ranges::any_of(detail::words_in(words, " "), [&](std::string_view word) {
        return word.ends_with('*') ? attribute.starts_with(word.substr(0, word.size() - 1))
                                   : attribute == word;
    });
}

/// The group's title, and whether the attribute is rare.
std::pair<std::string_view, bool> place_of(const ShownBlock& block, const std::string& attribute) {
    const std::string& kind = block.address.kind;
    if (kind != system_kind && kind != "emitter") {
        // The ramp above them edits an interpolator's pairs.
        return {"", is_among(rare_words, attribute) || block.name == "ColourInterpolator"};
    }
    if (kind == "emitter" && detail::find_type(detail::types_in(nullptr).emitters, block.name)
                                     ->parameters.find(attribute) != nullptr) {
        return {"Shape", is_among(rare_words, attribute)};
    }
    for (const GroupRule& rule : group_rules) {
        const bool is_common = is_among(rule.common, attribute);
        if (rule.kind == kind && (is_common || is_among(rule.rare, attribute))) {
            return {rule.title, !is_common};
        }
    }
    return {takes_code(attribute) ? "Code" : "Other", false};
}

/// Whether another attribute's value makes a rare one matter.
bool is_in_use(const ShownBlock& block, const std::string& attribute) {
    const auto renderer = block.value_or<std::string>("renderer", "");
    return (attribute.starts_with("trail_") && block.value_or("trail_time", 0.0F) > 0) ||
           (attribute.starts_with("lit_") && block.value_or("lit", false)) ||
           (attribute.starts_with("light_") && block.value_or("light_range", 0.0F) > 0) ||
           ((renderer == "mesh" || renderer == "ribbon") && attribute.starts_with(renderer));
}

} // namespace

std::vector<AttributeGroup> groups_of(const ShownBlock& block, const ScriptBlock& script) {
    std::vector<AttributeGroup> groups;
    groups.reserve(group_rules.size());
    for (const GroupRule& rule : group_rules) {
        groups.push_back({rule.title});
    }
    for (std::size_t at = 0; at < block.parameters.size(); ++at) {
        const Parameter& parameter = block.parameters[at];
        const auto words = std::span(block.parameters).subspan(at, parameter.is_shorthand ? 3 : 1);
        at += words.size() - 1;
        const bool is_written = block.name != "ColourInterpolator" &&
                                std::ranges::any_of(words, [&](const Parameter& one) {
                                    return script.written.contains(one.name);
                                });
        const auto [title, is_rare] = place_of(block, parameter.name);
        auto group = std::ranges::find(groups, title, &AttributeGroup::title);
        group = group != groups.end() ? group : groups.insert(groups.end(), {title});
        (is_rare && !is_written && !is_in_use(block, parameter.name) ? group->rare : group->common)
            .push_back(&parameter);
    }
    std::erase_if(groups, [](const AttributeGroup& group) {
        return group.common.empty() && group.rare.empty();
    });
    return groups;
}

} // namespace mote::tool
