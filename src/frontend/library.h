// The guest C library.
#pragma once

#include "frontend/frontend.h"

namespace brownout::frontend {

/// Adds what the library has for the module's undefined symbols, and what that needs in turn. Pinned
/// functions stay undefined. `options.guestFolder` must be filled in. Throws Error.
void linkLibrary(ir::Module& module, const Options& options);

} // namespace brownout::frontend
