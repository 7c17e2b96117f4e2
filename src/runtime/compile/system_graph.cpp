#include "runtime/compile/system_graph.hpp"

#include "core/text.hpp"

namespace mote::detail {

namespace {

class GraphBuilder {
public:
    GraphBuilder(std::span<const SharedDescription> parts, std::size_t most)
        : parts_(parts), most_(most) {}

    Result<SystemGraph> run() {
        add_with_members(parts_.front(), 0);
        for (std::size_t index = 0; index < graph_.size() && problem_.empty(); ++index) {
            add_edges(index);
        }
        if (!problem_.empty()) {
            return Failure{problem_};
        }
        visits_.resize(graph_.size());
        for (std::size_t index = 0; index < graph_.size(); ++index) {
            mark_cycles(index);
        }
        if (has_cycle_) {
            share_loops();
        }
        return std::move(graph_);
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

    bool add(const SystemNode& node) {
        if (graph_.size() >= most_) {
            fail(concat("with its members and sub-emitters it would play more than the limit of ",
                        most_, " systems"));
        }
        graph_.push_back(node);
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

    void add_edges(std::size_t from) {
        const std::span<const Behaviour> affectors = graph_[from].description->affectors;
        for (std::size_t index = 0; index < affectors.size(); ++index) {
            if (std::optional<SubEmitter> rule = as<SubEmitter>(affectors[index])) {
                rule->loops =
                    is_bound(affectors[index], "loops") ? SystemEdge::bound_loops : rule->loops;
                const std::size_t target = target_named(rule->system);
                graph_[from].edges.push_back({std::move(*rule), index, target});
            }
        }
    }

    /// All edges to one system share it, and so its quota.
    std::size_t target_named(const std::string& name) {
        const SharedDescription description = find(name);
        if (description == nullptr) {
            return 0;
        }
        if (description->emitters.empty()) {
            fail(concat("a SubEmitter cannot start ", quote(name), ": it has no emitter"));
        }
        for (std::size_t index = 0; index < graph_.size(); ++index) {
            if (graph_[index].description == description &&
                (index == 0 || graph_[index].is_target)) {
                return index;
            }
        }
        if (!description->members.empty()) {
            fail(concat("a SubEmitter cannot start the group ", quote(name),
                        "; give each of its members a SubEmitter"));
        }
        add({.description = description, .is_target = true});
        return graph_.size() - 1;
    }

    void mark_cycles(std::size_t index) {
        if (visits_[index] != Visit::due) {
            return;
        }
        visits_[index] = Visit::under_way;
        for (SystemEdge& edge : graph_[index].edges) {
            edge.closes_cycle = visits_[edge.target] == Visit::under_way;
            has_cycle_ = has_cycle_ || edge.closes_cycle;
            mark_cycles(edge.target);
        }
        visits_[index] = Visit::done;
    }

    /// For each system, those that it leads to, itself included.
    [[nodiscard]] std::vector<std::vector<bool>> descendants() const {
        std::vector reached(graph_.size(), std::vector<bool>(graph_.size()));
        for (std::size_t from = 0; from < graph_.size(); ++from) {
            for (std::vector due{from}; !due.empty();) {
                const std::size_t index = due.back();
                due.pop_back();
                if (!reached[from][index]) {
                    reached[from][index] = true;
                    std::ranges::transform(graph_[index].edges, std::back_inserter(due),
                                           &SystemEdge::target);
                }
            }
        }
        return reached;
    }

    /// Which edge closes a cycle depends on where the effect starts, so `loops` may be on any.
    void share_loops() {
        const auto reached = descendants();
        const int usual = SubEmitter().loops;
        std::vector<std::optional<int>> least(graph_.size());
        for (std::size_t from = 0; from < graph_.size(); ++from) {
            for (SystemEdge& edge : graph_[from].edges) {
                edge.is_in_cycle = reached[edge.target][from];
                for (std::size_t other = 0; other < graph_.size(); ++other) {
                    if (edge.is_in_cycle && edge.rule.loops != usual && reached[from][other] &&
                        reached[other][from]) {
                        least[other] =
                            std::min(least[other].value_or(edge.rule.loops), edge.rule.loops);
                    }
                }
            }
        }
        for (std::size_t from = 0; from < graph_.size(); ++from) {
            for (SystemEdge& edge : graph_[from].edges) {
                edge.rule.loops =
                    edge.rule.loops != usual ? edge.rule.loops : least[from].value_or(usual);
            }
        }
    }

    std::span<const SharedDescription> parts_;
    std::size_t most_;
    SystemGraph graph_;
    std::vector<const Description*> groups_;
    std::vector<Visit> visits_;
    bool has_cycle_ = false;
    std::string problem_;
};

} // namespace

Result<SystemGraph> system_graph_of(std::span<const SharedDescription> parts,
                                    std::size_t most_systems) {
    return GraphBuilder(parts, most_systems).run();
}

} // namespace mote::detail
