// The integer intrinsics.
#include "semantics/integers.h"

namespace brownout::semantics {
namespace {

using llvm::APInt;
using enum ir::Intrinsic;

APInt compute(ir::Intrinsic intrinsic, uint32_t bits, const Word* const* operands) {
  const APInt a = loadInteger(bits, operands[0]);
  const auto operand = [&](int index) { return loadInteger(bits, operands[index]); };
  switch (intrinsic) {
  case Bswap: return a.byteSwap();
  case Bitreverse: return a.reverseBits();
  case Ctpop: return {bits, a.popcount()};
  case Ctlz: return {bits, a.countl_zero()};
  case Cttz: return {bits, a.countr_zero()};
  case SaddSat: return a.sadd_sat(operand(1));
  case UaddSat: return a.uadd_sat(operand(1));
  case SsubSat: return a.ssub_sat(operand(1));
  case UsubSat: return a.usub_sat(operand(1));
  case SshlSat: return a.sshl_sat(shiftAmount(operand(1)));
  case UshlSat: return a.ushl_sat(shiftAmount(operand(1)));
  default: llvm_unreachable("not an integer intrinsic");
  }
}

} // namespace

void integerIntrinsic(ir::Intrinsic intrinsic, uint32_t bits, const Word* const* operands, Word* result) {
  if (!isCommonIntrinsic(intrinsic))
    store(compute(intrinsic, bits, operands), result);
  else if (isNarrow(bits))
    store(commonIntrinsic<NarrowInt>(intrinsic, bits, operands), result);
  else
    store(commonIntrinsic<APInt>(intrinsic, bits, operands), result);
}

void compareThreeWays(bool isSigned, uint32_t bits, const Word* left, const Word* right, uint32_t resultBits,
                      Word* result) {
  const APInt a = loadInteger(bits, left);
  const APInt b = loadInteger(bits, right);
  const bool less = isSigned ? a.slt(b) : a.ult(b);
  store(less ? APInt::getAllOnes(resultBits) : APInt(resultBits, a == b ? 0 : 1), result);
}

bool checkedArithmetic(ir::Intrinsic intrinsic, uint32_t bits, const Word* left, const Word* right,
                       Word* result) {
  const APInt a = loadInteger(bits, left);
  const APInt b = loadInteger(bits, right);
  bool overflow = false;
  switch (intrinsic) {
  case SaddWithOverflow: store(a.sadd_ov(b, overflow), result); break;
  case UaddWithOverflow: store(a.uadd_ov(b, overflow), result); break;
  case SsubWithOverflow: store(a.ssub_ov(b, overflow), result); break;
  case UsubWithOverflow: store(a.usub_ov(b, overflow), result); break;
  case SmulWithOverflow: store(a.smul_ov(b, overflow), result); break;
  case UmulWithOverflow: store(a.umul_ov(b, overflow), result); break;
  default: llvm_unreachable("not a with.overflow intrinsic");
  }
  return overflow;
}

} // namespace brownout::semantics
