// The changes that placements make to the model.
#pragma once

#include "ir/module.h"
#include "machine/options.h"

#include <set>
#include <string>
#include <utility>

namespace brownout::strategies {

/// A block, and the index of the instruction before which a site goes.
using Position = std::pair<ir::BlockId, uint32_t>;

/// Past the allocas with which the function begins.
Position startOf(const ir::Function& function);

void insertSites(ir::Module& module, ir::Function& function, const std::set<Position>& positions);

/// Removes the program's own checkpoint calls. Those that cannot simply go call an empty function instead.
void silenceOwnCalls(ir::Module& module, const machine::Options& options);

/// The function of that name, which is declared with this type if the module lacks it. Anything else gives up
/// the name.
ir::Operand functionOperand(ir::Module& module, const std::string& name, const ir::Type* type);

} // namespace brownout::strategies
