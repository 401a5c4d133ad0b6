#pragma once

#include "machine/code.h"

#include <llvm/ADT/SmallVector.h>

namespace brownout::machine {

/// The operands of a step, in a frame of its function.
class Operands {
public:
  Operands(const Code& code, const Step& step, const Word* registers)
      : code_(code), step_(step), registers_(registers) {}

  const Word* operator[](size_t index) const {
    return code_.at(code_.operands[step_.operands + index], registers_);
  }
  [[nodiscard]] llvm::SmallVector<const Word*, 8> all() const {
    llvm::SmallVector<const Word*, 8> list;
    list.resize_for_overwrite(step_.instruction->operands.size());
    for (size_t i = 0; i < list.size(); ++i)
      list[i] = (*this)[i];
    return list;
  }

private:
  const Code& code_;
  const Step& step_;
  const Word* registers_;
};

} // namespace brownout::machine
