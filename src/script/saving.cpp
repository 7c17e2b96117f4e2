#include "script/saving.hpp"

#include "core/text.hpp"
#include "runtime/description/sections.hpp"
#include "script/splicer.hpp"

#include <set>

namespace mote::detail::script {

namespace {

/// What follows the name in each statement that gives the value.
std::vector<std::string> statements_for(const Value& value) {
    const std::string text = to_string(value);
    const bool is_name = std::visit(
        []<class T>(const T& held) {
            return std::is_same_v<T, std::string> || requires { held.name; };
        },
        value);
    if (is_name && !text.empty()) {
        return {as_word(text)};
    }
    const std::vector<std::string_view> lines = words_in(text, "\n");
    return {lines.begin(), lines.end()};
}

/// The system's own blocks of a section's kind. Emitters and affectors override their base's by
/// place, and the others by name.
std::vector<const Node*> blocks_like(const Node& system, const Section& section,
                                     const Types& types) {
    const bool is_typed = section.kind == "emitter" || section.kind == "affector";
    const std::span<const BehaviourType> known =
        section.kind == "emitter" ? types.emitters : types.affectors;
    std::vector<const Node*> blocks;
    for (const Node* child : system.children()) {
        const Header header = header_of(*child, false);
        const auto is_its_type = [&](const BehaviourType& type) {
            return standard_spelling(type.name) == standard_spelling(header.name);
        };
        if (child->has_block && header.kind == section.kind && !header.is_abstract &&
            (is_typed ? std::ranges::any_of(known, is_its_type) : header.name == section.name)) {
            blocks.push_back(child);
        }
    }
    return blocks;
}

class Saver {
public:
    Saver(const std::string& path, Description wanted, const LoadOptions& options, Library& library)
        : path_(path), wanted_(std::move(wanted)), types_(types_in(options.registry)),
          sections_(sections_of(wanted_, types_)), library_(library), depth_(options.limits.depth) {
    }

    /// One change at a time, since one word may set several values or reset another.
    Result<std::string> run(std::string text) {
        while (true) {
            library_.clear();
            library_.load_text(text, path_);
            Description present = library_.effect(wanted_.name).description();
            const std::vector<Section> sections = sections_of(present, types_);
            const auto same_block = [](const Section& a, const Section& b) {
                return a.kind == b.kind && a.name == b.name;
            };
            if (!std::ranges::equal(sections, sections_, same_block)) {
                const auto error = std::ranges::find(library_.diagnostics(), Severity::error,
                                                     &Diagnostic::severity);
                return Failure{error != library_.diagnostics().end()
                                   ? error->message
                                   : concat("the script would not load with the blocks that ",
                                            quote(wanted_.name), " has here")};
            }
            const Document document(path_, text, depth_, 1);
            const auto system = document.definitions.find({"particle_system", wanted_.name});
            if (system == document.definitions.end()) {
                return Failure{concat(quote(wanted_.name), " is not defined in this script")};
            }
            Splicer splicer(text);
            for (std::size_t index = 0;
                 index < sections.size() && splicer.is_unchanged() && problem_.empty(); ++index) {
                mend(splicer, *system->second, index, sections[index]);
            }
            if (!problem_.empty() || splicer.is_unchanged()) {
                return problem_.empty() ? Result<std::string>(text) : Failure{problem_};
            }
            text = splicer.result();
        }
    }

private:
    void mend(Splicer& splicer, const Node& system, std::size_t index, const Section& present) {
        const std::vector<Parameter>& wanted = sections_[index].parameters;
        for (std::size_t at = 0; at < wanted.size(); ++at) {
            const Parameter& parameter = wanted[at];
            if (to_string(parameter.value) == to_string(present.parameters[at].value)) {
                continue;
            }
            const int tries = ++tries_[{index, at}];
            if (tries > 6) {
                problem_ =
                    concat(quote(parameter.name), " of ", present.kind, " ", quote(present.name),
                           " cannot be written here; it may come from a base");
                return;
            }
            const Node* block = block_for(splicer, system, index);
            if (block == nullptr) {
                return;
            }
            // A shorthand is followed by the two words that it stands for.
            if (parameter.is_shorthand &&
                (statements_named(*block, parameter.name).empty() || tries > 1 ||
                 to_string(wanted[at + 1].value) != to_string(wanted[at + 2].value))) {
                tries_[{index, at}] = 1;
                continue;
            }
            // If a word written in place has no effect, a later one overrides it; so go after that.
            const bool goes_last = !rewritten_.emplace(index, at).second;
            splicer.set(*block, parameter.name, statements_for(parameter.value), goes_last,
                        statements_for(present.parameters[at].value));
            return;
        }
    }

    /// A sub-emitter whose system is not found is not in the description.
    [[nodiscard]] bool is_left_out(const Node& block) const {
        const std::vector<const Node*> words = statements_named(block, "system");
        if (words.empty() || words.back()->size() < 2) {
            return false;
        }
        const Place name = (*words.back())[1].place;
        const Diagnostic there = name.source->locate(name.offset, name.length);
        return std::ranges::any_of(library_.diagnostics(), [&](const Diagnostic& one) {
            return one.code == code::missing_system && one.file == there.file &&
                   one.line == there.line && one.column == there.column;
        });
    }

    /// Null if it is only inherited; the splicer then has an empty block to override it with.
    const Node* block_for(Splicer& splicer, const Node& system, std::size_t index) {
        const Section& section = sections_[index];
        if (index == 0) {
            return &system;
        }
        std::vector<const Node*> own = blocks_like(system, section, types_);
        std::erase_if(own, [&](const Node* block) { return is_left_out(*block); });
        std::vector<const Section*> peers;
        for (const Section& other : std::span(sections_).first(index + 1)) {
            if (other.kind == section.kind &&
                (other.name == section.name || section.kind == "emitter" ||
                 section.kind == "affector")) {
                peers.push_back(&other);
            }
        }
        if (peers.size() <= own.size()) {
            return own[peers.size() - 1];
        }
        for (const Section* missing : std::span(peers).subspan(own.size())) {
            splicer.add_block(system, concat(missing->kind, " ", as_word(missing->name)));
        }
        return nullptr;
    }

    const std::string& path_;
    Description wanted_;
    Types types_;
    std::vector<Section> sections_;
    Library& library_;
    std::size_t depth_;
    std::map<std::pair<std::size_t, std::size_t>, int> tries_;
    std::set<std::pair<std::size_t, std::size_t>> rewritten_;
    std::string problem_;
};

} // namespace

Result<std::string> save_into(std::string_view bytes, const std::string& path, Description wanted,
                              const LoadOptions& options) {
    Library library(options);
    return save_into(bytes, path, std::move(wanted), options, library);
}

Result<std::string> save_into(std::string_view bytes, const std::string& path, Description wanted,
                              const LoadOptions& options, Library& library) {
    const Result<std::string> text =
        Saver(path, std::move(wanted), options, library).run(plain_text(bytes));
    return text ? Result<std::string>(encoded_like(bytes, *text)) : text;
}

} // namespace mote::detail::script
