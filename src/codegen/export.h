// The model in LLVM's own file formats.
#pragma once

#include "ir/module.h"

#include <string>

namespace brownout::codegen {

/// Both throw Error unless LLVM parses and verifies the module, debug information included.
std::string exportText(const ir::Module& module);
std::string exportBitcode(const ir::Module& module);

} // namespace brownout::codegen
