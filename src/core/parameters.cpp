#include <mote/core/parameters.hpp>

#include "core/text.hpp"

#include <algorithm>
#include <array>

namespace mote {

namespace {

using detail::concat;

template <class T>
concept Numeric = detail::Compound<T> || std::is_same_v<T, float> || std::is_same_v<T, int>;

/// Calls `visit(number)` for each number that a parameter's range applies to.
template <class T>
void for_numbers(const T& held, const auto& visit) {
    const auto in_each = [&](const auto& list) {
        for (const auto& item : list) {
            for_numbers(item, visit);
        }
    };
    if constexpr (Numeric<T>) {
        detail::for_components<T>([&](auto i) { visit(detail::component<i>(held)); });
    } else if constexpr (requires { held.time; }) {
        for_numbers(held.value, visit);
    } else if constexpr (requires { held.keys(); }) {
        in_each(held.keys());
    } else if constexpr (std::is_same_v<T, ImageRow>) {
        in_each(held.pixels);
    } else if constexpr (std::is_same_v<T, Mesh>) {
        in_each(held.corners());
        in_each(held.uvs());
    } else if constexpr (requires { held.counts(); }) {
        in_each(held.values());
        in_each(std::array{held.min(), held.max()});
    }
}

/// What is wrong with a value apart from its numbers; it reads on from the parameter's name.
template <class T>
std::string malformation(const T& held, const ParameterInfo& info) {
    if constexpr (requires { held.keys(); }) {
        for (const auto& key : held.keys()) {
            if (!(key.time >= info.key_times.min && key.time <= info.key_times.max)) {
                return concat(" must lie from ", info.key_times.min, " to ", info.key_times.max,
                              ", not at ", key.time);
            }
        }
    } else if constexpr (std::is_same_v<T, Mesh>) {
        if (held.corners().size() % 3 != 0 ||
            (!held.uvs().empty() && held.uvs().size() != held.corners().size())) {
            return concat(" has ", held.corners().size(), " corners and ", held.uvs().size(),
                          " uvs; a triangle takes three corners, and three uvs or none");
        }
    } else if constexpr (requires { held.counts(); }) {
        const auto [x, y, z] = held.counts();
        if (std::min({x, y, z}) < 0 ||
            double{1} * x * y * z != static_cast<double>(held.values().size())) {
            return concat(" has ", held.values().size(), " values for ", x, " × ", y, " × ", z,
                          " points");
        }
        if (minimum(held.min(), held.max()) != held.min()) {
            return " has a box whose least corner is beyond its greatest";
        }
    }
    return {};
}

template <class T>
std::string text_of(const T& held) {
    std::string text;
    if constexpr (std::is_same_v<T, bool>) {
        text = held ? "true" : "false";
    } else if constexpr (std::is_same_v<T, std::string>) {
        text = held;
    } else if constexpr (Numeric<T>) {
        for_numbers(held, [&](double number) { text += concat(text.empty() ? "" : " ", number); });
    } else if constexpr (requires { held.keys(); }) {
        for (const auto& key : held.keys()) {
            text += concat(text.empty() ? "" : "\n", key.time, " ", text_of(key.value));
        }
    } else {
        text = held.name;
    }
    return text;
}

std::string_view kind_of(const Value& value) {
    constexpr std::array<std::string_view, std::variant_size_v<Value>> kinds{
        "a bool",        "an int",        "a float",  "a Vec2",        "a Vec3",
        "a Vec4",        "an Rgba",       "a string", "an ImageRow",   "a Curve<float>",
        "a Curve<Vec2>", "a Curve<Rgba>", "a Mesh",   "a Grid<float>", "a Grid<Vec3>"};
    return kinds[value.index()];
}

std::string check_number(const Parameter& parameter, double number) {
    const ParameterInfo& info = parameter.info;
    const std::string name = detail::quote(parameter.name);
    if (!std::isfinite(number)) {
        return concat(name, " must be a finite number");
    }
    // A limit such as 0.01 counts as reached by the float that is nearest to it.
    if (number < info.lowest && number != static_cast<float>(info.lowest)) {
        return concat(name, " must be at least ", info.lowest, ", not ", number);
    }
    if (number > info.highest && number != static_cast<float>(info.highest)) {
        return concat(name, " must be at most ", info.highest, ", not ", number);
    }
    if (info.whole && number != std::floor(number)) {
        return concat(name, " takes whole numbers, not ", number);
    }
    return {};
}

} // namespace

std::string Parameter::check(const Value& candidate) const {
    if (candidate.index() != value.index()) {
        return concat(detail::quote(name), " takes ", kind_of(value), ", not ", kind_of(candidate));
    }
    const auto* word = std::get_if<std::string>(&candidate);
    if (word != nullptr && !words.empty() && std::ranges::find(words, *word) == words.end()) {
        return concat(detail::quote(name), " cannot be ", detail::quote(*word),
                      detail::suggest_or_list(*word, words));
    }
    return std::visit(
        [&](const auto& held) {
            std::string problem;
            for_numbers(held, [&](double number) {
                const bool fine = number >= info.lowest && number <= info.highest && !info.whole;
                if (!fine && problem.empty()) {
                    problem = check_number(*this, number);
                }
            });
            const std::string rest = malformation(held, info);
            return !problem.empty() || rest.empty() ? problem : detail::quote(name) + rest;
        },
        candidate);
}

const Parameter* Parameters::find(std::string_view name) const {
    const auto found = std::ranges::find(list_, name, &Parameter::name);
    return found == list_.end() ? nullptr : &*found;
}

std::string to_string(const Value& value) {
    return std::visit([](const auto& held) { return text_of(held); }, value);
}

} // namespace mote
