#pragma once

#include <span>

namespace brownout::codegen {

struct RuntimeSymbol {
  const char* name;
  void* address;
};

/// The routines that the back end may call in place of an instruction, on any x86-64 processor.
std::span<const RuntimeSymbol> runtimeSymbols();

} // namespace brownout::codegen
