// The blocks of a system as its script has them: its own, those of its bases, and those that are
// switched off.
#pragma once

#include "script/media.hpp"

namespace mote::tool {

inline constexpr std::string_view system_kind = "particle_system";

struct BlockAddress {
    std::string system{};
    std::string kind{system_kind};
    /// Among the system's blocks of that kind, whether they are on or off.
    std::size_t index = 0;

    [[nodiscard]] bool is_system() const { return kind == system_kind; }
    auto operator<=>(const BlockAddress&) const = default;
};

struct ScriptBlock {
    BlockAddress address{};
    /// The word after the keyword: a type or a name.
    std::string name{};
    /// It is written as `abstract`, which the reader passes over.
    bool is_off = false;
    /// A base has it, whether or not the system overrides it.
    bool is_inherited = false;
    /// What follows each attribute that the block or a base writes, exactly as written. Of several
    /// statements the last counts, and the others come before it.
    std::map<std::string, std::vector<std::string>> written{};
};

struct SystemBlocks {
    std::shared_ptr<const detail::script::Document> document;
    /// The system itself comes first. It is empty if the script lacks the system, or if the
    /// system or a base has a syntax error.
    std::vector<ScriptBlock> blocks;
    /// For each block. It is null if only a base has the block.
    std::vector<const detail::script::Node*> nodes;
};

/// It keeps the imported files that it has read.
class BlockFinder {
public:
    BlockFinder(std::string path, const LoadOptions& options);

    [[nodiscard]] std::shared_ptr<const detail::script::Document>
    parse(std::string_view text) const;
    SystemBlocks find(std::shared_ptr<const detail::script::Document> document,
                      const std::string& system);
    /// Call it when files have changed on disk.
    void forget_files();

private:
    std::string path_;
    const LoadOptions& options_;
    std::optional<detail::script::Media> media_;
};

/// Whether the attribute takes statements in braces, as `on_step` does.
bool takes_code(const std::string& attribute);

/// What is written after an attribute, as the user edits it: an expression without its `=`, or
/// statements without their braces and the indent that they share.
std::string code_in(std::string_view written);

} // namespace mote::tool
