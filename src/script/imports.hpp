// Finds the definition that a base's name means.
#pragma once

#include "script/context.hpp"

namespace mote::detail::script {

class Imports {
public:
    explicit Imports(Context& context) : context_(context) {}

    /// Reads what the document imports, directly or not, and reports what it cannot.
    void follow(const Document& document);

    /// In the document, then in its imports; null if there is none.
    const Node* find(const Document& document, const std::string& kind, const std::string& name);

private:
    struct Import {
        /// Or `*`.
        std::string name;
        const Document* from;
    };

    const Document* open(const Document& document, const Word& file);

    Context& context_;
    std::map<const Document*, std::vector<Import>> imports_;
    /// The chain of files being followed.
    std::vector<const Document*> trail_;
    std::size_t count_ = 0;
};

} // namespace mote::detail::script
