// Reads the values of a material's attributes. A bad one gets a warning, and is passed over.
#pragma once

#include "script/values.hpp"

namespace mote::detail::script {

class MaterialValues {
public:
    MaterialValues(const Attribute& attribute, Report& report)
        : attribute_(attribute), report_(report) {}

    [[nodiscard]] const Word& name() const { return attribute_.name; }
    [[nodiscard]] std::span<const Word> words() const { return attribute_.values; }

    /// Warns unless there are at least so many.
    [[nodiscard]] bool has(std::size_t count) const {
        if (words().size() < count) {
            report_.warn(code::missing_value, name().place,
                         concat(quote(name().text), " needs ", count,
                                count == 1 ? " value" : " values", ", and is skipped"));
        }
        return words().size() >= count;
    }

    /// Sets `target` from the value at `index`, if that is there and good.
    template <class T>
    bool take(std::size_t index, T& target, const ParameterInfo& info = {}) const {
        return index < words().size() && take_from({name(), {words()[index]}}, target, info);
    }

    /// The same from all of them, for a vector, a colour or a key.
    template <class T>
    bool take_all(T& target, const ParameterInfo& info = {}) const {
        return take_from(attribute_, target, info);
    }

    [[nodiscard]] std::optional<std::size_t> pick(std::size_t index,
                                                  std::span<const std::string_view> choices) const {
        const Word& word = words()[index];
        const auto found = match_name(word, choices, report_);
        if (!found) {
            report_.warn(code::bad_value, word.place,
                         concat(quote(name().text), " cannot be ", quote(word.text),
                                suggest_or_list(word.text, choices)));
        }
        return found;
    }

    template <class Enum>
    bool pick_into(Enum& target, std::size_t index,
                   std::span<const std::string_view> choices) const {
        const std::optional<std::size_t> found = pick(index, choices);
        target = found ? static_cast<Enum>(*found) : target;
        return found.has_value();
    }

    void warn_of_not_drawing() const {
        report_.warn(code::not_drawn, name().place,
                     concat("Mote draws the material without its ", quote(name().text)));
    }

private:
    template <class T>
    bool take_from(const Attribute& attribute, T& target, const ParameterInfo& info) const {
        const Parameter parameter{attribute.name.str(), info, target, {}, {}};
        const std::optional<Value> value =
            read_value(attribute, parameter, report_, Severity::warning);
        if (value) {
            target = *std::get_if<T>(&*value);
        }
        return value.has_value();
    }

    const Attribute& attribute_;
    Report& report_;
};

} // namespace mote::detail::script
