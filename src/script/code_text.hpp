// A script's code as the compiler gets it, and the way back from there to the script.
#pragma once

#include "script/variables.hpp"

namespace mote::detail::script {

class CodeText {
public:
    /// The attribute's one value must be code. Empty, with the error reported, if a `$variable` in
    /// it cannot be expanded.
    static std::optional<CodeText> read(const Attribute& attribute, const Scope& scope,
                                        Context& context);

    /// Without its `=` or its braces, and with its variables expanded.
    [[nodiscard]] const std::string& text() const { return text_; }
    /// Where those bytes of the text were written.
    [[nodiscard]] Place place_of(std::size_t offset, std::size_t length) const;

private:
    /// Where a variable's value is in the text, and where the variable is in the script.
    struct Expansion {
        std::size_t first;
        std::size_t end;
        Place use;
    };

    std::string text_;
    /// Where the text starts in the script.
    Place start_;
    std::vector<Expansion> expansions_;
};

} // namespace mote::detail::script
