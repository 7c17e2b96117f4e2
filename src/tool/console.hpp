// What the tool says. Results go to standard output, and all else to standard error.
#pragma once

#include "core/text.hpp"

#include <mote/script/diagnostic.hpp>

#include <nlohmann/json_fwd.hpp>

#include <chrono>

namespace mote::tool {

using Json = nlohmann::ordered_json;

/// A line. Names in it must already be `printable`.
void say(std::string_view line);
/// In ASCII, so that no name can steer a terminal.
void say_json(const Json& value);
/// Stops the tool if any output was lost.
void flush_output();

void complain(std::string_view severity, std::string_view message);
void complain(const Diagnostic& diagnostic);

/// "1 file", "2 files".
std::string counted(std::uint64_t count, std::string_view noun);

/// A bar on standard error, if that is a terminal and the work turns out to be long.
class Progress {
public:
    Progress(std::string label, std::uint64_t total);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void advance();
    /// Makes way for other output; the bar comes back by itself.
    void hide();

private:
    using Clock = std::chrono::steady_clock;

    std::string label_;
    std::uint64_t total_;
    std::uint64_t done_ = 0;
    bool is_enabled_;
    bool is_shown_ = false;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_drawing_ = start_ + std::chrono::milliseconds(250);
};

} // namespace mote::tool
