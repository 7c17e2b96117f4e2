#include "script/block_reader.hpp"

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

void BlockReader::read(const Attribute& attribute, const Parameter& parameter) {
    std::optional<Value> value = read_value(attribute, parameter, context_.report);
    if (!value || !fetch_asset(context_, *value, attribute.values.front().place)) {
        return;
    }
    places.attributes[parameter.name] = attribute.values.front().place;
    bool is_key = false;
    if_curve(*value, [&](const auto& curve) {
        Keys& keys = curves_.try_emplace(parameter.name, Keys{parameter, {}}).first->second;
        const float time = curve.keys().front().time;
        if (const auto earlier = keys.by_time.find(time); earlier != keys.by_time.end()) {
            advise_on_repeat(*earlier->second.statement, *attribute.statement, time);
        }
        keys.by_time.insert_or_assign(time, WrittenKey{*value, attribute.statement});
        is_key = true;
    });
    if (!is_key) {
        parameter.assign(*value);
    }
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
