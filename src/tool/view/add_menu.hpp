// The menu that adds a block to a system.
#pragma once

#include "tool/view/commands.hpp"

namespace mote::tool {

class AddMenu {
public:
    explicit AddMenu(Commands& commands) : commands_(commands) {}

    /// Fills the current popup.
    void show(const std::string& system);

private:
    void show_types(const std::string& system, const std::string& kind,
                    std::span<const BehaviourType> types);
    void show_arguments(const std::string& system, const std::string& kind,
                        const BehaviourType& type);
    void show_members(const std::string& system);
    void show_named(const std::string& system, const std::string& kind);
    /// The other system that is clicked.
    [[nodiscard]] std::optional<std::string> pick_system(const std::string& other_than) const;

    Commands& commands_;
    std::string name_;
    int numbers_ = 1;
    std::vector<std::string> files_;
};

} // namespace mote::tool
