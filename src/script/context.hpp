#pragma once

#include "core/text.hpp"
#include "script/media.hpp"
#include "script/report.hpp"

namespace mote::detail::script {

/// What every part of the reading of one script shares.
struct Context {
    const LoadOptions& options;
    Media& media;
    Report& report;
    const Document& script;
    /// Words that have been added to the script so far.
    std::size_t expansion = 0;

    /// Counts added words; false, with an error, past the limit. A larger file may add more, since
    /// that still takes time in proportion to it.
    bool expand(std::size_t words, Place place,
                std::string_view cause = "inheritance and variables") {
        expansion += words;
        const std::size_t limit = options.limits.expansion + script.source.text().size();
        if (expansion > limit) {
            report.error(code::past_limit, place,
                         concat(cause, " expand this file past the limit of ", limit, " words"));
        }
        return expansion <= limit;
    }

    /// Reports the syntax problems within a definition that is used from another file.
    void report_notes_in(const Node& node) const {
        for (const Note& note : node.document->notes) {
            if (note.place.offset >= node.place().offset && note.place.offset < node.end_offset) {
                report.add(note);
            }
        }
    }
};

/// What a statement, or a block's header, counts for against `Limits::expansion`.
inline std::size_t weight_of(const Node& statement) {
    const Place last = statement[statement.size() - 1].place;
    return statement.size() + (last.offset + last.length - statement.place().offset) / 32;
}

} // namespace mote::detail::script
