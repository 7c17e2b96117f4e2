#include "script/report.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace mote::detail::script {

void Report::add(Note note) {
    auto& [severity, code, place, message] = note;
    const bool is_error = severity == Severity::error;
    errors_ += is_error ? 1 : 0;
    if (reported_.contains({place.source, place.offset, severity}) ||
        reported_.contains({place.source, place.offset, Severity::error})) {
        return;
    }
    // Errors have an allowance of their own, so that a flood of warnings cannot hide them.
    if ((is_error ? kept_errors_ : diagnostics_.size()) >= most_) {
        ++left_out_;
        left_out_an_error_ = left_out_an_error_ || is_error;
        return;
    }
    kept_errors_ += is_error ? 1 : 0;
    reported_.emplace(place.source, place.offset, severity);
    Diagnostic diagnostic = place.source->locate(place.offset, place.length);
    diagnostic.severity = severity;
    diagnostic.message = std::move(message);
    diagnostic.system = system_;
    diagnostic.code = code;
    diagnostics_.push_back(std::move(diagnostic));
}

bool Report::wants(Place place) const {
    return diagnostics_.size() < most_ &&
           !reported_.contains({place.source, place.offset, Severity::warning}) &&
           !reported_.contains({place.source, place.offset, Severity::error});
}

std::vector<Diagnostic> Report::finish(const std::string& script) {
    std::ranges::sort(diagnostics_, {}, [&](const Diagnostic& one) {
        return std::tuple(one.file != script, std::string_view(one.file), one.line, one.column,
                          one.severity);
    });
    if (left_out_ != 0) {
        diagnostics_.push_back(
            {.severity = left_out_an_error_ ? Severity::error : Severity::warning,
             .file = script,
             .message = concat(left_out_, " more problems are not shown: the limit is ", most_),
             .code = std::string(code::too_many_problems)});
    }
    return std::move(diagnostics_);
}

} // namespace mote::detail::script
