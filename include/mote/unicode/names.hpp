// Matching of file names beyond ASCII. Link `mote::unicode` to use it.
#pragma once

#include <string>
#include <string_view>

namespace mote {

/// Returns one spelling for all the UTF-8 names that differ only in letter case or in Unicode
/// normalisation form. A name that is not valid UTF-8 is returned as it is. Give this function to
/// `LoadOptions::fold_name`.
std::string fold_name(std::string_view name);

} // namespace mote
