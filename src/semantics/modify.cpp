// The operations of `atomicrmw`.
#include "semantics/evaluate.h"

#include "semantics/floats.h"
#include "semantics/lanes.h"
#include "semantics/narrow_int.h"

#include <llvm/Support/ErrorHandling.h>

namespace brownout::semantics {
namespace {

using llvm::APInt;
using enum ir::RmwOperation;

APInt modifyInteger(ir::RmwOperation operation, const APInt& old, const APInt& operand) {
  switch (operation) {
  case Add: return old + operand;
  case Sub: return old - operand;
  case And: return old & operand;
  case Nand: return ~(old & operand);
  case Or: return old | operand;
  case Xor: return old ^ operand;
  case Max: return llvm::APIntOps::smax(old, operand);
  case Min: return llvm::APIntOps::smin(old, operand);
  case UMax: return llvm::APIntOps::umax(old, operand);
  case UMin: return llvm::APIntOps::umin(old, operand);
  case UIncWrap: return old.uge(operand) ? APInt::getZero(old.getBitWidth()) : old + 1;
  case UDecWrap: return old.isZero() || old.ugt(operand) ? operand : old - 1;
  case USubCond: return old.uge(operand) ? old - operand : old;
  case USubSat: return old.usub_sat(operand);
  default: llvm_unreachable("not an operation on integers");
  }
}

void modifyFloat(ir::RmwOperation operation, ir::TypeKind kind, const Word* old, const Word* operand,
                 Word* result) {
  const Word* const both[] = {old, operand};
  switch (operation) {
  case FAdd: return floatBinary(ir::Opcode::FAdd, kind, old, operand, result);
  case FSub: return floatBinary(ir::Opcode::FSub, kind, old, operand, result);
  case FMax: return floatIntrinsic(ir::Intrinsic::Maxnum, kind, both, result);
  case FMin: return floatIntrinsic(ir::Intrinsic::Minnum, kind, both, result);
  case FMaximum: return floatIntrinsic(ir::Intrinsic::Maximum, kind, both, result);
  case FMinimum: return floatIntrinsic(ir::Intrinsic::Minimum, kind, both, result);
  default: llvm_unreachable("not an operation on floats");
  }
}

} // namespace

void modify(ir::RmwOperation operation, const ir::Type& type, const Word* old, const Word* operand,
            Word* result) {
  if (operation == Xchg)
    return copyValue(type, operand, result);
  const ir::Type& lane = type.lane();
  for (uint64_t at = 0; at < type.words; at += lane.words) {
    if (lane.isFloat())
      modifyFloat(operation, lane.kind, old + at, operand + at, result + at);
    else
      store(modifyInteger(operation, loadInteger(lane.bits, old + at), loadInteger(lane.bits, operand + at)),
            result + at);
  }
}

} // namespace brownout::semantics
