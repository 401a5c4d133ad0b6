// Finds, declares and replaces a model's functions.
#pragma once

#include "ir/module.h"

#include <algorithm>
#include <map>

namespace brownout::transform {

/// Null if there is none.
ir::Function* findFunction(ir::Module& module, std::string_view name);
/// Null unless there is such a function and it has a body.
const ir::Function* findDefinition(const ir::Module& module, std::string_view name);

/// Of a direct call; otherwise null.
const ir::Symbol* calledSymbol(const ir::Instruction& instruction);
/// The same, but null for an alias or a variable.
const ir::Function* calledFunction(const ir::Instruction& instruction);

bool callsOneOf(const ir::Instruction& instruction, const auto& names) {
  const ir::Symbol* callee = calledSymbol(instruction);
  return callee && std::ranges::find(names, callee->name) != std::end(names);
}

/// The function of that name, which is declared with this type if it is new.
ir::Function& declareWithType(ir::Module& module, const std::string& name, const ir::Type* type);
ir::Function& declare(ir::Module& module, const std::string& name, const ir::Type* result,
                      const std::vector<const ir::Type*>& parameters = {});

/// Makes every use of each key a use of its value.
void redirect(ir::Module& module, const std::map<const ir::Symbol*, const ir::Symbol*>& replacements);

} // namespace brownout::transform
