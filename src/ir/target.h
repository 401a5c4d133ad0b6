#pragma once

#include <string_view>

namespace brownout::ir {

/// The families of targets. Within one, the C ABI and the `va_list` layout are the same.
enum class Architecture { Msp430, Thumb, RiscV32, X86_64 };

/// An empty triple is x86_64. Throws Error for an architecture that Brownout does not simulate.
Architecture architectureOf(std::string_view triple);

/// The data layout string that clang 22 gives the architecture.
std::string_view defaultDataLayout(Architecture architecture);

} // namespace brownout::ir
