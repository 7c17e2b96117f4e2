// The script words, from their declarations: for a terminal, as JSON, or as the reference page.
#include "language/functions.hpp"
#include "script/reference.hpp"
#include "tool/console.hpp"
#include "tool/options.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace mote::tool {

namespace {

using namespace detail::script;

Json json_of(const Topic& topic) {
    Json parameters = Json::array();
    for (const Parameter& parameter : topic.parameters) {
        parameters.push_back({{"name", parameter.name},
                              {"type", type_of(parameter)},
                              {"default", to_string(parameter.value)},
                              {"range", range_of(parameter)},
                              {"unit", parameter.info.unit},
                              {"help", parameter.info.help}});
    }
    return {{"kind", topic.kind},
            {"name", topic.name},
            {"help", topic.help},
            {"parameters", parameters}};
}

void say_in_full(const Topic& topic) {
    say(fmt::format("{}{}: {}", topic.kind == "block" ? "" : fmt::format("{} ", topic.kind),
                    topic.name, topic.help));
    for (const Parameter& parameter : topic.parameters) {
        say(fmt::format("\n  {:<40} {}\n      {}",
                        parameter.name + " " + to_string(parameter.value), takes(parameter),
                        parameter.info.help));
    }
}

void say_markdown(std::span<const Topic> topics) {
    say("# Script reference\n\n<!-- Made by `mote describe --markdown`; edit the declarations "
        "instead. -->\n\n"
        "This page lists every attribute. [Scripts](scripts.md) explains the grammar and the "
        "materials.\n\n"
        "- An **instance** is one playing copy of an effect.\n"
        "- A colour is red, green and blue, and optionally alpha.\n"
        "- In an emitter or an affector, any number, vector, colour or switch can be [an "
        "expression](code.md) instead.\n"
        "- Some attributes also have `_min` and `_max` forms. A random value is then chosen "
        "between those two. The plain form sets both.\n"
        "- An attribute that takes a **key** defines a curve, and is written once for each point "
        "of it. Give the key's time first, and then its value. Over a particle's lifetime, the "
        "time runs from 0 at birth to 1 at death.");
    for (const Topic& topic : topics) {
        say(fmt::format("\n## {}{}\n\n{}",
                        topic.kind == "block" ? "" : fmt::format("{} ", topic.kind), topic.name,
                        topic.help));
        if (topic.parameters.begin() != topic.parameters.end()) {
            say("\n| Attribute | Default | Takes | Meaning |\n|---|---|---|---|");
        }
        for (const Parameter& parameter : topic.parameters) {
            const std::string value = to_string(parameter.value);
            say(fmt::format("| `{}` | {} | {} | {} |", parameter.name,
                            value.empty() ? "none" : fmt::format("`{}`", value), takes(parameter),
                            parameter.info.help));
        }
    }
}

constexpr std::string_view generic_type_help =
    "`T` is `float`, `vec2`, `vec3` or `vec4`. A function that takes it works on each component, "
    "and a `float` stands for all of them.";

std::string help_of(const detail::language::Function& function) {
    return fmt::format(
        "{}{}", function.help,
        function.alias.empty() ? "" : fmt::format(" It is also called `{}`.", function.alias));
}

Json functions_as_json() {
    Json all = Json::array();
    for (const auto& function : detail::language::functions()) {
        all.push_back({{"name", function.name()},
                       {"alias", function.alias},
                       {"declaration", function.declaration},
                       {"help", function.help}});
    }
    return all;
}

void say_functions(const Options& options) {
    if (options.json) {
        say_json({{"functions", functions_as_json()}});
        return;
    }
    say(options.markdown
            ? fmt::format("\n## Functions\n\nThese are the functions that [code](code.md) can "
                          "call. {}\n\n| Function | Meaning |\n|---|---|",
                          generic_type_help)
            : std::string(generic_type_help));
    for (const auto& function : detail::language::functions()) {
        say(options.markdown
                ? fmt::format("| `{}` | {} |", function.declaration, help_of(function))
                : fmt::format("\n  {}\n      {}", function.declaration, help_of(function)));
    }
}

} // namespace

int describe(const Options& options) {
    if (detail::lower_case(options.type) == "functions") {
        say_functions(options);
        return exit_worked;
    }
    const std::vector<Topic> all = all_topics();
    std::vector<Topic> topics;
    std::vector<std::string_view> names{"functions"};
    for (const Topic& topic : all) {
        names.push_back(topic.name);
        if (options.type.empty() ||
            detail::lower_case(options.type) == detail::lower_case(topic.name)) {
            topics.push_back(topic);
        }
    }
    if (topics.empty()) {
        throw Stop(detail::concat("unknown type ", detail::quote(options.type),
                                  detail::suggest_or_list(options.type, names)),
                   exit_wrong_call);
    }

    if (options.markdown) {
        say_markdown(topics);
        if (options.type.empty()) {
            say_functions(options);
        }
    } else if (options.json) {
        Json types = Json::array();
        std::ranges::transform(topics, std::back_inserter(types), json_of);
        say_json({{"types", types}});
    } else if (options.type.empty()) {
        for (const Topic& topic : topics) {
            say(fmt::format("{:<9}{:<21}{}", topic.kind, topic.name, topic.help));
        }
        say("\n'mote describe TYPE' lists a type's attributes, with their defaults, and 'mote "
            "describe functions' lists those of code.");
    } else {
        say_in_full(topics.front());
        if (topics.front().kind == "emitter") {
            say("");
            say_in_full(all[1]);
        }
    }
    return exit_worked;
}

} // namespace mote::tool
