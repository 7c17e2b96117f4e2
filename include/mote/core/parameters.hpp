// A behaviour's parameters, declared once. The script reader, validation and the reference page
// all work from that declaration.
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

/// The top row of a picture, left to right. A script gives the name and its reader fetches the
/// rest.
struct ImageRow {
    std::string name{};
    std::vector<Rgba> pixels{};

    bool operator==(const ImageRow&) const = default;
};

/// What a parameter holds. A choice holds its word.
using Value = std::variant<bool, int, float, Vec2, Vec3, Vec4, Rgba, std::string, ImageRow,
                           Curve<float>, Curve<Vec2>, Curve<Rgba>, Mesh, Grid<float>, Grid<Vec3>>;

/// The strings must outlive the parameter; literals do.
struct ParameterInfo {
    std::string_view help{};
    std::string_view unit{};
    /// For every number of the value. The defaults are what keeps a simulation finite.
    double lowest = -1e10;
    double highest = 1e10;
    /// Whether the numbers of a vector must be whole.
    bool whole = false;
    /// Where the keys of a curve may lie.
    Range key_times{-1e10F, 1e10F};
};

struct Parameter {
    /// The word in a script.
    std::string name;
    ParameterInfo info;
    /// As it was when declared: the default, for a default-constructed behaviour.
    Value value;
    /// The allowed words, if this is a choice.
    std::vector<std::string_view> words;
    /// Writes to the declared field, which must still exist. The value must pass `check`.
    /// Empty in a `BehaviourType`.
    std::function<void(const Value&)> assign;
    /// It only sets the two that follow it, both to one value.
    bool is_shorthand = false;

    /// Why the parameter cannot take this value; empty if it can.
    [[nodiscard]] std::string check(const Value& candidate) const;
};

/// What a behaviour's `void declare(Parameters&)` adds its fields to.
class Parameters {
public:
    /// A field of any type that `Value` holds.
    template <class T>
    void add(std::string name, T& field, const ParameterInfo& info) {
        add_pair(std::move(name), field, field, info);
    }

    /// Three words: `name` sets both ends, `name_min` and `name_max` one each.
    void add(const std::string& name, Range& field, const ParameterInfo& info) {
        add_pair(name, field.min, field.max, info);
        add(name + "_min", field.min, info);
        add(name + "_max", field.max, info);
    }

    /// One word that sets two fields.
    template <class T>
    void add_pair(std::string name, T& first, T& second, const ParameterInfo& info) {
        add_computed<T>(std::move(name), first, info,
                        [&first, &second](const T& value) { first = second = value; });
        list_.back().is_shorthand = &first != &second;
    }

    /// A word that is not simply a field.
    template <class T, class Assign>
    void add_computed(std::string name, const T& current, const ParameterInfo& info,
                      const Assign& assign) {
        list_.push_back({std::move(name), info, current, {}, [assign](const Value& value) {
                             assign(*std::get_if<T>(&value));
                         }});
    }

    /// An enumeration whose values count from 0 in the order of `words`.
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

    /// Null if there is none of that name.
    [[nodiscard]] const Parameter* find(std::string_view name) const;

    [[nodiscard]] auto begin() const { return list_.begin(); }
    [[nodiscard]] auto end() const { return list_.end(); }

private:
    friend class BehaviourType;

    std::vector<Parameter> list_;
};

/// A value as a script writes it. Floats read back exactly. A curve has a line for each key.
std::string to_string(const Value& value);

} // namespace mote
