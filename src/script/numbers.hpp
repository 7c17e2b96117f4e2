// Numbers as people type them, in any locale, and as OGRE would read the same words.
#pragma once

#include <mote/core/result.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace mote::detail::script {

struct Numbers {
    std::vector<double> values;
    /// The first word beyond those wanted; empty if there is none.
    std::string_view surplus;
};

/// From `fewest` to `most` numbers. A failure's reason reads on from the attribute's name.
Result<Numbers> read_numbers(std::span<const std::string_view> words, std::size_t fewest,
                             std::size_t most);

/// The longest start of the word that is a number, or 0.
double ogre_real(std::string_view word);
/// The same by C's rules for whole numbers, in which 010 is 8.
double ogre_whole(std::string_view word);

} // namespace mote::detail::script
