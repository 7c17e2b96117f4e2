// A control for every attribute of an effect, made from its declaration.
#pragma once

#include "tool/view/workbench.hpp"

#include <array>

namespace mote::tool {

class Controls {
public:
    /// Into the current ImGui window.
    void show(Workbench& bench);

private:
    void show_section(Workbench& bench, const std::string& system, const detail::Section& section);
    void show_stages(Workbench& bench, const std::string& system, const detail::Section& section);
    void commit(Workbench& bench, const std::string& system, const detail::Section& section,
                const Parameter& parameter, Value value);

    std::array<char, 64> filter_{};
    bool is_in_gesture_ = false;
    bool has_edited_ = false;
};

} // namespace mote::tool
