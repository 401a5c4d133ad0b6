#include "agreement.h"

namespace brownout::codegen::testing {
namespace {

using ir::Intrinsic;
using ir::Opcode;
using ir::Type;

/// The enumerators from `first` to `last`.
template <typename Enum>
std::vector<Enum> range(Enum first, Enum last) {
  std::vector<Enum> all;
  for (int index = static_cast<int>(first); index <= static_cast<int>(last); ++index)
    all.push_back(static_cast<Enum>(index));
  return all;
}

ir::Instruction comparison(Opcode opcode, ir::Predicate predicate, const Type* result, const Type* type) {
  ir::Instruction instruction = operation(opcode, result, {type, type});
  instruction.predicate = predicate;
  return instruction;
}

TEST_F(Agreement, IntegerArithmetic) {
  for (const Type* type : integerScalars() + integerVectors())
    for (const Opcode opcode : range(Opcode::Add, Opcode::Xor))
      add(operation(opcode, type, {type, type}));
  expectAgreement();
}

TEST_F(Agreement, Comparisons) {
  for (const Type* type : integerScalars() + integerVectors() + Types{types.pointer()})
    for (const ir::Predicate predicate : range(ir::Predicate::Eq, ir::Predicate::Sle))
      add(comparison(Opcode::ICmp, predicate, shaped(integer(1), type), type));
  for (const Type* type : floatScalars() + floatVectors())
    for (const ir::Predicate predicate : range(ir::Predicate::FFalse, ir::Predicate::FTrue))
      add(comparison(Opcode::FCmp, predicate, shaped(integer(1), type), type));
  expectAgreement();
}

TEST_F(Agreement, BitIntrinsics) {
  using enum Intrinsic;
  for (const Type* type : integerScalars() + integerVectors() + Types{integer(48)}) {
    for (const Intrinsic intrinsic : {Abs, Ctlz, Cttz})
      add(operation(intrinsic, type, {type, integer(1)}), 1);
    for (const Intrinsic intrinsic : {Bitreverse, Ctpop})
      add(operation(intrinsic, type, {type}));
    for (const Intrinsic intrinsic : {Fshl, Fshr})
      add(operation(intrinsic, type, {type, type, type}));
    if (type->lane().bits % 16 == 0)
      add(operation(Bswap, type, {type}));
  }
  expectAgreement();
}

TEST_F(Agreement, BoundedIntrinsics) {
  using enum Intrinsic;
  for (const Type* type : integerScalars() + integerVectors()) {
    for (const Intrinsic intrinsic : range(Smin, Umax))
      add(operation(intrinsic, type, {type, type}));
    for (const Intrinsic intrinsic : range(SaddSat, UshlSat))
      add(operation(intrinsic, type, {type, type}));
    for (const Intrinsic intrinsic : range(SaddWithOverflow, UmulWithOverflow))
      add(operation(intrinsic, types.structure({type, shaped(integer(1), type)}), {type, type}));
    add(operation(Scmp, shaped(integer(2), type), {type, type}));
    add(operation(Ucmp, shaped(integer(32), type), {type, type}));
  }
  expectAgreement();
}

TEST_F(Agreement, FloatArithmetic) {
  using enum Intrinsic;
  for (const Type* type : floatScalars() + floatVectors()) {
    for (const Opcode opcode : range(Opcode::FAdd, Opcode::FRem))
      add(operation(opcode, type, {type, type}));
    add(operation(Opcode::FNeg, type, {type}));
    for (const Intrinsic intrinsic : {Fabs, Sqrt, Canonicalize, ArithmeticFence})
      add(operation(intrinsic, type, {type}));
    for (const Intrinsic intrinsic : range(Floor, Roundeven))
      add(operation(intrinsic, type, {type}));
    for (const Intrinsic intrinsic : range(Minnum, Maximumnum))
      add(operation(intrinsic, type, {type, type}));
    add(operation(Copysign, type, {type, type}));
    for (const Intrinsic intrinsic : {Fma, Fmuladd})
      add(operation(intrinsic, type, {type, type, type}));
  }
  expectAgreement();
}

TEST_F(Agreement, FloatClasses) {
  const auto addTest = [&](const Type* type, ir::Word classes) {
    add(operation(Intrinsic::IsFpclass, shaped(integer(1), type), {type, integer(32)}), classes);
  };
  for (const Type* type : floatScalars())
    for (int bit = 0; bit < 10; ++bit)
      addTest(type, 1 << bit);
  for (const Type* type : floatScalars() + floatVectors())
    for (int repeat = 0; repeat < 4; ++repeat)
      addTest(type, samples.below(1024));
  expectAgreement();
}

TEST_F(Agreement, ConversionsBetweenIntegersAndFloats) {
  for (const Type* floating : floatScalars() + floatVectors()) {
    const Types lanes = floating->isVector()
                            ? Types{integer(1), integer(7), integer(16), integer(32), integer(64)}
                            : integerScalars() + Types{integer(60), integer(100)};
    for (const Type* lane : lanes) {
      const Type* whole = shaped(lane, floating);
      for (const Opcode opcode : {Opcode::FPToSI, Opcode::FPToUI})
        add(operation(opcode, whole, {floating}));
      for (const Opcode opcode : {Opcode::SIToFP, Opcode::UIToFP})
        add(operation(opcode, floating, {whole}));
    }
    for (const Intrinsic intrinsic : {Intrinsic::Lround, Intrinsic::Lrint, Intrinsic::FptosiSat})
      add(operation(intrinsic, shaped(integer(32), floating), {floating}));
    for (const Intrinsic intrinsic : {Intrinsic::Llround, Intrinsic::Llrint, Intrinsic::FptouiSat})
      add(operation(intrinsic, shaped(integer(64), floating), {floating}));
  }
  expectAgreement();
}

TEST_F(Agreement, ChangesOfWidth) {
  for (const Type* from : floatScalars() + floatVectors())
    for (const Type* lane : floatScalars())
      if (lane->bits != from->lane().bits)
        add(operation(lane->bits < from->lane().bits ? Opcode::FPTrunc : Opcode::FPExt, shaped(lane, from),
                      {from}));
  for (const Type* from : integerScalars() + integerVectors()) {
    for (const Type* lane : integerScalars()) {
      if (lane->bits < from->lane().bits)
        add(operation(Opcode::Trunc, shaped(lane, from), {from}));
      if (lane->bits > from->lane().bits)
        for (const Opcode opcode : {Opcode::ZExt, Opcode::SExt})
          add(operation(opcode, shaped(lane, from), {from}));
    }
    const Type* pointer = shaped(types.pointer(), from);
    add(operation(Opcode::IntToPtr, pointer, {from}));
    add(operation(Opcode::PtrToInt, from, {pointer}));
  }
  add(operation(Opcode::PtrToAddr, integer(32), {types.pointer()}));
  add(operation(Opcode::AddrSpaceCast, types.pointer(1), {types.pointer()}));
  expectAgreement();
}

TEST_F(Agreement, Bitcasts) {
  Types all = integerScalars() + integerVectors() + floatScalars() + floatVectors();
  for (const uint32_t bits : {5, 21, 48, 80, 160})
    all = all + Types{integer(bits), types.vector(integer(1), bits)};
  all = all + Types{types.vector(integer(3), 7), types.vector(integer(24), 2), types.vector(integer(4), 16)};
  for (const Type* from : all)
    for (const Type* to : all)
      if (from != to && from->lanes() * from->lane().bits == to->lanes() * to->lane().bits)
        add(operation(Opcode::BitCast, to, {from}));
  expectAgreement();
}

TEST_F(Agreement, Reductions) {
  using enum Intrinsic;
  for (const Type* type : integerVectors())
    for (const Intrinsic intrinsic : range(VectorReduceAdd, VectorReduceUmax))
      add(operation(intrinsic, &type->lane(), {type}));
  for (const Type* type : floatVectors()) {
    for (const Intrinsic intrinsic : {VectorReduceFadd, VectorReduceFmul})
      add(operation(intrinsic, &type->lane(), {&type->lane(), type}));
    for (const Intrinsic intrinsic : {VectorReduceFmin, VectorReduceFmax})
      add(operation(intrinsic, &type->lane(), {type}));
  }
  expectAgreement();
}

TEST_F(Agreement, MovesOfLanes) {
  for (const Type* type : integerVectors() + floatVectors() + Types{types.vector(types.pointer(), 2)}) {
    for (const Type* index : {integer(1), integer(3), integer(32), integer(128)}) {
      add(operation(Opcode::ExtractElement, &type->lane(), {type, index}));
      add(operation(Opcode::InsertElement, type, {type, &type->lane(), index}));
    }
    for (const uint64_t lanes : {uint64_t{1}, type->count, type->count + 3}) {
      ir::Instruction shuffle =
          operation(Opcode::ShuffleVector, types.vector(&type->lane(), lanes), {type, type});
      for (uint64_t lane = 0; lane < lanes; ++lane)
        shuffle.indices.push_back(samples.below(5) ? samples.below(2 * type->count) : ir::none);
      add(shuffle);
    }
    add(operation(Opcode::Select, type, {shaped(integer(1), type), type, type}));
  }
  expectAgreement();
}

TEST_F(Agreement, MovesOfWholeValues) {
  for (const Type* type :
       integerScalars() + integerVectors() + floatScalars() + floatVectors() + aggregates()) {
    add(operation(Opcode::Select, type, {integer(1), type, type}));
    add(operation(Opcode::Freeze, type, {type}));
  }
  for (const Type* type : aggregates()) {
    for (uint32_t first = 0; first < type->count; ++first) {
      std::vector<uint32_t> path;
      for (const Type* member = type; member->isAggregate() && member->count > 0;) {
        path.push_back(path.empty() ? first : samples.below(member->count));
        member = &member->member(path.back());
        for (ir::Instruction instruction : {operation(Opcode::ExtractValue, member, {type}),
                                            operation(Opcode::InsertValue, type, {type, member})}) {
          instruction.indices = path;
          add(instruction);
        }
      }
    }
  }
  expectAgreement();
}

TEST_F(Agreement, Addresses) {
  ir::TypeTable narrow("e-p:16:16");
  ir::TypeTable wide("e");
  for (ir::TypeTable* table : {&narrow, &types, &wide}) {
    const Type* pointer = table->pointer();
    const Type* pointers = table->vector(pointer, 4);
    for (const uint32_t bits : {1, 7, 16, 32, 64, 128}) {
      const Type* index = table->integer(bits);
      const Type* indices = table->vector(index, 4);
      // In the last, the only vector is an index that was folded into the constant.
      for (const Types& operands :
           {Types{pointer, index, index}, Types{pointers, index, index}, Types{pointer, index, indices},
            Types{pointers, indices, index}, Types{pointer, index, index, indices}}) {
        const bool isScalar = operands == Types{pointer, index, index};
        ir::Instruction address = operation(Opcode::GetElementPtr, isScalar ? pointer : pointers, operands);
        address.offset.constant = samples.value(*integer(64))[0];
        for (const uint32_t operand : {1, 2})
          address.offset.terms.push_back({operand, samples.value(*integer(33))[0]});
        add(address);
      }
    }
    const Type* mask = table->integer(pointer->bits);
    add(operation(Intrinsic::Ptrmask, pointer, {pointer, mask}));
    add(operation(Intrinsic::Ptrmask, pointers, {pointers, table->vector(mask, 4)}));
  }
  expectAgreement();
}

TEST_F(Agreement, Hints) {
  using enum Intrinsic;
  const Type* pointer = types.pointer();
  const Type* word = integer(32);
  const Type* flag = integer(1);
  add(operation(Expect, word, {word, word}));
  add(operation(ExpectWithProbability, word, {word, word, types.simple(ir::TypeKind::Double)}), 0);
  add(operation(IsConstant, flag, {word}));
  add(operation(Objectsize, word, {pointer, flag, flag, flag}));
  add(operation(Objectsize, integer(64), {pointer, flag, flag, flag}));
  for (const Intrinsic intrinsic : {LaunderInvariantGroup, StripInvariantGroup, ThreadlocalAddress})
    add(operation(intrinsic, pointer, {pointer}));
  add(operation(Annotation, word, {word, pointer, pointer, word}));
  add(operation(PtrAnnotation, pointer, {pointer, pointer, pointer, word, pointer}));
  add(operation(GetRounding, word, {}));
  expectAgreement();
}

TEST_F(Agreement, AtomicModifications) {
  using enum ir::RmwOperation;
  for (const ir::RmwOperation rmw : range(Xchg, USubSat)) {
    const bool isFloat = rmw >= FAdd && rmw <= FMinimum;
    for (const Type* type :
         isFloat ? floatScalars() + floatVectors() : Types{integer(8), integer(32), integer(128)}) {
      ir::Instruction instruction = operation(Opcode::AtomicRmw, type, {type, type});
      instruction.rmw = rmw;
      add(instruction);
    }
  }
  expectAgreement();
}

} // namespace
} // namespace brownout::codegen::testing
