#include "runtime/advice/advise.hpp"

#include "core/text.hpp"
#include "runtime/advice/peak_population.hpp"
#include "runtime/advice/spawn_bounds.hpp"
#include "runtime/advice/transparency.hpp"
#include "runtime/advice/unused_looks.hpp"
#include "runtime/description/schedule.hpp"
#include "runtime/description/system_code.hpp"

#include <mote/behaviours/attractor.hpp>
#include <mote/behaviours/collider.hpp>
#include <mote/behaviours/colour_curve.hpp>
#include <mote/behaviours/colour_fader2.hpp>
#include <mote/behaviours/colour_interpolator.hpp>
#include <mote/behaviours/deflector_plane.hpp>
#include <mote/behaviours/scaler.hpp>
#include <mote/behaviours/texture_animator.hpp>

namespace mote::detail {

namespace {

using Owner = Problem::Owner;

/// There is none if the message is empty.
struct Advice {
    Code code{};
    std::string message{};
};

bool fades_alpha_alone(const Behaviour& affector) {
    const auto alone = [](Rgba change) {
        return change.a < 0 && change.r >= 0 && change.g >= 0 && change.b >= 0;
    };
    if (affector.type == "AlphaCurve") {
        return true;
    }
    if (const auto fader = as<ColourFader>(affector)) {
        return alone(fader->rate);
    }
    if (const auto fader = as<ColourFader2>(affector)) {
        return alone(fader->second_rate);
    }
    if (const auto ramp = as<ColourInterpolator>(affector)) {
        const auto last =
            std::ranges::find_if(ramp->stages, [](const auto& stage) { return stage.time >= 1; });
        return last != ramp->stages.end() && alone(last->colour - ramp->stages.front().colour);
    }
    return false;
}

bool may_kill(const Behaviour& affector) {
    return std::ranges::any_of(affector.settings,
                               [](const Setting& setting) {
                                   return (setting.name == "kill" &&
                                           setting.value == Value(true)) ||
                                          setting.name == "kill_radius";
                               }) ||
           affector.type == "Code" || is_bound(affector, "kill") ||
           is_bound(affector, "kill_radius");
}

/// A curve writes its whole part in each step, from what that was at birth.
Advice advice_on_overlap(const Behaviour& affector, std::span<const Behaviour> all) {
    const auto has = [&](std::string_view type, const Behaviour* before) {
        return std::find_if(all.data(), before,
                            [&](const Behaviour& other) { return other.type == type; }) != before;
    };
    const Behaviour* const end = all.data() + all.size();
    if (const auto scaler = as<Scaler>(affector);
        scaler && has("SizeCurve", scaler->rate != 0 ? end : &affector)) {
        return {
            code::overridden_affector,
            "the SizeCurve undoes this in each step; use its keys and its 'scale_range' instead"};
    }
    if (const auto curve = as<ColourCurve>(affector);
        curve && curve->prepare().sets_alpha && has("AlphaCurve", end)) {
        return {code::overridden_affector,
                "both this and the AlphaCurve set alpha; leave alpha out of these keys"};
    }
    for (const std::string_view curve : {"AlphaCurve", "ColourCurve", "SizeCurve", "SpeedCurve"}) {
        if (affector.type == curve && has(curve, &affector)) {
            return {code::overridden_affector,
                    concat("this replaces the ", curve, " before it; put all the keys in one")};
        }
    }
    return {};
}

/// The attributes that it sets and its shape ignores.
std::vector<Problem> advice_on_collider(const Collider& collider, std::size_t index) {
    const Collider unset;
    const Shape shape = collider.shape;
    const bool is_round = shape == Shape::sphere || shape == Shape::capsule;
    const bool has_size =
        shape == Shape::box || shape == Shape::capsule || shape == Shape::height_field;
    Collider declared = collider;
    const std::string shape_name = to_string(parameters_of(declared).find("shape")->value);
    std::vector<Problem> advice;
    for (const auto& [word, is_ignored] :
         {std::pair("normal", collider.normal != unset.normal && shape != Shape::plane),
          std::pair("radius", collider.radius != unset.radius && !is_round),
          std::pair("size", collider.size != unset.size && !has_size),
          std::pair("grid", !collider.grid.empty() && shape < Shape::height_field)}) {
        if (is_ignored) {
            advice.push_back(
                {Owner::affector, index, word,
                 concat("a ", shape_name, " takes no ", quote(word), "; is 'shape' right?"),
                 code::unused_attribute});
        }
    }
    return advice;
}

Advice advice_on_affector(const Behaviour& affector, const Description& description, Usage usage) {
    const Material& material = description.material;
    if (!usage.has_shaders && material.blend == Blend{BlendFactor::one, BlendFactor::one} &&
        !description.premultiplied_alpha && material.alpha_test == Comparison::always_pass &&
        fades_alpha_alone(affector)) {
        return {
            code::ignored_alpha,
            concat("this fades alpha, but material ", quote(material.name),
                   " blends with 'add', which ignores alpha; fade red, green and blue instead")};
    }
    if (const auto animator = as<TextureAnimator>(affector)) {
        const int cells = description.billboard.sheet_rows * description.billboard.sheet_columns;
        if (animator->count == 0) {
            return {code::idle_affector, "'texcoord_count' is 0, so nothing is animated"};
        }
        if (animator->start + animator->count > cells) {
            return {code::too_few_cells,
                    concat("the animation needs ", animator->start + animator->count,
                           " cells, but 'texture_sheet_size' gives ", cells)};
        }
    }
    if (const auto plane = as<DeflectorPlane>(affector); plane && plane->normal == Vec3{0, 0, 0}) {
        return {code::idle_affector, "'plane_normal' is zero, so the plane deflects nothing"};
    }
    return advice_on_overlap(affector, description.affectors);
}

/// The attribute at fault and the cause; an empty cause if the emitter can fire.
std::pair<std::string, std::string>
why_silent(const Description& description, std::span<const EmitterRole> roles, std::size_t index) {
    const Emitter& emitter = description.emitters[index];
    const Schedule schedule(emitter);
    if (roles[index].is_dangling) {
        return {"emit_emitter",
                concat("no emitter is named ", quote(emitter.emit_emitter),
                       suggest(emitter.emit_emitter, names_of(description.emitters)))};
    }
    if (emitter.rate_over_distance > 0) {
        return {};
    }
    // `World::burst` fires the first emitter, or any that has a name.
    if (schedule.rate == 0 && !roles[index].is_prototype) {
        return {"emission_rate",
                index == 0 || !emitter.name.empty()
                    ? ""
                    : "'emission_rate' is 0, and it has no 'name' by which code could fire it"};
    }
    if (schedule.rate < (schedule.bursts ? 1 : 1e-30)) {
        return {"emission_rate", concat("'emission_rate' is ", emitter.emission_rate)};
    }
    const double longest = std::max(schedule.duration.min, schedule.duration.max);
    if (schedule.ends && !schedule.bursts && !schedule.repeats && schedule.rate * longest < 0.999) {
        return {"duration", "'emission_rate' × 'duration' is less than one particle"};
    }
    if (!roles[index].is_prototype) {
        return {};
    }
    double longest_life = -1;
    for (std::size_t parent = 0; parent < roles.size(); ++parent) {
        const Emitter& other = description.emitters[parent];
        if (roles[parent].target == index) {
            longest_life = std::max<double>(
                longest_life,
                std::max({other.time_to_live.min, other.time_to_live.max, other.shortest_life}));
        }
    }
    if (longest_life < 0) {
        return {"name", concat("an earlier emitter is also named ", quote(emitter.name))};
    }
    if (schedule.copies_start_off &&
        std::min(schedule.delay.min, schedule.delay.max) >= longest_life) {
        return {"repeat_delay", "its copies die before their 'repeat_delay' is over"};
    }
    return {};
}

std::vector<Problem> advice_on_kill_radii(const Description& description,
                                          std::span<const EmitterRole> roles, bool is_target) {
    std::vector<std::pair<std::size_t, Attractor>> killers;
    for (std::size_t index = 0; index < description.affectors.size(); ++index) {
        // Where an instance stands in the world is not known here.
        if (const auto attractor = as<Attractor>(description.affectors[index]);
            attractor && attractor->kill_radius > 0 && attractor->space == Space::instance) {
            killers.emplace_back(index, *attractor);
        }
    }
    std::vector<Problem> advice;
    for (std::size_t index = is_target ? 1 : 0; !killers.empty() && index < roles.size(); ++index) {
        const Emitter& emitter = description.emitters[index];
        const std::optional<BoundingSphere> bounds = spawn_bounds(emitter);
        // Copies of an emitter, and bursts from code, are born elsewhere.
        if (!bounds || roles[index].is_prototype ||
            emitter.emission_rate + emitter.rate_over_distance == 0) {
            continue;
        }
        const auto killer = std::ranges::find_if(killers, [&](const auto& one) {
            return length(bounds->centre - one.second.position) + bounds->radius <=
                   one.second.kill_radius;
        });
        if (killer != killers.end()) {
            advice.push_back({Owner::affector, killer->first, "kill_radius",
                              concat("every particle of emitter ", index + 1,
                                     " is born inside this 'kill_radius', and dies at once"),
                              code::born_in_kill_radius});
        }
    }
    return advice;
}

/// The attribute at fault and the cause; an empty cause if its particles will line up as meant.
std::pair<std::string, std::string> why_out_of_order(const Description& description,
                                                     const Emitter& emitter) {
    if (emitter.duration.max < 0 || is_bound(emitter, "duration_max")) {
        return {};
    }
    if (description.renderer == Look::ribbon && emitter.emission_rate > 0 &&
        std::ranges::count(description.affectors, "Beam", &Behaviour::type) != 0) {
        return {"", "steady emission takes random places on the Beam, so its ribbon is a scribble; "
                    "write 'duration -1'"};
    }
    const auto sets = [&](std::string_view name, const Value& usual) {
        return std::ranges::any_of(emitter.shape.settings, [&](const Setting& one) {
            return one.name == name && one.value != usual;
        });
    };
    const bool rate_varies = emitter.rate_over_distance > 0 || !emitter.rate_keys.empty() ||
                             is_bound(emitter, "emission_rate") ||
                             std::ranges::any_of(description.parameters,
                                                 [](const auto& one) { return !one.rate.empty(); });
    const bool has_steps = sets("steps", 0) || is_bound(emitter.shape, "steps");
    return {"order", rate_varies && sets("order", std::string("random")) && !has_steps
                         ? "'order' has as many places as 'emission_rate' says, but the rate "
                           "varies; give it 'steps'"
                         : ""};
}

} // namespace

std::vector<Problem> advise(const Description& description, const Types& types, Usage usage) {
    const bool is_target = usage.is_target;
    std::vector<Problem> advice;
    if (description.emitters.empty() && description.members.empty()) {
        advice.push_back({Owner::system, 0, "",
                          "the system has no emitter, so it will show nothing", code::no_emitter});
    }
    // Code may do anything to the particles, and a bound attribute may have any value.
    const bool is_foreseeable = !has_code(description);
    if (const std::string cause = why_transparent(description, types);
        !cause.empty() && !usage.has_shaders && is_foreseeable) {
        advice.push_back({Owner::system, 0, "", "the system is always transparent: " + cause,
                          code::always_transparent});
    }
    const bool has_bound_emitter = std::ranges::any_of(
        description.emitters, [](const Emitter& emitter) { return !emitter.bindings.empty(); });
    const double wanted = peak_population(description);
    const bool is_steady =
        !is_target && !has_bound_emitter && std::ranges::none_of(description.affectors, may_kill) &&
        std::ranges::all_of(description.emitters,
                            [](const Emitter& emitter) { return emitter.rate_keys.empty(); });
    if (is_steady && wanted > 1.1 * description.quota + 1) {
        advice.push_back(
            {Owner::system, 0, "quota",
             concat("'quota' ", description.quota, " starves the emitters, which would keep about ",
                    std::round(wanted), " particles alive; raise it, or lower 'emission_rate'"),
             code::low_quota});
    }
    const std::vector<EmitterRole> roles = roles_of(description.emitters);
    for (std::size_t index = is_target ? 1 : 0; index < roles.size(); ++index) {
        if (const auto [attribute, cause] = why_silent(description, roles, index);
            !cause.empty() && (!has_bound_emitter || roles[index].is_dangling)) {
            advice.push_back({Owner::emitter, index, attribute,
                              "this emitter can never fire: " + cause, code::silent_emitter});
        }
        if (const auto [attribute, cause] =
                why_out_of_order(description, description.emitters[index]);
            !cause.empty()) {
            advice.push_back({Owner::emitter, index, attribute, cause, code::out_of_order});
        }
    }
    for (std::size_t index = 0; index < description.affectors.size(); ++index) {
        if (!description.affectors[index].bindings.empty()) {
            continue;
        }
        if (auto [code, text] =
                advice_on_affector(description.affectors[index], description, usage);
            !text.empty()) {
            advice.push_back({Owner::affector, index, "", std::move(text), code});
        }
        if (const auto collider = as<Collider>(description.affectors[index])) {
            std::ranges::move(advice_on_collider(*collider, index), std::back_inserter(advice));
        }
    }
    std::ranges::move(advice_on_looks(description), std::back_inserter(advice));
    if (is_foreseeable) {
        std::ranges::move(advice_on_kill_radii(description, roles, is_target),
                          std::back_inserter(advice));
    }
    return advice;
}

} // namespace mote::detail
