// Edits a description by the words of scripts. Values are text, as a script writes them.
#pragma once

#include "runtime/description/sections.hpp"

#include <mote/script/library.hpp>

namespace mote::detail::script {

class DescriptionEditor {
public:
    /// One of the description's blocks: its keyword, and its place among those of that keyword.
    struct BlockId {
        std::string_view kind;
        std::size_t index;
    };

    enum class Outcome : std::uint8_t { done, not_found, bad_value };

    /// The library supplies types, files and other systems, and must outlive the editor. Files are
    /// looked for as if a script at `path` named them.
    DescriptionEditor(Library& library, Description description, std::string path);

    /// Sub-emitters that name their own system still do so afterwards.
    void rename(const std::string& name);
    /// Adds a block after the others of its kind. `name` is the word after the keyword.
    Outcome add(std::string_view kind, const std::string& name);
    Outcome remove(BlockId block);
    /// A failure changes nothing. A curve has a line for each key, and `=` starts an expression.
    Outcome set(BlockId block, const std::string& attribute, std::string_view text);
    /// These give nothing if there is no such block or attribute.
    std::optional<std::string> get(BlockId block, std::string_view attribute);
    std::optional<std::string> name_of(BlockId block);
    [[nodiscard]] std::size_t count(std::string_view kind) const;

    /// Compiles it, with the systems that it names. `find` gives those, or a null effect.
    Result<Effect> compile(const std::function<Effect(std::string_view)>& find);

    /// The errors and warnings of the last call, a line for each.
    std::string message;

private:
    [[nodiscard]] Types types() const;
    std::optional<Section> section_of(BlockId block);
    const Parameter* parameter_of(const std::optional<Section>& section, std::string_view name);
    std::vector<Binding>* bindings_of(BlockId block, std::string_view attribute);
    bool read(const Parameter& parameter, std::string_view text);
    void load_material(Material& material);
    Outcome fail(Outcome outcome, std::string reason);

    Library& library_;
    Description description_;
    std::string path_;
};

} // namespace mote::detail::script
