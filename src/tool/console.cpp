#include "tool/console.hpp"

#include "tool/options.hpp"
#include "tool/platform.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <iostream>

namespace mote::tool {

void say(std::string_view line) {
    std::cout << line << '\n';
}

void say_json(const Json& value) {
    say(value.dump(2, ' ', true, Json::error_handler_t::replace));
}

void flush_output() {
    if (!std::cout.flush()) {
        throw Stop("cannot write to standard output");
    }
}

void complain(std::string_view severity, std::string_view message) {
    std::cerr << "mote: " << severity << ": " << detail::printable(message) << '\n';
}

void complain(const Diagnostic& diagnostic) {
    std::cerr << to_string(diagnostic) + '\n';
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Progress::Progress(std::string label, std::uint64_t total)
    : label_(std::move(label)), total_(total), is_enabled_(errors_go_to_terminal()) {}

Progress::~Progress() {
    hide();
}

void Progress::advance() {
    ++done_;
    if (!is_enabled_ || Clock::now() < next_drawing_) {
        return;
    }
    constexpr std::size_t width = 30;
    const double share = std::min(1.0, static_cast<double>(done_) / static_cast<double>(total_));
    const double seconds_left =
        std::chrono::duration<double>(Clock::now() - start_).count() * (1 - share) / share;
    const std::string bar(static_cast<std::size_t>(share * width), '#');
    std::cerr << fmt::format("\r{} [{:-<{}}] {:3.0f}%  {:.0f} s left\033[K", label_, bar, width,
                             100 * share, seconds_left);
    is_shown_ = true;
    next_drawing_ = Clock::now() + std::chrono::milliseconds(100);
}

void Progress::hide() {
    if (is_shown_) {
        std::cerr << "\r\033[K";
    }
    is_shown_ = false;
}

} // namespace mote::tool
