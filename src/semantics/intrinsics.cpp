// Takes each Pure intrinsic apart into operations on scalars.
#include "semantics/intrinsics.h"

#include "semantics/floats.h"
#include "semantics/integers.h"
#include "semantics/lanes.h"

namespace brownout::semantics {
namespace {

using ir::Instruction;
using ir::Opcode;
using enum ir::Intrinsic;

/// The result is the values and then the flags, whether they are scalars or vectors.
void withOverflow(const Instruction& call, const Word* const* operands, Word* result) {
  const ir::Type& values = call.type->member(0);
  const ir::Type& type = values.lane();
  forEachLane(call, values.lanes(), operands, [&](uint64_t lane, const Word* const* in) {
    result[values.words + lane] =
        checkedArithmetic(call.intrinsic, type.bits, in[0], in[1], result + lane * type.words);
  });
}

/// Combines one more lane into the `total` of a reduction.
void accumulate(ir::Intrinsic reduction, const ir::Type& type, Word* total, const Word* lane) {
  const Word* const both[] = {total, lane};
  const auto binary = [&](Opcode opcode) {
    integerBinary<llvm::APInt>(opcode, type.bits, total, lane, total);
  };
  switch (reduction) {
  case VectorReduceAdd: return binary(Opcode::Add);
  case VectorReduceMul: return binary(Opcode::Mul);
  case VectorReduceAnd: return binary(Opcode::And);
  case VectorReduceOr: return binary(Opcode::Or);
  case VectorReduceXor: return binary(Opcode::Xor);
  case VectorReduceSmin: return integerIntrinsic(Smin, type.bits, both, total);
  case VectorReduceSmax: return integerIntrinsic(Smax, type.bits, both, total);
  case VectorReduceUmin: return integerIntrinsic(Umin, type.bits, both, total);
  case VectorReduceUmax: return integerIntrinsic(Umax, type.bits, both, total);
  case VectorReduceFadd: return floatBinary(Opcode::FAdd, type.kind, total, lane, total);
  case VectorReduceFmul: return floatBinary(Opcode::FMul, type.kind, total, lane, total);
  case VectorReduceFmin: return floatIntrinsic(Minnum, type.kind, both, total);
  case VectorReduceFmax: return floatIntrinsic(Maxnum, type.kind, both, total);
  default: llvm_unreachable("not a reduction");
  }
}

/// Starts from the first operand, which is either a starting value or the vector, and so its first lane.
void reduce(const Instruction& call, const Word* const* operands, Word* result) {
  const ir::Type& type = *call.type;
  const bool hasStart = !call.operands[0].type->isVector();
  const size_t vector = hasStart ? 1 : 0;
  if (type.isFloat())
    floatIntrinsic(Canonicalize, type.kind, operands, result);
  else
    copyValue(type, operands[0], result);
  for (uint64_t lane = hasStart ? 0 : 1; lane < call.operands[vector].type->count; ++lane)
    accumulate(call.intrinsic, type, result, operands[vector] + lane * type.words);
}

void evaluateLane(const Instruction& call, const Word* const* operands, Word* result) {
  const ir::Type& type = call.type->lane();
  const ir::Intrinsic intrinsic = call.intrinsic;
  switch (intrinsic) {
  case Scmp:
  case Ucmp:
    return compareThreeWays(intrinsic == Scmp, laneOf(call, 0).bits, operands[0], operands[1], type.bits,
                            result);
  case Lround:
  case Llround: return roundToInteger(Round, laneOf(call, 0).kind, operands[0], type.bits, result);
  case Lrint:
  case Llrint: return roundToInteger(Rint, laneOf(call, 0).kind, operands[0], type.bits, result);
  case FptosiSat:
  case FptouiSat:
    return floatToInteger(intrinsic == FptosiSat, laneOf(call, 0).kind, operands[0], type.bits, result);
  case IsFpclass: *result = (classOf(laneOf(call, 0).kind, operands[0]) & *operands[1]) != 0; return;
  case Ptrmask: *result = *operands[0] & *operands[1]; return;
  case IsConstant: *result = 0; return;
  case GetRounding: *result = 1; return;
  case Objectsize: {
    const bool wantsMinimum = *operands[1] != 0;
    return store(wantsMinimum ? llvm::APInt::getZero(type.bits) : llvm::APInt::getAllOnes(type.bits), result);
  }
  case Expect:
  case ExpectWithProbability:
  case LaunderInvariantGroup:
  case StripInvariantGroup:
  case ThreadlocalAddress:
  case Annotation:
  case PtrAnnotation:
  case ArithmeticFence: return copyValue(type, operands[0], result);
  default:
    if (type.isFloat())
      return floatIntrinsic(intrinsic, type.kind, operands, result);
    return integerIntrinsic(intrinsic, type.bits, operands, result);
  }
}

} // namespace

void evaluateIntrinsic(const Instruction& call, const Word* const* operands, Word* result) {
  if (call.intrinsic >= SaddWithOverflow && call.intrinsic <= UmulWithOverflow)
    return withOverflow(call, operands, result);
  if (call.intrinsic >= VectorReduceAdd && call.intrinsic <= VectorReduceFmax)
    return reduce(call, operands, result);
  if (!call.type->isVector())
    return evaluateLane(call, operands, result);
  forEachLane(call, call.type->count, operands, [&](uint64_t lane, const Word* const* in) {
    evaluateLane(call, in, result + lane * call.type->lane().words);
  });
}

} // namespace brownout::semantics
