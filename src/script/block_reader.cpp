#include "script/block_reader.hpp"

#include "runtime/description/binding.hpp"
#include "script/assets.hpp"

namespace mote::detail::script {

namespace {

/// Calls `visit(curve)` if the value is one.
void if_curve(const Value& value, const auto& visit) {
    std::visit(
        [&](const auto& held) {
            if constexpr (requires { held.keys(); }) {
                visit(held);
            }
        },
        value);
}

} // namespace

Emitter scripted_emitter(std::string_view type) {
    // Scripts with shorter lives count on OGRE drawing every particle once.
    constexpr float shortest_life = 0.017F;
    Emitter emitter{.shape = {std::string(type), {}}, .shortest_life = shortest_life};
    emitter.direction = type == "Point" ? Vec3{1, 0, 0} : emitter.direction;
    return emitter;
}

void size_default(NamedAttribute& attribute, std::size_t numbers) {
    attribute.initial = Floats::from(std::array<float, 4>{}.data(), numbers);
}

void size_default(NamedParameter& parameter, std::size_t numbers) {
    parameter.initial_vector =
        Floats::from(std::array<float, 4>{}.data(), numbers > 1 ? numbers : 0);
}

void Places::note(const std::string& attribute, Place place) {
    forget(attribute);
    attributes.reserve(8); // enough for most blocks
    attributes.emplace_back(attribute, place);
}

bool Places::forget(std::string_view attribute) {
    return std::erase_if(attributes, [&](const auto& one) { return one.first == attribute; }) != 0;
}

bool Places::has(std::string_view attribute) const {
    return std::ranges::any_of(attributes, [&](const auto& one) { return one.first == attribute; });
}

Place Places::of(std::string_view attribute) const {
    const std::pair<std::string, Place>* first = nullptr;
    for (const auto& one : attributes) {
        if (one.first.starts_with(attribute) && (first == nullptr || one.first < first->first)) {
            first = &one;
        }
    }
    return attribute.empty() || first == nullptr ? block : first->second;
}

void BlockReader::read(const Attribute& attribute, const Parameter& parameter) {
    std::optional<Value> value = read_value(attribute, parameter, context_.report);
    if (!value || !fetch_asset(context_, *value, attribute.values.front().place)) {
        return;
    }
    places.note(parameter.name, attribute.values.front().place);
    bool is_key = false;
    if_curve(*value, [&](const auto& curve) {
        const auto [named, is_first] = curves_.try_emplace(parameter.name);
        Keys& keys = named->second;
        if (is_first) {
            keys.parameter = parameter;
        }
        const float time = curve.keys().front().time;
        if (const auto earlier = keys.by_time.find(time); earlier != keys.by_time.end()) {
            advise_on_repeat(*earlier->second.statement, *attribute.statement, time);
        }
        keys.by_time.insert_or_assign(time, WrittenKey{std::move(*value), attribute.statement});
        is_key = true;
    });
    if (!is_key) {
        parameter.assign(*value);
    }
}

void BlockReader::read(const Attribute& attribute, const Parameter& parameter,
                       const Parameters& declared, const Scope& scope,
                       std::vector<Binding>& bindings) {
    const bool is_code = !attribute.values.empty() && attribute.values.front().is_code;
    const bool is_block = is_code && attribute.values.front().text.starts_with('{');
    if (is_code && !is_block && numbers_in(parameter.value).empty()) {
        read_past_equals(attribute, parameter);
        return;
    }
    std::optional<CodeText> code =
        is_code ? CodeText::read(attribute, scope, context_) : std::nullopt;
    if (!is_code) {
        read(attribute, parameter);
    } else if (code && is_block) {
        read_statements(attribute, parameter, std::move(*code));
        return;
    }
    if (attribute.values.empty() || (bindings.empty() && !code)) {
        return;
    }
    // The last word wins, whether it is a value or an expression.
    for (const Parameter& word : attributes_set_by(*declared.find(parameter.name))) {
        std::erase_if(bindings, [&](const Binding& earlier) { return earlier.name == word.name; });
        if (code) {
            bindings.push_back({word.name, code->text()});
            places.note(word.name, attribute.values.front().place);
            places.code.insert_or_assign(word.name, *code);
        }
    }
}

void BlockReader::read_statements(const Attribute& attribute, const Parameter& parameter,
                                  CodeText code) {
    const Node& statement = *attribute.statement;
    if (!std::holds_alternative<std::string>(parameter.value)) {
        context_.report.error(code::bad_value, attribute.name.place,
                              concat(quote(parameter.name), " takes no code"));
        return;
    }
    // To replace a base's code is no mistake.
    if (const Node* earlier = std::exchange(code_blocks_[parameter.name], &statement);
        earlier != nullptr && earlier->document == statement.document &&
        earlier->block_offset == statement.block_offset && earlier != &statement) {
        context_.report.warn(code::ignored, attribute.name.place,
                             concat("this replaces the ", quote(parameter.name), " on line ",
                                    statement.document->source.line_of(earlier->place().offset),
                                    "; put all the statements in one block"));
    }
    parameter.assign(code.text());
    places.note(parameter.name, attribute.name.place);
    places.code.insert_or_assign(parameter.name, std::move(code));
}

/// For an attribute that takes no expression: what follows the `=` is read as its value.
void BlockReader::read_past_equals(Attribute attribute, const Parameter& parameter) {
    const Word whole = attribute.values.front();
    const std::size_t errors = context_.report.errors();
    attribute.values.clear();
    Lexer lexer(whole.text.substr(1));
    for (Token token = lexer.next(); token.kind != Token::Kind::end; token = lexer.next()) {
        attribute.values.push_back(
            {whole.text.substr(1 + token.offset, token.length),
             {whole.place.source, whole.place.offset + 1 + token.offset, token.length},
             token.kind == Token::Kind::quoted});
    }
    read(attribute, parameter);
    context_.report.add(
        {context_.report.errors() == errors ? Severity::warning : Severity::error,
         code::misread_value,
         {whole.place.source, whole.place.offset, 1},
         concat(quote(parameter.name),
                " is not a number or a vector, so it takes no expression; leave out the '='")});
}

void BlockReader::advise_on_repeat(const Node& earlier, const Node& later, float time) {
    // To replace a base's key is no mistake.
    if (context_.options.advise && earlier.document == later.document &&
        earlier.block_offset == later.block_offset && &earlier < &later) {
        context_.report.warn(code::duplicate_key, later.place(),
                             concat("this replaces the ", quote(earlier[0].text), " at ", time,
                                    " on line ",
                                    earlier.document->source.line_of(earlier.place().offset),
                                    "; for a sudden step, put the two a little apart"));
    }
}

void BlockReader::finish() {
    for (const auto& named : curves_) {
        const Keys& gathered = named.second;
        if_curve(gathered.parameter.value, [&]<class T>(const Curve<T>& /*kind*/) {
            std::vector<Key<T>> keys;
            keys.reserve(gathered.by_time.size());
            for (const auto& [time, one] : gathered.by_time) {
                keys.push_back(std::get_if<Curve<T>>(&one.value)->keys().front());
            }
            gathered.parameter.assign(Curve<T>(keys));
        });
    }
}

} // namespace mote::detail::script
