// Users' bitcode to IR text.
#pragma once

#include <string>

namespace brownout::frontend {

/// The file as LLVM 22 text, not yet verified. LLVM's reader crashes on some damaged files, so it runs in a
/// process of its own. Throws Error.
std::string disassemble(const std::string& file);

} // namespace brownout::frontend
