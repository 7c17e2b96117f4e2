// Writes changed values back into a script, and leaves all else in it as it was.
#pragma once

#include <mote/script/library.hpp>

namespace mote::detail::script {

/// The script's bytes, changed so that its system of the same name reads as `wanted`, which has the
/// same blocks. What a system inherits is overridden in it, and its base is left alone. The result
/// is read back, and it is a failure unless every value is then right.
Result<std::string> save_into(std::string_view bytes, const std::string& path, Description wanted,
                              const LoadOptions& options);
/// The same, through a library that has the media cached already. Its systems are replaced.
Result<std::string> save_into(std::string_view bytes, const std::string& path, Description wanted,
                              const LoadOptions& options, Library& library);

} // namespace mote::detail::script
