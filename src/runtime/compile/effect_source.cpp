#include "runtime/compile/effect_source.hpp"

namespace mote::detail {

const Description& EffectSource::whole() const {
    const Description& own = *parts_.front();
    if (own.systems.size() + 1 == parts_.size()) {
        return own;
    }
    const std::scoped_lock lock(mutex_);
    if (!whole_) {
        auto whole = std::make_unique<Description>(own);
        for (const SharedDescription& other : std::span(parts_).subspan(1)) {
            whole->systems.push_back(*other);
        }
        whole_ = std::move(whole);
    }
    return *whole_;
}

bool EffectSource::operator==(const EffectSource& other) const {
    return std::ranges::equal(parts_, other.parts_,
                              [](const auto& a, const auto& b) { return *a == *b; });
}

} // namespace mote::detail
