// A behaviour is an emitter shape or an affector. It declares its parameters once, and the script
// reader, validation and the reference page all work from that declaration.
#pragma once

#include <mote/core/curve.hpp>
#include <mote/core/grid.hpp>
#include <mote/core/mesh.hpp>
#include <mote/core/random.hpp>
#include <mote/core/vector.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace mote {

/// The top row of a picture, from left to right. A script gives the file's name, and the script
/// reader loads the pixels.
struct ImageRow {
    std::string name{};
    std::vector<Rgba> pixels{};

    bool operator==(const ImageRow&) const = default;
};

/// The value of a parameter. A choice among words holds the chosen word as a string.
using Value = std::variant<bool, int, float, Vec2, Vec3, Vec4, Rgba, std::string, ImageRow,
                           Curve<float>, Curve<Vec2>, Curve<Rgba>, Mesh, Grid<float>, Grid<Vec3>>;

/// A parameter's help text, unit and range. The strings must outlive the parameter, as literals do.
struct ParameterInfo {
    std::string_view help{};
    /// The unit "s" marks a time. A script's time beyond 10¹⁰ s is read as `highest`.
    std::string_view unit{};
    /// The range of every number in the value. The defaults keep a simulation finite.
    double lowest = -1e10;
    double highest = 1e10;
    /// Whether the numbers of a vector must be whole.
    bool whole = false;
    /// The range of times at which a curve may have keys.
    Range key_times{-1e10F, 1e10F};
    /// Whether it is the position that `prepare` passes to `Staging::shifted`. If an expression
    /// gives such a position, it is taken as it is, and not shifted.
    bool is_place = false;
};

struct Parameter {
    /// The name of the attribute in a script.
    std::string name;
    ParameterInfo info;
    /// The field's value when it was declared. For a new behaviour, that is the default.
    Value value;
    /// The allowed words, if this is a choice.
    std::vector<std::string_view> words;
    /// Writes to the declared field, which must still exist. The value must pass `check`.
    /// The parameters of a `BehaviourType` have no fields, so there this function is empty.
    std::function<void(const Value&)> assign;
    /// Whether it only sets the next two parameters to one value, as `velocity` sets
    /// `velocity_min` and `velocity_max`.
    bool is_shorthand = false;

    /// Returns why the parameter cannot take this value, or an empty string if it can.
    [[nodiscard]] std::string check(const Value& candidate) const;
};

/// A list of parameters. A behaviour adds its fields to one in `void declare(Parameters&)`.
class Parameters {
public:
    /// Adds a field of any type that `Value` holds.
    template <class T>
    void add(std::string name, T& field, const ParameterInfo& info) {
        add_pair(std::move(name), field, field, info);
    }

    /// Adds three attributes: `name` sets both ends, and `name_min` and `name_max` set one each.
    void add(const std::string& name, Range& field, const ParameterInfo& info) {
        add_pair(name, field.min, field.max, info);
        add(name + "_min", field.min, info);
        add(name + "_max", field.max, info);
    }

    /// Adds one attribute that sets two fields.
    template <class T>
    void add_pair(std::string name, T& first, T& second, const ParameterInfo& info) {
        add_computed<T>(std::move(name), first, info,
                        [&first, &second](const T& value) { first = second = value; });
        list_.back().is_shorthand = &first != &second;
    }

    /// Adds an attribute that is set by calling `assign` with its value.
    template <class T, class Assign>
    void add_computed(std::string name, const T& current, const ParameterInfo& info,
                      const Assign& assign) {
        list_.push_back({std::move(name), info, current, {}, [assign](const Value& value) {
                             assign(*std::get_if<T>(&value));
                         }});
    }

    /// Adds an enumeration whose values count from 0 in the order of `words`.
    template <class Enum>
    void add_choice(std::string name, Enum& field, const std::vector<std::string_view>& words,
                    const ParameterInfo& info) {
        const auto index = static_cast<std::size_t>(field);
        const std::string current(index < words.size() ? words[index] : "");
        add_computed(std::move(name), current, info, [&field, words](const std::string& word) {
            for (std::size_t i = 0; i < words.size(); ++i) {
                field = words[i] == word ? static_cast<Enum>(i) : field;
            }
        });
        list_.back().words = words;
    }

    /// Returns null if there is no parameter of that name.
    [[nodiscard]] const Parameter* find(std::string_view name) const;

    [[nodiscard]] auto begin() const { return list_.begin(); }
    [[nodiscard]] auto end() const { return list_.end(); }

private:
    friend class BehaviourType;

    std::vector<Parameter> list_;
};

/// Returns a value as a script writes it, with a line for each key of a curve. Reading the text
/// gives exactly the same floats.
std::string to_string(const Value& value);

} // namespace mote
