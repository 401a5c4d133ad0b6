// The optimiser rewrites combinations of operations, which tests of single operations never show it.
#include "agreement.h"

#include <bit>

namespace brownout::codegen::testing {
namespace {

using ir::Intrinsic;
using ir::Opcode;
using ir::Type;

class Sequences : public Agreement {
protected:
  /// Each step uses the one before it, and the steps move between `number` and `other`.
  void addRandom(const Type* number, const Type* other) {
    program_ = {
        .inputs = {
            {number}, {number}, {number, samples.value(*number)}, {other}, {other, samples.value(*other)}}};
    valueTypes_.clear();
    for (const Program::Input& input : program_.inputs)
      valueTypes_.push_back(input.type);
    latest_ = 0;
    for (int step = 0; step < 5; ++step) {
      const Type* type = valueTypes_[latest_];
      const uint64_t kind = samples.below(6);
      if (kind == 0)
        append(conversion(type, type == number ? other : number));
      else if (kind == 1)
        appendChoice(type);
      else
        append(type->lane().isFloat() ? floatOperation(type) : integerOperation(type));
    }
    addProgram(program_);
  }

private:
  void append(ir::Instruction step) {
    const uint64_t chained = step.opcode == Opcode::Select ? 0 : samples.below(valueOperands(step).size());
    for (ir::Operand& operand : valueOperands(step)) {
      do
        operand.value = samples.below(valueTypes_.size());
      while (valueTypes_[operand.value] != operand.type);
    }
    step.operands[chained].value = latest_;
    latest_ = valueTypes_.size();
    valueTypes_.push_back(step.type);
    program_.steps.push_back(std::move(step));
  }

  void appendChoice(const Type* type) {
    const bool isFloat = type->lane().isFloat();
    const Type* condition = shaped(integer(1), type);
    ir::Instruction compare = operation(isFloat ? Opcode::FCmp : Opcode::ICmp, condition, {type, type});
    const uint64_t firstFloat = static_cast<uint64_t>(ir::Predicate::FFalse);
    compare.predicate =
        static_cast<ir::Predicate>(isFloat ? firstFloat + samples.below(16) : samples.below(firstFloat));
    append(compare);
    append(operation(Opcode::Select, type, {condition, type, type}));
  }

  ir::Instruction conversion(const Type* from, const Type* to) {
    using enum Opcode;
    const bool coin = samples.below(2);
    const bool grows = from->lane().bits < to->lane().bits;
    if (from->lane().bits == to->lane().bits && (coin || from->lane().isFloat() == to->lane().isFloat()))
      return operation(BitCast, to, {from});
    if (from->lane().isFloat())
      return operation(to->lane().isFloat() ? (grows ? FPExt : FPTrunc)
                                            : (samples.below(2) ? FPToSI : FPToUI),
                       to, {from});
    return operation(to->lane().isFloat() ? (samples.below(2) ? SIToFP : UIToFP)
                                          : (grows ? (coin ? ZExt : SExt) : Trunc),
                     to, {from});
  }

  ir::Instruction floatOperation(const Type* type) {
    using enum Intrinsic;
    constexpr Opcode opcodes[] = {Opcode::FAdd, Opcode::FSub, Opcode::FMul, Opcode::FDiv};
    constexpr Intrinsic unary[] = {Fabs, Fabs, Sqrt, Floor, Round, Canonicalize};
    constexpr Intrinsic binary[] = {Copysign, Copysign, Minnum, Maxnum, Minimum, Maximum};
    switch (samples.below(7)) {
    case 0: return operation(Opcode::FNeg, type, {type});
    case 1: return operation(samples.oneOf(unary), type, {type});
    case 2: return operation(samples.oneOf(binary), type, {type, type});
    case 3: return operation(samples.below(2) ? Fma : Fmuladd, type, {type, type, type});
    default: return operation(samples.oneOf(opcodes), type, {type, type});
    }
  }

  ir::Instruction integerOperation(const Type* type) {
    using enum Intrinsic;
    constexpr Intrinsic binary[] = {Smin, Umax, SaddSat, UsubSat, SshlSat};
    constexpr int opcodes = static_cast<int>(Opcode::Xor) - static_cast<int>(Opcode::Add) + 1;
    switch (samples.below(8)) {
    case 0: return operation(samples.oneOf(binary), type, {type, type});
    case 1: return operation(samples.below(2) ? Fshl : Fshr, type, {type, type, type});
    default:
      return operation(static_cast<Opcode>(static_cast<int>(Opcode::Add) + samples.below(opcodes)), type,
                       {type, type});
    }
  }

  Program program_;
  Types valueTypes_;
  ir::ValueId latest_ = 0;
};

TEST_F(Sequences, RandomChainsAgree) {
  const Type* single = types.simple(ir::TypeKind::Float);
  const Type* twice = types.simple(ir::TypeKind::Double);
  const Types common = {single, twice, single, twice, integer(8), integer(32), integer(64)};
  const Types all = floatScalars() + integerScalars();
  for (int program = 0; program < 600; ++program) {
    const Types& lanes = samples.below(4) ? common : all;
    const Type* shape = samples.below(4) ? single : types.vector(single, 2 + samples.below(3));
    const Type* number = shaped(samples.oneOf(lanes), shape);
    addRandom(number, shaped(samples.oneOf(lanes), shape));
  }
  expectAgreement();
}

TEST_F(Sequences, IdentitiesThatLlvmFoldsStillMakeNansCanonical) {
  const Type* single = types.simple(ir::TypeKind::Float);
  for (const Type* type : floatScalars() + floatVectors()) {
    for (const float number : {0.0F, -0.0F, 1.0F, -1.0F}) {
      for (const Opcode opcode : {Opcode::FAdd, Opcode::FSub, Opcode::FMul, Opcode::FDiv}) {
        const Type* singles = shaped(single, type);
        const Opcode cast = type->lane().bits < 32 ? Opcode::FPTrunc
                            : type == singles      ? Opcode::Freeze
                                                   : Opcode::FPExt;
        ir::Instruction arithmetic = operation(opcode, type, {type, type});
        arithmetic.operands[0].value = 1;
        arithmetic.operands[1].value = 2;
        addProgram({.inputs = {{singles, Words(type->lanes(), std::bit_cast<uint32_t>(number))}, {type}},
                    .steps = {operation(cast, type, {singles}), arithmetic}});
      }
    }
    if (const Type* quad = shaped(types.simple(ir::TypeKind::Fp128), type); quad != type) {
      ir::Instruction back = operation(Opcode::FPTrunc, type, {quad});
      back.operands[0].value = 1;
      addProgram({.inputs = {{type}}, .steps = {operation(Opcode::FPExt, quad, {type}), back}});
    }
  }
  expectAgreement();
}

TEST_F(Sequences, BfloatFmaRoundsOnce) {
  // 1.5 * (1 + 2^-7) is a tie, which the smallest addend of either sign must break.
  const Type* type = types.simple(ir::TypeKind::BFloat);
  addProgram({.inputs = {{type, Words{0x3fc0}}, {type, Words{0x3f81}}, {type}},
              .steps = {operation(Intrinsic::Fma, type, {type, type, type})}});
  expectAgreement();
}

} // namespace
} // namespace brownout::codegen::testing
