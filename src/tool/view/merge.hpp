// A three-way merge of scripts, statement by statement.
#pragma once

#include <optional>
#include <string>

namespace mote::tool {

/// `base` with the changes of both. Where both give one attribute a value, ours is kept. It is
/// empty if they change the same text in any other way.
std::optional<std::string> merge_scripts(std::string_view base, std::string_view ours,
                                         std::string_view theirs);

} // namespace mote::tool
