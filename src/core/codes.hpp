// The values of `Diagnostic::code`. Programs compare them, so a released one never changes.
// docs/scripts.md says what each means.
#pragma once

#include <string_view>

namespace mote::detail {

using Code = std::string_view;

namespace code {

inline constexpr Code unreadable_file = "unreadable-file";
inline constexpr Code no_system = "no-system";
inline constexpr Code syntax = "syntax";
inline constexpr Code past_limit = "past-limit";
inline constexpr Code too_many_problems = "too-many-problems";
inline constexpr Code cycle = "cycle";
inline constexpr Code missing_import = "missing-import";
inline constexpr Code missing_base = "missing-base";
inline constexpr Code broken_base = "broken-base";
inline constexpr Code missing_variable = "missing-variable";
inline constexpr Code bad_value = "bad-value";
inline constexpr Code bad_code = "bad-code";
inline constexpr Code missing_value = "missing-value";
inline constexpr Code misread_value = "misread-value";
inline constexpr Code spelling = "spelling";
inline constexpr Code unknown_attribute = "unknown-attribute";
inline constexpr Code unknown_type = "unknown-type";
inline constexpr Code ignored = "ignored";
inline constexpr Code reset_attribute = "reset-attribute";
inline constexpr Code cannot_load = "cannot-load";
inline constexpr Code missing_material = "missing-material";
inline constexpr Code not_drawn = "not-drawn";
inline constexpr Code missing_system = "missing-system";
inline constexpr Code duplicate_system = "duplicate-system";
inline constexpr Code cannot_play = "cannot-play";

// Only `LoadOptions::advise` gives these.
inline constexpr Code no_emitter = "no-emitter";
inline constexpr Code low_quota = "low-quota";
inline constexpr Code silent_emitter = "silent-emitter";
inline constexpr Code ignored_alpha = "ignored-alpha";
inline constexpr Code overridden_affector = "overridden-affector";
inline constexpr Code idle_affector = "idle-affector";
inline constexpr Code too_few_cells = "too-few-cells";
inline constexpr Code unused_attribute = "unused-attribute";
inline constexpr Code always_transparent = "always-transparent";
inline constexpr Code born_in_kill_radius = "born-in-kill-radius";
inline constexpr Code duplicate_key = "duplicate-key";
inline constexpr Code conflicting_defaults = "conflicting-defaults";
inline constexpr Code out_of_order = "out-of-order";

} // namespace code

} // namespace mote::detail
