#include "script/imports.hpp"

#include "script/file_kinds.hpp"

#include <algorithm>

namespace mote::detail::script {

void Imports::follow(const Document& document) {
    if (!imports_.try_emplace(&document).second) {
        return;
    }
    trail_.push_back(&document);
    for (const Node* node : document.imports) {
        const Node& line = *node;
        if (line.size() < 4 || standard_spelling(line[2].text) != "from") {
            context_.report.error(
                code::syntax, line.place(),
                "an import is written: import NAME from \"FILE\", or import * from \"FILE\"");
        } else if (++count_ > context_.options.limits.imports) {
            context_.report.error(code::past_limit, line.place(),
                                  concat("there are more imports than the limit of ",
                                         context_.options.limits.imports));
            break;
        } else if (const Document* from = open(document, line[3])) {
            imports_[&document].push_back({line[1].str(), from});
            follow(*from);
        }
    }
    trail_.pop_back();
}

const Document* Imports::open(const Document& document, const Word& file) {
    // A material file often imports what its particle materials never use.
    const bool is_optional = is_material_file(trail_.front()->source.path());
    const auto fail = [&](Severity severity, Code code, const std::string& reason) {
        context_.report.add(
            {severity, code, file.place, concat("cannot import ", quote(file.text), ": ", reason)});
        return nullptr;
    };
    const Severity missing = is_optional ? Severity::warning : Severity::error;

    const Result<std::string> path = context_.media.find_file(file.str(), document.source.path());
    if (!path) {
        return fail(missing, code::missing_import, path.reason());
    }
    if (std::ranges::any_of(trail_, [&](const Document* open) {
            return normal_path(open->source.path()) == normal_path(*path);
        })) {
        return fail(Severity::error, code::cycle, "that makes a cycle of imports");
    }
    if (trail_.size() >= context_.options.limits.depth) {
        return fail(
            Severity::error, code::past_limit,
            concat("imports are nested deeper than the limit of ", context_.options.limits.depth));
    }
    const auto& read = context_.media.document(*path);
    return read ? read->get() : fail(missing, code::missing_import, read.reason());
}

const Node* Imports::find(const Document& document, const std::string& kind,
                          const std::string& name) {
    const std::pair key(kind, name);
    std::vector<const Document*> reached{&document};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        if (const auto found = reached[next]->definitions.find(key);
            found != reached[next]->definitions.end()) {
            return found->second;
        }
        follow(*reached[next]);
        for (const Import& import : imports_[reached[next]]) {
            if ((import.name == "*" || import.name == name) &&
                std::ranges::find(reached, import.from) == reached.end()) {
                reached.push_back(import.from);
            }
        }
    }
    return nullptr;
}

} // namespace mote::detail::script
