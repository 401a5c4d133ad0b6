// Reading inline assembly.
#pragma once

#include "firmware/passes.h"

#include <llvm/Support/Regex.h>

namespace brownout::firmware {

/// Null unless the instruction is inline assembly.
const ir::Constant* assemblyOf(const ir::Instruction& instruction);
/// With one space after the mnemonic and none elsewhere, and `${0:x}` as `$0`.
std::vector<std::string> tightStatementsOf(std::string text);
/// Matches all of a text, in either case.
llvm::Regex whole(std::string_view pattern);

/// Writes what takes the place of a byte swap, a delay loop or a wake-up. False if the assembly is none of
/// them.
bool translateMsp430Idiom(ir::Module& module, const ir::Instruction& call, Builder& builder);

} // namespace brownout::firmware
