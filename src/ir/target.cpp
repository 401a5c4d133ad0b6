#include "ir/target.h"

#include "support/error.h"

namespace brownout::ir {

Architecture architectureOf(std::string_view triple) {
  const std::string_view name = triple.substr(0, triple.find('-'));
  if (triple.empty() || name == "x86_64" || name == "amd64")
    return Architecture::X86_64;
  if (name == "msp430")
    return Architecture::Msp430;
  if (name == "riscv32")
    return Architecture::RiscV32;
  if (name == "thumb" || name == "arm" || name.starts_with("thumbv") || name.starts_with("armv"))
    return Architecture::Thumb;
  throw Error(
      "the target '{}' is not supported; use msp430, thumbv6m, thumbv7m, thumbv7em, riscv32 or x86_64",
      triple);
}

std::string_view defaultDataLayout(Architecture architecture) {
  switch (architecture) {
  case Architecture::Msp430: return "e-m:e-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16-S16";
  case Architecture::Thumb: return "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64";
  case Architecture::RiscV32: return "e-m:e-p:32:32-i64:64-n32-S128";
  case Architecture::X86_64: break;
  }
  return "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128";
}

} // namespace brownout::ir
