// Runs reference.cpp's program, and reads what it prints.
#pragma once

#include <mote/core/vector.hpp>

#include <cstdio>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

namespace mote::test {

using Rows = std::vector<std::vector<double>>;

inline std::string shell_word(const std::string& word) {
    std::string quoted(1, '\'');
    for (const char byte : word) {
        quoted += byte == '\'' ? std::string("'\\''") : std::string(1, byte);
    }
    return quoted + '\'';
}

inline std::string key(const std::string& name, const auto& value) {
    std::ostringstream text;
    text << name << '=';
    if constexpr (std::is_same_v<decltype(value), const Vec3&>) {
        text << value.x << ' ' << value.y << ' ' << value.z;
    } else {
        text << value;
    }
    return text.str();
}

/// The first word is the program. Empty if it fails, as it does for a system that OGRE rejects.
inline std::optional<Rows> run_ogre(const std::vector<std::string>& words) {
    std::string command;
    for (const std::string& word : words) {
        command += shell_word(word) + ' ';
    }
    std::FILE* output = popen(command.c_str(), "r");
    if (output == nullptr) {
        return std::nullopt;
    }
    Rows rows;
    for (std::string line(1024, '\0'); std::fgets(line.data(), 1024, output) != nullptr;) {
        rows.emplace_back();
        char* end = line.data();
        for (const char* at = nullptr; at != end;) {
            at = end;
            if (const double value = std::strtod(at, &end); end != at) {
                rows.back().push_back(value);
            }
        }
    }
    return pclose(output) == 0 ? std::optional(rows) : std::nullopt;
}

} // namespace mote::test
