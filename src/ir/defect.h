#pragma once

#include "ir/instruction.h"
#include "support/error.h"

namespace brownout::ir {

/// A broken rule of the IR. The message gives the cause; the fields give the place, as far as it is known.
struct Defect : Error {
  using Error::Error;

  BlockId block = none;
  uint32_t instruction = none;
  uint32_t operand = none;
};

template <typename... Args>
[[noreturn]] void rejectOperand(size_t operand, fmt::format_string<Args...> format, Args&&... args) {
  Defect defect(format, std::forward<Args>(args)...);
  defect.operand = static_cast<uint32_t>(operand);
  throw Defect(defect);
}

} // namespace brownout::ir
