// Collects the diagnostics of one script.
#pragma once

#include "core/codes.hpp"
#include "script/source.hpp"

#include <set>
#include <tuple>

namespace mote::detail::script {

/// A problem that has not been reported yet.
struct Note {
    Severity severity;
    Code code;
    Place place;
    std::string message;
};

class Report {
public:
    explicit Report(std::size_t most) : most_(most) {}

    /// Each place is reported once, however many systems inherit it; an error outranks a warning.
    void add(Note note);
    void error(Code code, Place place, std::string message) {
        add({Severity::error, code, place, std::move(message)});
    }
    void warn(Code code, Place place, std::string message) {
        add({Severity::warning, code, place, std::move(message)});
    }

    /// Whether a diagnostic there would be kept; ask before working out a costly message.
    [[nodiscard]] bool wants(Place place) const;
    /// The same, for a search through a file's own names, which only the first few are worth.
    [[nodiscard]] bool wants_search(Place place) const {
        return diagnostics_.size() < 100 && wants(place);
    }
    /// Counts those that were not kept too.
    [[nodiscard]] std::size_t errors() const { return errors_; }

    void set_system(std::string name) { system_ = std::move(name); }

    /// Those of `script` first, each file's in the order of their places.
    std::vector<Diagnostic> finish(const std::string& script);

private:
    std::size_t most_;
    std::size_t errors_ = 0;
    std::size_t kept_errors_ = 0;
    std::size_t left_out_ = 0;
    bool left_out_an_error_ = false;
    std::string system_;
    std::set<std::tuple<const Source*, std::uint32_t, Severity>> reported_;
    std::vector<Diagnostic> diagnostics_;
};

} // namespace mote::detail::script
