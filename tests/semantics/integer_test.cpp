#include "shapes.h"

#include <gtest/gtest.h>

namespace brownout::semantics::testing {
namespace {

using fmt::format;

TEST(Integers, BinaryOperationsAndTheirTraps) {
  for (const char* opcode : {"add", "sub", "mul", "udiv", "urem", "and", "or", "xor"})
    expectAgreement(integerShapes(), binaryOf(opcode));
  // Nearly every signed division of <2 x i1> traps, which leaves too few results to compare.
  std::vector<Shape> shapes = integerShapes();
  std::erase_if(shapes, [](const Shape& shape) { return shape.bits == 1 && shape.lanes > 0; });
  for (const char* opcode : {"sdiv", "srem"})
    expectAgreement(shapes, binaryOf(opcode));
}

TEST(Integers, ShiftsTakeTheirAmountModuloTheWidth) {
  for (const char* opcode : {"shl", "lshr", "ashr"})
    expectAgreement(integerShapes(), binaryOf(opcode, format("%n = urem $T %b, $W; {} $T %a, %n", opcode)));
}

TEST(Integers, SaturatingShifts) {
  const std::string shift = "%n = urem $T %b, $W; %s = shl $T %a, %n; %zero = xor $T %a, %a;"
                            "%any = icmp eq $T %a, %a; %ones = sext $B %any to $T;";
  std::vector<Shape> shapes = integerShapes();
  std::erase_if(shapes, [](const Shape& shape) { return shape.bits == 1; });
  expectAgreement(shapes, callOf("ushl.sat", 2,
                                 shift + "%back = lshr $T %s, %n; %fits = icmp eq $T %back, %a;"
                                         "select $B %fits, $T %s, $T %ones"));
  expectAgreement(
      shapes,
      callOf("sshl.sat", 2,
             shift + "%back = ashr $T %s, %n; %fits = icmp eq $T %back, %a;"
                     "%one = zext $B %any to $T; %max = lshr $T %ones, %one; %min = xor $T %max, %ones;"
                     "%negative = icmp slt $T %a, %zero; %limit = select $B %negative, $T %min, $T %max;"
                     "select $B %fits, $T %s, $T %limit"));
}

TEST(Integers, Comparisons) {
  for (const char* predicate : {"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"}) {
    const Case test{{"$T", "$T"}, "$B", format("icmp {} $T %a, %b", predicate)};
    expectAgreement(integerShapes(), test);
    expectAgreement(pointerShapes(), test);
  }
}

TEST(Integers, ThreeWayComparisons) {
  for (const Shape& shape : integerShapes())
    for (const char* name : {"scmp", "ucmp"})
      for (const std::string& result : {shape.with("i2"), shape.with("i32"), shape.with("i65")})
        expectAgreement({shape},
                        {{"$T", "$T"}, result, format("call {} @llvm.{}($T %a, $T %b)", result, name)});
}

TEST(Integers, ChangesOfWidth) {
  for (const Shape& shape : integerShapes()) {
    for (const unsigned bits : {1, 9, 32, 64, 66, 256}) {
      const std::string to = shape.with(format("i{}", bits));
      if (bits < shape.bits)
        expectAgreement({shape}, castOf("trunc", to));
      if (bits > shape.bits)
        for (const char* opcode : {"zext", "sext"})
          expectAgreement({shape}, castOf(opcode, to));
    }
  }
}

TEST(Integers, Intrinsics) {
  for (const char* name : {"bitreverse", "ctpop"})
    expectAgreement(integerShapes(), callOf(name, 1));
  expectAgreement(
      {integerShape(16), integerShape(32, 2), integerShape(48), integerShape(64), integerShape(208)},
      callOf("bswap", 1));
  for (const char* name : {"smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"})
    expectAgreement(integerShapes(), callOf(name, 2));
  for (const char* name : {"fshl", "fshr"})
    expectAgreement(integerShapes(), callOf(name, 3));
}

TEST(Integers, PoisonArgumentsAreIgnored) {
  for (const char* name : {"abs", "ctlz", "cttz"})
    expectAgreement(integerShapes(), {{"$T"},
                                      "$T",
                                      format("call $T @llvm.{}($T %a, i1 true)", name),
                                      format("call $T @llvm.{}($T %a, i1 false)", name)});
}

TEST(Integers, OverflowFlags) {
  // The definition computes in a type wide enough to be exact, then sees whether truncating loses anything.
  for (const Shape& shape : integerShapes())
    for (const char sign : {'s', 'u'})
      for (const char* opcode : {"add", "sub", "mul"})
        expectAgreement(
            {shape},
            {{"$T", "$T"},
             "{$T, $B}",
             format("call {{$T, $B}} @llvm.{}{}.with.overflow($T %a, $T %b)", sign, opcode),
             format("%x = {0} $T %a to {1}; %y = {0} $T %b to {1}; %exact = {2} {1} %x, %y;"
                    "%value = trunc {1} %exact to $T; %back = {0} $T %value to {1};"
                    "%lost = icmp ne {1} %back, %exact; %r = insertvalue {{$T, $B}} poison, $T %value, 0;"
                    "insertvalue {{$T, $B}} %r, $B %lost, 1",
                    sign == 's' ? "sext" : "zext", shape.with("i512"), opcode)});
}

TEST(Integers, Reductions) {
  for (const char* name : {"add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"})
    for (const Shape& shape :
         {integerShape(1, 3), integerShape(8, 1), integerShape(32, 4), integerShape(65, 5)})
      expectAgreement(
          {shape}, {{"$T"}, shape.lane, format("call {} @llvm.vector.reduce.{}($T %a)", shape.lane, name)});
}

TEST(Integers, AtomicOperations) {
  using enum ir::RmwOperation;
  const std::pair<ir::RmwOperation, const char*> definitions[] = {
      {Xchg, "add $T %b, 0"},
      {Add, "add $T %a, %b"},
      {Sub, "sub $T %a, %b"},
      {And, "and $T %a, %b"},
      {Nand, "%n = and $T %a, %b; xor $T %n, -1"},
      {Or, "or $T %a, %b"},
      {Xor, "xor $T %a, %b"},
      {Max, "call $T @llvm.smax($T %a, $T %b)"},
      {Min, "call $T @llvm.smin($T %a, $T %b)"},
      {UMax, "call $T @llvm.umax($T %a, $T %b)"},
      {UMin, "call $T @llvm.umin($T %a, $T %b)"},
      {UIncWrap, "%w = icmp uge $T %a, %b; %n = add $T %a, 1; select i1 %w, $T 0, $T %n"},
      {UDecWrap, "%z = icmp eq $T %a, 0; %g = icmp ugt $T %a, %b; %w = or i1 %z, %g; %n = sub $T %a, 1;"
                 "select i1 %w, $T %b, $T %n"},
      {USubCond, "%g = icmp uge $T %a, %b; %n = sub $T %a, %b; select i1 %g, $T %n, $T %a"},
      {USubSat, "call $T @llvm.usub.sat($T %a, $T %b)"},
  };
  for (const auto& [operation, definition] : definitions) {
    expectAgreement(
        {integerShape(8), integerShape(32), integerShape(128)},
        {.parameters = {"$T", "$T"}, .result = "$T", .definition = definition, .modifies = operation});
  }
}

} // namespace
} // namespace brownout::semantics::testing
