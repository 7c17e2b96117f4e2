#include "script/inheritance.hpp"

#include "runtime/description/problem.hpp"

#include <algorithm>
#include <deque>

namespace mote::detail::script {

namespace {

/// An inherited block costs far more to compile than a word does to read.
constexpr std::size_t block_weight = 32;
constexpr std::size_t unmatched = ~std::size_t{0};

bool goes_by_name_alone(std::string_view kind) {
    return std::ranges::count(
               std::span(block_kinds).subspan(static_cast<std::size_t>(Problem::Owner::parameter)),
               kind) != 0;
}

/// For each of the derived block's children, the base's child that it merges with. The k-th emitter
/// goes with the k-th whatever their types, and so on; in a material, names come first.
std::vector<std::size_t> match_children(const std::vector<Block>& base,
                                        const std::vector<Block>& derived) {
    std::vector<std::size_t> partners(derived.size(), unmatched);
    std::vector<bool> is_taken(base.size());
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> by_name;
    for (std::size_t index = 0; index < base.size(); ++index) {
        const Header& header = base[index].header;
        if (!header.name.empty() && header.kind != "emitter" && header.kind != "affector") {
            by_name.try_emplace({header.kind, header.name}, index);
        }
    }
    for (std::size_t index = 0; index < derived.size(); ++index) {
        if (auto named =
                by_name.extract({derived[index].header.kind, derived[index].header.name})) {
            partners[index] = named.mapped();
            is_taken[named.mapped()] = true;
        }
    }
    std::map<std::string_view, std::deque<std::size_t>> waiting;
    for (std::size_t index = 0; index < base.size(); ++index) {
        if (!is_taken[index]) {
            waiting[base[index].header.kind].push_back(index);
        }
    }
    for (std::size_t index = 0; index < derived.size(); ++index) {
        std::deque<std::size_t>& queue = waiting[derived[index].header.kind];
        const std::string& kind = derived[index].header.kind;
        if (partners[index] == unmatched && !queue.empty() && !goes_by_name_alone(kind)) {
            partners[index] = queue.front();
            queue.pop_front();
        }
    }
    return partners;
}

void put_beneath(Block& block, const Block& base) {
    block.statements.insert(block.statements.begin(), base.statements.begin(),
                            base.statements.end());
    block.weight += base.weight;
    if (block.header.name.empty() && block.header.kind == "texture_unit") {
        block.header.name = base.header.name; // it is the unit's alias
    }

    const std::vector<std::size_t> partners = match_children(base.children, block.children);
    std::vector<bool> is_merged(base.children.size());
    for (const std::size_t partner : partners) {
        if (partner != unmatched) {
            is_merged[partner] = true;
        }
    }
    // The base's other children follow the merged one that they followed there, or else go first.
    std::vector<Block> children;
    const auto keep_run_from = [&](std::size_t index) {
        for (; index < base.children.size() && !is_merged[index]; ++index) {
            children.push_back(base.children[index]);
        }
    };
    keep_run_from(0);
    for (std::size_t index = 0; index < partners.size(); ++index) {
        children.push_back(std::move(block.children[index]));
        if (partners[index] != unmatched) {
            put_beneath(children.back(), base.children[partners[index]]);
            keep_run_from(partners[index] + 1);
        }
    }
    block.children = std::move(children);
}

} // namespace

std::optional<Block> Inheritance::resolve(const Node& definition) {
    if (definition.document != &context_.script) {
        context_.report_notes_in(definition);
    }
    if (definition.is_broken) {
        return std::nullopt;
    }
    trail_.push_back(&definition);
    std::optional<Block> block = resolve(definition, true);
    trail_.pop_back();
    return block;
}

std::optional<Block> Inheritance::resolve(const Node& node, bool is_at_top) {
    Block block{header_of(node, is_at_top), {}, {}, block_weight + weight_of(node)};
    bool is_whole = true;
    ++nesting_;
    const std::vector<const Node*> children = node.children();
    const auto blocks =
        static_cast<std::size_t>(std::ranges::count(children, true, &Node::has_block));
    block.children.reserve(blocks);
    block.statements.reserve(children.size() - blocks);
    for (const Node* child : children) {
        if (!child->has_block) {
            block.statements.push_back(child);
            block.weight += weight_of(*child);
        } else if (std::optional<Block> inner = resolve(*child, false)) {
            block.weight += inner->weight;
            block.generations = std::max(block.generations, inner->generations);
            block.children.push_back(std::move(*inner));
        } else {
            is_whole = false;
        }
    }
    is_whole = inherit(block, node) && is_whole;
    --nesting_;
    return is_whole ? std::optional(std::move(block)) : std::nullopt;
}

bool Inheritance::inherit(Block& block, const Node& node) {
    std::vector<Word> names = std::exchange(block.header.bases, {});
    // Backwards, since each goes beneath all that is there already, and the later base wins.
    std::ranges::reverse(names);
    for (const Word& name : names) {
        const Node* found = find_base(block, node, name);
        if (found == nullptr && trail_.front()->keyword() == "material") {
            continue;
        }
        const Block* base = found != nullptr ? resolved_base(*found, name) : nullptr;
        if (base == nullptr ||
            !context_.expand(base->weight + (block.statements.size() + block.children.size()) / 8,
                             name.place)) {
            return false;
        }
        block.generations = std::max(block.generations, base->generations + 1);
        put_beneath(block, *base);
    }
    return true;
}

const Node* Inheritance::find_base(const Block& block, const Node& node, const Word& name) {
    const std::string& kind = block.header.kind;
    const Node* found = imports_.find(*node.document, kind, name.str());
    if (found == nullptr && kind == "material") {
        found = context_.media.find_definition(kind, name.str(), node.document->source.path());
    }
    if (found != nullptr) {
        return found;
    }
    std::vector<std::string_view> names;
    for (auto entry = node.document->definitions.lower_bound({kind, ""});
         context_.report.wants_search(name.place) && entry != node.document->definitions.end() &&
         entry->first.first == kind && names.size() < 1000;
         ++entry) {
        names.emplace_back(entry->first.second);
    }
    context_.report.add(
        {trail_.front()->keyword() == "material" ? Severity::warning : Severity::error,
         code::missing_base, name.place,
         concat("there is no ", kind, " named ", quote(name.text), " in this file or its imports",
                suggest(name.text, names))});
    return nullptr;
}

const Block* Inheritance::resolved_base(const Node& base, const Word& name) {
    const std::size_t most_depth = context_.options.limits.depth;
    const auto fail = [&](Code code, std::string message) {
        context_.report.error(code, name.place, std::move(message));
        return nullptr;
    };
    if (std::ranges::find(trail_, &base) != trail_.end()) {
        return fail(code::cycle, concat("a cycle of bases: ", quote(name.text),
                                        " ends up inheriting from itself"));
    }
    const std::string too_deep = concat("bases of bases go deeper than the limit of ", most_depth);
    auto known = bases_.find(&base);
    if (known == bases_.end()) {
        if (trail_.size() > most_depth || nesting_ > 4 * most_depth) {
            return fail(code::past_limit, too_deep);
        }
        known = bases_.emplace(&base, resolve(base)).first;
    }
    const std::optional<Block>& block = known->second;
    if (!block) {
        return fail(code::broken_base, concat("the base ", quote(name.text), " has an error"));
    }
    return block->generations >= most_depth ? fail(code::past_limit, too_deep) : &*block;
}

} // namespace mote::detail::script
