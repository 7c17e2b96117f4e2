// What follows from the attributes that every emitter has. An instance works it out again when a
// bound attribute changes.
#pragma once

#include "runtime/description/schedule.hpp"
#include "runtime/kernels/emitter_stages.hpp"

#include <mote/behaviours/colour_range.hpp>
#include <mote/runtime/detail/traits.hpp>

namespace mote::detail {

struct EmitterPlan {
    /// With `code_sets_life`, nothing is known of how long its particles may live.
    EmitterPlan(const Emitter& emitter, bool code_sets_life);

    /// It must outlive the plan.
    const Emitter* settings;
    Schedule schedule;
    /// The shortest and the longest, before any named parameter multiplies them.
    Range lives;
    /// How far a `position` that depends on the time has moved in the step under way.
    Vec3 travel{0, 0, 0};
};

/// The states of the stages around an emitter's shape.
struct EmitterStages {
    /// `shape_aims` says that the shape gives each particle a direction.
    EmitterStages(const Emitter& emitter, const EmitterRole& role, const Traits& shape,
                  bool shape_aims);

    GiveLife life;
    ColourRange colour;
    Launch launch;
};

/// Whether an attribute of that name only says when particles are born, and not what they are like.
bool is_timing(std::string_view attribute);

PickColour colour_picker_of(const Emitter& emitter);

} // namespace mote::detail
