// Machine code as bytes, to bring it back from the program that runs LLVM's back ends.
#pragma once

#include "costs/machine_code.h"

#include <string>
#include <string_view>

namespace brownout::costs {

std::string pack(const MachineCode& code);
/// Throws Error if the bytes are cut short.
MachineCode unpack(std::string_view bytes);

} // namespace brownout::costs
