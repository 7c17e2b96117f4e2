#include <mote/core/parameters.hpp>

#include "core/text.hpp"

#include <algorithm>
#include <array>

namespace mote {

namespace {

using detail::concat;

/// The numbers in a value; none for a word, a truth or a picture.
std::vector<double> numbers_in(const Value& value) {
    std::vector<double> numbers;
    std::visit(
        [&]<class T>(const T& held) {
            if constexpr (detail::Compound<T> || std::is_same_v<T, float> ||
                          std::is_same_v<T, int>) {
                detail::for_components<T>(
                    [&](auto i) { numbers.push_back(detail::component<i>(held)); });
            }
        },
        value);
    return numbers;
}

std::string_view kind_of(const Value& value) {
    constexpr std::array<std::string_view, std::variant_size_v<Value>> kinds{
        "a bool", "an int",  "a float",  "a Vec2",     "a Vec3",
        "a Vec4", "an Rgba", "a string", "an ImageRow"};
    return kinds[value.index()];
}

std::string check_number(const Parameter& parameter, double number) {
    const ParameterInfo& info = parameter.info;
    const std::string name = detail::quote(parameter.name);
    if (!std::isfinite(number)) {
        return concat(name, " must be a finite number");
    }
    if (number < info.lowest) {
        return concat(name, " must be at least ", info.lowest, ", not ", number);
    }
    if (number > info.highest) {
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
    std::vector<double> numbers = numbers_in(candidate);
    if (const auto* row = std::get_if<ImageRow>(&candidate)) {
        for (const Rgba& pixel : row->pixels) {
            numbers.insert(numbers.end(), {pixel.r, pixel.g, pixel.b, pixel.a});
        }
    }
    for (const double number : numbers) {
        const bool fine = number >= info.lowest && number <= info.highest && !info.whole;
        if (std::string problem = fine ? "" : check_number(*this, number); !problem.empty()) {
            return problem;
        }
    }
    return {};
}

Parameters Parameters::detached() const {
    Parameters copy = *this;
    for (Parameter& parameter : copy.list_) {
        parameter.assign = nullptr;
    }
    return copy;
}

const Parameter* Parameters::find(std::string_view name) const {
    const auto found = std::ranges::find(list_, name, &Parameter::name);
    return found == list_.end() ? nullptr : &*found;
}

std::string to_string(const Value& value) {
    if (const auto* truth = std::get_if<bool>(&value)) {
        return *truth ? "true" : "false";
    }
    if (const auto* word = std::get_if<std::string>(&value)) {
        return *word;
    }
    if (const auto* row = std::get_if<ImageRow>(&value)) {
        return row->name;
    }
    std::string text;
    for (const double number : numbers_in(value)) {
        text += concat(text.empty() ? "" : " ", number);
    }
    return text;
}

} // namespace mote
