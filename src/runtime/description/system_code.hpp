// All the code of one system, compiled: its bindings, and the blocks of its `Code` affectors.
#pragma once

#include "language/bytecode.hpp"
#include "language/compiler.hpp"
#include "runtime/description/binding.hpp"
#include "runtime/description/problem.hpp"
#include "runtime/description/types.hpp"

#include <mote/runtime/limits.hpp>

namespace mote::detail {

struct CodeBlocks {
    language::Bytecode birth;
    language::Bytecode step;
};

struct SystemCode {
    language::InstanceProgram instance;
    /// These three follow the description's emitters, their shapes, and its affectors.
    std::vector<BoundBlock> emitters;
    std::vector<BoundBlock> shapes;
    std::vector<BoundBlock> affectors;
    /// For each affector, its statements if it has any.
    std::vector<std::optional<CodeBlocks>> statements;
    /// The value of every bound attribute at time 0, with the parameters at their defaults.
    std::vector<Floats> initial_values;
    /// The description, with those values as its settings.
    Description resolved;
};

/// An empty graph, with the names that the description declares.
language::Unit unit_for(const Description& description, const Limits& limits);
/// For the errors in the code of one attribute.
void add_problems(std::vector<Problem>& problems, Problem::Owner owner, std::size_t index,
                  const std::string& attribute, std::span<const language::Error> errors);

/// Whether it has any binding or statement.
bool has_code(const Description& description);

/// The description must be valid apart from its code. The result is usable only if no problem has
/// been added.
SystemCode compile_code(const Description& description, const Types& types, const Limits& limits,
                        std::vector<Problem>& problems);

} // namespace mote::detail
