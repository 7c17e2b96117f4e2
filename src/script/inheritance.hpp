// Merges blocks with their bases.
#pragma once

#include "script/imports.hpp"

#include <optional>

namespace mote::detail::script {

struct Block {
    Header header;
    /// Attributes and `set`s: the bases' first, then its own.
    std::vector<const Node*> statements;
    std::vector<Block> children;
    /// What a copy of it counts for against `Limits::expansion`.
    std::size_t weight = 0;
    /// How many bases of bases it has.
    std::size_t generations = 0;
};

class Inheritance {
public:
    explicit Inheritance(Context& context) : context_(context), imports_(context) {
        imports_.follow(context.script);
    }

    /// For a definition at the top of a file. Empty, with the error reported, if it or a base has
    /// one.
    std::optional<Block> resolve(const Node& definition);

private:
    std::optional<Block> resolve(const Node& node, bool is_at_top);
    bool inherit(Block& block, const Node& node);
    const Node* find_base(const Block& block, const Node& node, const Word& name);
    const Block* resolved_base(const Node& base, const Word& name);

    Context& context_;
    Imports imports_;
    /// Empty for a base that has an error.
    std::map<const Node*, std::optional<Block>> bases_;
    /// The chain of definitions being resolved.
    std::vector<const Node*> trail_;
    std::size_t nesting_ = 0;
};

} // namespace mote::detail::script
