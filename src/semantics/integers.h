// Operations on one integer or pointer. The instructions are inline because the interpreter's speed is
// theirs.
#pragma once

#include "semantics/evaluate.h"
#include "semantics/narrow_int.h"

#include <llvm/Support/ErrorHandling.h>

namespace brownout::semantics {

template <typename Int>
[[gnu::always_inline]] inline Fault integerDivision(ir::Opcode opcode, const Int& a, const Int& b,
                                                    Word* result) {
  using enum ir::Opcode;
  if (b.isZero())
    return Fault::DivisionByZero;
  if ((opcode == SDiv || opcode == SRem) && a.isMinSignedValue() && b.isAllOnes())
    return Fault::DivisionOverflow;
  switch (opcode) {
  case UDiv: store(a.udiv(b), result); break;
  case SDiv: store(a.sdiv(b), result); break;
  case URem: store(a.urem(b), result); break;
  case SRem: store(a.srem(b), result); break;
  default: llvm_unreachable("not a division");
  }
  return Fault::None;
}

template <typename Int>
[[gnu::always_inline]] inline Fault integerBinary(ir::Opcode opcode, uint32_t bits, const Word* left,
                                                  const Word* right, Word* result) {
  using enum ir::Opcode;
  const Int a = loadInteger<Int>(bits, left);
  const Int b = loadInteger<Int>(bits, right);
  switch (opcode) {
  case Add: store(a + b, result); break;
  case Sub: store(a - b, result); break;
  case Mul: store(a * b, result); break;
  case Shl: store(a.shl(shiftAmount(b)), result); break;
  case LShr: store(a.lshr(shiftAmount(b)), result); break;
  case AShr: store(a.ashr(shiftAmount(b)), result); break;
  case And: store(a & b, result); break;
  case Or: store(a | b, result); break;
  case Xor: store(a ^ b, result); break;
  default: return integerDivision(opcode, a, b, result);
  }
  return Fault::None;
}

template <typename Int>
[[gnu::always_inline]] inline bool compareIntegers(ir::Predicate predicate, uint32_t bits, const Word* left,
                                                   const Word* right) {
  using enum ir::Predicate;
  const Int a = loadInteger<Int>(bits, left);
  const Int b = loadInteger<Int>(bits, right);
  switch (predicate) {
  case Eq: return a.eq(b);
  case Ne: return !a.eq(b);
  case Ugt: return b.ult(a);
  case Uge: return !a.ult(b);
  case Ult: return a.ult(b);
  case Ule: return !b.ult(a);
  case Sgt: return b.slt(a);
  case Sge: return !a.slt(b);
  case Slt: return a.slt(b);
  case Sle: return !b.slt(a);
  default: llvm_unreachable("not an integer predicate");
  }
}

/// The integer intrinsics that an optimiser makes of everyday C.
constexpr bool isCommonIntrinsic(ir::Intrinsic intrinsic) {
  using enum ir::Intrinsic;
  return (intrinsic >= Abs && intrinsic <= Umax) || intrinsic == Fshl || intrinsic == Fshr;
}

template <typename Int>
[[gnu::always_inline]] inline Int commonIntrinsic(ir::Intrinsic intrinsic, uint32_t bits,
                                                  const auto& operands) {
  using enum ir::Intrinsic;
  const Int a = loadInteger<Int>(bits, operands[0]);
  if (intrinsic == Abs)
    return a.abs();
  const Int b = loadInteger<Int>(bits, operands[1]);
  switch (intrinsic) {
  case Smin: return a.slt(b) ? a : b;
  case Smax: return a.slt(b) ? b : a;
  case Umin: return a.ult(b) ? a : b;
  case Umax: return a.ult(b) ? b : a;
  default: break;
  }
  const unsigned amount = shiftAmount(loadInteger<Int>(bits, operands[2]));
  if (intrinsic == Fshl)
    return amount == 0 ? a : a.shl(amount) | b.lshr(bits - amount);
  return amount == 0 ? b : a.shl(bits - amount) | b.lshr(amount);
}

/// An intrinsic whose first operand has `bits` bits: from `abs` to `fshr`, or a saturating one. `result` may
/// be one of the operands.
void integerIntrinsic(ir::Intrinsic intrinsic, uint32_t bits, const Word* const* operands, Word* result);

/// `scmp` or `ucmp`.
void compareThreeWays(bool isSigned, uint32_t bits, const Word* left, const Word* right, uint32_t resultBits,
                      Word* result);

/// One of the `with.overflow` intrinsics. Returns whether it overflowed.
bool checkedArithmetic(ir::Intrinsic intrinsic, uint32_t bits, const Word* left, const Word* right,
                       Word* result);

} // namespace brownout::semantics
