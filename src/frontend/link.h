// Several files to one IR text, by LLVM's linker.
#pragma once

#include "frontend/frontend.h"
#include "frontend/input.h"

#include <string>
#include <vector>

namespace brownout::frontend {

/// Compiles what is C and links everything in order. What clang and LLVM say while succeeding is added to
/// `warnings`. The paths in `options` must be filled in. Throws Error.
std::string link(const std::vector<Input>& inputs, const Options& options, std::string& warnings);

} // namespace brownout::frontend
