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
        keys.by_time.insert_or_assign(curve.keys().front().time, *value);
        is_key = true;
    });
    if (!is_key) {
        parameter.assign(*value);
    }
}

void BlockReader::finish() {
    for (const auto& named : curves_) {
        const Keys& gathered = named.second;
        if_curve(gathered.parameter.value, [&]<class T>(const Curve<T>& /*kind*/) {
            std::vector<Key<T>> keys;
            keys.reserve(gathered.by_time.size());
            for (const auto& [time, one] : gathered.by_time) {
                keys.push_back(std::get_if<Curve<T>>(&one)->keys().front());
            }
            gathered.parameter.assign(Curve<T>(keys));
        });
    }
}

} // namespace mote::detail::script
