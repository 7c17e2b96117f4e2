#include "script/values.hpp"

#include "runtime/description/for_ever.hpp"
#include "runtime/description/types.hpp"
#include "script/numbers.hpp"

#include <algorithm>

namespace mote::detail::script {

namespace {

/// A value, and what to warn of if anything.
struct Reading {
    Value value;
    std::string warning;
};

std::string surplus_warning(std::string_view surplus) {
    const bool is_word = (surplus.front() >= 'a' && surplus.front() <= 'z');
    const std::string_view hint = surplus.starts_with('#') ? " (comments start with '//')"
                                  : is_word ? " (each attribute needs a line of its own)"
                                            : "";
    return concat("has too many values: those from ", quote(surplus), " on are ignored", hint);
}

/// Authors write a huge time to mean for ever. It is read as the longest that the attribute takes.
double bounded_time(double number, const ParameterInfo& info) {
    if (info.unit != "s" || std::abs(number) <= for_ever) {
        return number;
    }
    return number > 0 ? info.highest : info.lowest <= -for_ever ? info.lowest : number;
}

float to_single(double number) {
    return static_cast<float>(std::clamp(number, -1e38, 1e38));
}

template <class T>
T from_numbers(std::span<const double> numbers) {
    if constexpr (std::is_same_v<T, int>) {
        return static_cast<int>(std::clamp(numbers[0], -2147483647.0, 2147483647.0));
    } else {
        return assemble<T>(
            [&](auto i) { return i < numbers.size() ? to_single(numbers[i]) : 1.0F; });
    }
}

template <class T>
T as_ogre_reads(std::span<const std::string_view> words, std::size_t fewest,
                const ParameterInfo& info) {
    std::array<double, component_count<T>> room{};
    std::span<double> numbers = std::span(room).first(fewest);
    if (fewest == 1 || (words.size() >= fewest && words.size() <= component_count<T>)) {
        numbers = std::span(room).first(std::min(words.size(), room.size()));
        std::ranges::transform(
            words.first(numbers.size()), numbers.begin(), [&](std::string_view word) {
                return bounded_time(std::is_same_v<T, int> ? ogre_whole(word) : ogre_real(word),
                                    info);
            });
    }
    return from_numbers<T>(numbers);
}

/// From `fewest` to `most` of them, those from `first_bounded` on within the parameter's range.
Result<Numbers> read_bounded(std::span<const std::string_view> words, std::size_t fewest,
                             std::size_t most, std::size_t first_bounded,
                             const ParameterInfo& info) {
    Result<Numbers> numbers = read_numbers(words, fewest, most);
    for (std::size_t index = first_bounded; index < numbers->values.size(); ++index) {
        double& number = numbers->values[index];
        number = bounded_time(number, info);
        if (number > info.highest || number < info.lowest) {
            const bool is_high = number > info.highest;
            return Failure{concat("is ", number, ", past the limit: it must be at ",
                                  is_high ? "most " : "least ",
                                  is_high ? info.highest : info.lowest)};
        }
    }
    return numbers;
}

std::vector<std::string_view> words_of(const Attribute& attribute) {
    std::vector<std::string_view> words;
    words.reserve(attribute.values.size());
    for (const Word& value : attribute.values) {
        if (!value.text.empty() && std::ranges::none_of(value.text, is_blank)) {
            words.push_back(value.text);
            continue;
        }
        for (const Word& word : split(value)) {
            words.push_back(word.text);
        }
    }
    return words;
}

/// One key: its time, and then its value.
template <class T>
Result<Reading> read_key(const Attribute& attribute, const ParameterInfo& info,
                         const Curve<T>& /*kind*/) {
    Result<Numbers> numbers = read_bounded(words_of(attribute), std::is_same_v<T, Rgba> ? 4 : 2,
                                           1 + component_count<T>, 1, info);
    if (!numbers || !numbers->surplus.empty()) {
        return Failure{numbers ? "has too many values; each key needs a line of its own"
                               : numbers.reason()};
    }
    std::vector<double>& values = numbers->values;
    if (info.key_times == keys_in_seconds) {
        values.front() = std::min<double>(values.front(), for_ever);
    }
    if (std::is_same_v<T, Vec2> && values.size() == 2) {
        values.push_back(values.back());
    }
    return Reading{
        Curve<T>{{to_single(values.front()), from_numbers<T>(std::span(values).subspan(1))}}, {}};
}

template <class T>
Result<Reading> read_numeric(const Attribute& attribute, const ParameterInfo& info) {
    const std::vector<std::string_view> words = words_of(attribute);
    const std::size_t fewest = std::is_same_v<T, Rgba> ? 3 : component_count<T>;
    const Result<Numbers> numbers = read_bounded(words, fewest, component_count<T>, 0, info);
    if (!numbers) {
        return Failure{numbers.reason()};
    }

    const T meant = from_numbers<T>(numbers->values);
    std::string warning = numbers->surplus.empty() ? "" : surplus_warning(numbers->surplus);
    if (const T ogre = as_ogre_reads<T>(words, fewest, info); ogre != meant) {
        warning += concat(warning.empty() ? "" : "; it ", "is read as ", to_string(meant),
                          ", where OGRE would take ", to_string(ogre));
    } else if (std::is_same_v<T, int> && warning.empty() &&
               numbers->values[0] != std::floor(numbers->values[0])) {
        warning = concat("takes a whole number, so it is read as ", to_string(meant));
    }
    return Reading{meant, warning};
}

Result<Reading> read_truth(const Word& word) {
    constexpr std::array<std::string_view, 10> words{"true",  "yes", "on",  "1", "1.0",
                                                     "false", "no",  "off", "0", "0.0"};
    const auto found = std::ranges::find(words, lower_case(word.text));
    if (found == words.end()) {
        return Failure{concat("must be true or false, not ", quote(word.text))};
    }
    return Reading{found - words.begin() < 5, {}};
}

Result<Reading> read_word(const Attribute& attribute, const Parameter& parameter, Report& report) {
    const Word& first = attribute.values.front();
    Result<Reading> reading = Reading{first.str(), {}};
    if (std::holds_alternative<bool>(parameter.value)) {
        reading = read_truth(first);
    } else if (!std::holds_alternative<std::string>(parameter.value)) {
        // A file's name; `fetch_asset` brings the rest.
        std::visit(
            [&]<class T>(const T& /*kind*/) {
                if constexpr (requires(T asset) { asset.name; }) {
                    T asset;
                    asset.name = first.str();
                    reading->value = std::move(asset);
                }
            },
            parameter.value);
    } else if (const auto index = match_name(first, parameter.words, report)) {
        reading->value = std::string(parameter.words[*index]);
    }
    if (reading && attribute.values.size() > 1) {
        reading->warning =
            surplus_warning(attribute.values[1].text.empty() ? "\"\"" : attribute.values[1].text);
    }
    return reading;
}

} // namespace

std::optional<Value> read_value(const Attribute& attribute, const Parameter& parameter,
                                Report& report, Severity severity) {
    if (attribute.values.empty()) {
        // Editors write `name` and `emit_emitter` with nothing after them.
        if (!std::holds_alternative<std::string>(parameter.value) ||
            (parameter.name != "name" && parameter.name != "emit_emitter")) {
            report.warn(code::missing_value, attribute.name.place,
                        concat(quote(parameter.name), " has no value, and is skipped"));
        }
        return std::nullopt;
    }
    Place place = attribute.values.front().place;
    if (const Place last = attribute.values.back().place; last.offset > place.offset) {
        place.length = last.offset + last.length - place.offset;
    }

    Result<Reading> reading = std::visit(
        [&]<class T>(const T& kind) {
            if constexpr (Compound<T> || std::is_same_v<T, float> || std::is_same_v<T, int>) {
                return read_numeric<T>(attribute, parameter.info);
            } else if constexpr (requires { kind.keys(); }) {
                return read_key(attribute, parameter.info, kind);
            } else {
                return read_word(attribute, parameter, report);
            }
        },
        parameter.value);
    if (std::string problem = reading ? parameter.check(reading->value)
                                      : concat(quote(parameter.name), " ", reading.reason());
        !problem.empty()) {
        if (attribute.values.front().text.starts_with('=')) {
            problem =
                concat(quote(parameter.name), " takes no '=': only the attributes of emitters and "
                                              "affectors can have an expression");
        }
        report.add({severity, code::bad_value, place, std::move(problem)});
        return std::nullopt;
    }
    if (!reading->warning.empty()) {
        report.warn(code::misread_value, place,
                    concat(quote(parameter.name), " ", reading->warning));
    }
    return std::move(reading->value);
}

std::size_t count_numbers(const Attribute& attribute) {
    const std::vector<std::string_view> words = words_of(attribute);
    // One comma in a lone word is a decimal one.
    const bool is_list =
        words.size() > 1 || (!words.empty() && std::ranges::count(words.front(), ',') > 1);
    std::size_t count = 1;
    for (std::size_t size = 2; is_list && size <= 4; ++size) {
        count = read_numbers(words, size, size) ? size : count;
    }
    return count;
}

std::optional<std::size_t> match_name(const Word& word, std::span<const std::string_view> names,
                                      Report& report) {
    auto found = std::ranges::find(names, word.text);
    if (found == names.end()) {
        const std::string standard = standard_spelling(word.text);
        found = std::ranges::find_if(names, [&](std::string_view name) {
            return name.size() == standard.size() && lower_case(name) == standard;
        });
        if (found == names.end()) {
            return std::nullopt;
        }
        report.warn(code::spelling, word.place,
                    concat(quote(word.text), " is read as ", quote(*found),
                           "; OGRE knows only that spelling"));
    }
    return static_cast<std::size_t>(found - names.begin());
}

const Parameter* match_parameter(const Word& word, const Parameters& parameters, Report& report) {
    if (const Parameter* exact = parameters.find(word.text)) {
        return exact;
    }
    if (parameters.begin() == parameters.end()) {
        return nullptr;
    }
    const auto index = match_name(word, names_of(parameters), report);
    return index ? &*(parameters.begin() + static_cast<std::ptrdiff_t>(*index)) : nullptr;
}

} // namespace mote::detail::script
