#include "runtime/effect/family.hpp"

#include "core/text.hpp"

namespace mote::detail {

namespace {

class Gatherer {
public:
    Gatherer(std::span<const SharedDescription> parts, std::size_t most)
        : parts_(parts), most_(most) {}

    Result<Family> run() {
        add_with_members(parts_.front(), 0);
        for (std::size_t index = 0; index < family_.size() && problem_.empty(); ++index) {
            for (SubEmitter& rule : sub_emitters_of(*family_[index].description)) {
                const std::size_t target = target_named(rule.system);
                family_[index].links.push_back({std::move(rule), target});
            }
        }
        if (!problem_.empty()) {
            return Failure{problem_};
        }
        visits_.resize(family_.size());
        for (std::size_t index = 0; index < family_.size(); ++index) {
            mark_cycles(index);
        }
        share_loops();
        return family_;
    }

private:
    enum class Visit : std::uint8_t { due, under_way, done };

    void fail(std::string problem) { problem_ = problem_.empty() ? std::move(problem) : problem_; }

    SharedDescription find(const std::string& name) {
        const auto found = std::ranges::find(parts_, name, &Description::name);
        if (found == parts_.end()) {
            fail(concat("there is no system named ", quote(name), " in 'systems'",
                        suggest(name, names_of(parts_.front()->systems))));
            return nullptr;
        }
        return *found;
    }

    bool add(const Relative& relative) {
        if (family_.size() >= most_) {
            fail(concat("with its members and sub-emitters it would play more than the limit of ",
                        most_, " systems"));
        }
        family_.push_back(relative);
        return problem_.empty();
    }

    void add_with_members(const SharedDescription& shared, double delay) {
        const Description& description = *shared;
        if (std::ranges::find(groups_, &description) != groups_.end()) {
            fail(
                concat("a cycle of members: ", quote(description.name), " ends up holding itself"));
        }
        if (!add({shared, delay})) {
            return;
        }
        groups_.push_back(&description);
        for (const Member& member : description.members) {
            if (const SharedDescription found = find(member.system);
                found != nullptr && problem_.empty()) {
                add_with_members(found, delay + member.delay);
            }
        }
        groups_.pop_back();
    }

    /// All links to one system share it, and so its quota.
    std::size_t target_named(const std::string& name) {
        const SharedDescription description = find(name);
        if (description == nullptr) {
            return 0;
        }
        if (description->emitters.empty()) {
            fail(concat("a SubEmitter cannot start ", quote(name), ": it has no emitter"));
        }
        for (std::size_t index = 0; index < family_.size(); ++index) {
            if (family_[index].description == description &&
                (index == 0 || family_[index].is_target)) {
                return index;
            }
        }
        if (!description->members.empty()) {
            fail(concat("a SubEmitter cannot start the group ", quote(name),
                        "; give each of its members a SubEmitter"));
        }
        add({.description = description, .is_target = true});
        return family_.size() - 1;
    }

    void mark_cycles(std::size_t index) {
        if (visits_[index] != Visit::due) {
            return;
        }
        visits_[index] = Visit::under_way;
        for (Link& link : family_[index].links) {
            link.closes_cycle = visits_[link.target] == Visit::under_way;
            mark_cycles(link.target);
        }
        visits_[index] = Visit::done;
    }

    /// For each system, those that it leads to, itself included.
    [[nodiscard]] std::vector<std::vector<bool>> descendants() const {
        std::vector reached(family_.size(), std::vector<bool>(family_.size()));
        for (std::size_t from = 0; from < family_.size(); ++from) {
            for (std::vector due{from}; !due.empty();) {
                const std::size_t index = due.back();
                due.pop_back();
                if (!reached[from][index]) {
                    reached[from][index] = true;
                    std::ranges::transform(family_[index].links, std::back_inserter(due),
                                           &Link::target);
                }
            }
        }
        return reached;
    }

    /// Which link closes a cycle depends on where the effect starts, so `loops` may be on any.
    void share_loops() {
        const auto reached = descendants();
        const int usual = SubEmitter().loops;
        std::vector<std::optional<int>> least(family_.size());
        for (std::size_t from = 0; from < family_.size(); ++from) {
            for (Link& link : family_[from].links) {
                link.is_in_cycle = reached[link.target][from];
                for (std::size_t other = 0; other < family_.size(); ++other) {
                    if (link.is_in_cycle && link.rule.loops != usual && reached[from][other] &&
                        reached[other][from]) {
                        least[other] =
                            std::min(least[other].value_or(link.rule.loops), link.rule.loops);
                    }
                }
            }
        }
        for (std::size_t from = 0; from < family_.size(); ++from) {
            for (Link& link : family_[from].links) {
                link.rule.loops =
                    link.rule.loops != usual ? link.rule.loops : least[from].value_or(usual);
            }
        }
    }

    std::span<const SharedDescription> parts_;
    std::size_t most_;
    Family family_;
    std::vector<const Description*> groups_;
    std::vector<Visit> visits_;
    std::string problem_;
};

} // namespace

std::vector<SubEmitter> sub_emitters_of(const Description& description) {
    std::vector<SubEmitter> rules;
    for (const Behaviour& affector : description.affectors) {
        if (std::optional<SubEmitter> rule = as<SubEmitter>(affector)) {
            rules.push_back(std::move(*rule));
        }
    }
    return rules;
}

Result<Family> family_of(std::span<const SharedDescription> parts, std::size_t most_systems) {
    return Gatherer(parts, most_systems).run();
}

} // namespace mote::detail
