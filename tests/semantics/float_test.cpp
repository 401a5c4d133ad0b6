#include "shapes.h"

#include <gtest/gtest.h>

#include <map>

namespace brownout::semantics::testing {
namespace {

using fmt::format;

Case keepingNaN(Case test) {
  test.keepsNaN = true;
  return test;
}

/// Rounds %a to the whole number %rounded. LLVM folds the intrinsics themselves only for half, float and
/// double.
std::string roundingOf(const Shape& shape, std::string_view name) {
  // When to step away from zero, given the signed `part` that truncation drops and twice its size.
  const std::map<std::string_view, std::string_view> steps = {
      {"trunc", "%step = fcmp false $T %a, %a"},
      {"floor", "%step = fcmp olt $T %part, zeroinitializer"},
      {"ceil", "%step = fcmp ogt $T %part, zeroinitializer"},
      {"round", "%step = fcmp oge $T %twice, %one"},
  };
  const std::string_view toEven = "%past = fcmp ogt $T %twice, %one; %tie = fcmp oeq $T %twice, %one;"
                                  "%oddTie = and $B %tie, %odd; %step = or $B %past, %oddTie";
  return format(
      "%i = call {0} @llvm.fptosi.sat($T %a); %whole = sitofp {0} %i to $T; %odd = trunc {0} %i to $B;"
      "%true = fcmp true $T %a, %a; %one = uitofp $B %true to $T; %part = fsub $T %a, %whole;"
      "%size = call $T @llvm.copysign($T %part, $T %one); %twice = fadd $T %size, %size; {1};"
      "%unit = call $T @llvm.copysign($T %one, $T %a); %away = fadd $T %whole, %unit;"
      "%near = select $B %step, $T %away, $T %whole; %signed = call $T @llvm.copysign($T %near, $T %a);"
      "%small = fcmp olt $T %size, %one; %rounded = select $B %small, $T %signed, $T %a;",
      shape.with("i128"), steps.contains(name) ? steps.at(name) : toEven);
}

TEST(Floats, Arithmetic) {
  for (const char* opcode : {"fadd", "fsub", "fmul", "fdiv", "frem"})
    expectAgreement(floatShapes(), binaryOf(opcode));
}

TEST(Floats, Comparisons) {
  for (const char* predicate : {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt",
                                "uge", "ult", "ule", "une", "true"})
    expectAgreement(floatShapes(), {{"$T", "$T"}, "$B", format("fcmp {} $T %a, %b", predicate)});
}

TEST(Floats, SignOperationsKeepANaN) {
  expectAgreement(floatShapes(), keepingNaN({{"$T"}, "$T", "fneg $T %a"}));
  expectAgreement(floatShapes(),
                  keepingNaN(callOf("fabs", 1, "call $T @llvm.copysign($T %a, $T zeroinitializer)")));
  expectAgreement(floatShapes(), keepingNaN(callOf("copysign", 2)));
}

TEST(Floats, RoundingToWholeNumbers) {
  for (const char* name : {"floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven"})
    for (const Shape& shape : floatShapes())
      expectAgreement({shape}, callOf(name, 1, roundingOf(shape, name) + "bitcast $T %rounded to $T"));
}

TEST(Floats, OnlyFmaIsFused) {
  expectAgreement(floatShapes(), callOf("fma", 3));
  Case unfused = callOf("fmuladd", 3, "%p = fmul $T %a, %b; fadd $T %p, %c");
  unfused.onlyByDefinition = true;
  expectAgreement(floatShapes(), unfused);
}

TEST(Floats, MinimaAndMaxima) {
  for (const char* name : {"minimum", "maximum", "minimumnum", "maximumnum"})
    expectAgreement(floatShapes(), callOf(name, 2));
  expectAgreement(floatShapes(), callOf("minnum", 2, "call $T @llvm.minimumnum($T %a, $T %b)"));
  expectAgreement(floatShapes(), callOf("maxnum", 2, "call $T @llvm.maximumnum($T %a, $T %b)"));
}

TEST(Floats, Canonicalize) {
  expectAgreement(floatShapes(), callOf("canonicalize", 1, "call $T @llvm.minimum($T %a, $T %a)"));
}

TEST(Floats, Classes) {
  for (const int mask : {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 0, 0x207, 0x3ff})
    expectAgreement(floatShapes(), {{"$T"}, "$B", format("call $B @llvm.is.fpclass($T %a, i32 {})", mask)});
}

TEST(Floats, ConversionsBetweenFormats) {
  for (const Shape& from : floatShapes())
    for (const Shape& to : floatShapes())
      if (to.lanes == 0 && to.bits != from.bits)
        expectAgreement({from}, castOf(to.bits < from.bits ? "fptrunc" : "fpext", from.with(to.lane)));
}

TEST(Floats, ConversionsToIntegersSaturate) {
  for (const Shape& shape : floatShapes()) {
    for (const char* integer : {"i1", "i8", "i32", "i63", "i64", "i128"}) {
      const std::string to = shape.with(integer);
      for (const char* opcode : {"fptosi", "fptoui"}) {
        const std::string saturating = format("call {} @llvm.{}.sat($T %a)", to, opcode);
        expectAgreement({shape}, castOf(opcode, to, saturating));
        expectAgreement({shape}, {{"$T"}, to, saturating});
      }
    }
  }
}

TEST(Floats, RoundingToIntegersSaturates) {
  for (const Shape& shape : floatShapes())
    for (const std::string name : {"lround", "llround", "lrint", "llrint"})
      for (const std::string& to : {shape.with("i32"), shape.with("i64")})
        expectAgreement({shape}, {{"$T"},
                                  to,
                                  format("call {} @llvm.{}($T %a)", to, name),
                                  roundingOf(shape, name.substr(name.find('r'))) +
                                      format("call {} @llvm.fptosi.sat($T %rounded)", to)});
}

TEST(Floats, ConversionsFromIntegers) {
  for (const Shape& to : floatShapes())
    for (const unsigned bits : {1, 16, 32, 64, 65, 208})
      for (const char* opcode : {"sitofp", "uitofp"})
        expectAgreement({integerShape(bits, to.lanes)}, castOf(opcode, to.type()));
}

TEST(Floats, ReductionsGoInLaneOrder) {
  const std::string lanes = "%x = extractelement <3 x $T> %a, i32 0; %y = extractelement <3 x $T> %a, i32 1;"
                            "%z = extractelement <3 x $T> %a, i32 2;";
  const std::vector<Shape> shapes = {{"half", 16}, {"float", 32}, {"double", 64}, {"fp128", 128}};
  for (const char* opcode : {"fadd", "fmul"})
    expectAgreement(shapes,
                    {{"<3 x $T>", "$T"},
                     "$T",
                     format("call $T @llvm.vector.reduce.{}($T %b, <3 x $T> %a)", opcode),
                     lanes + format("%p = {0} $T %b, %x; %q = {0} $T %p, %y; {0} $T %q, %z", opcode)});
  for (const char* end : {"min", "max"}) {
    expectAgreement(
        shapes,
        {{"<3 x $T>"},
         "$T",
         format("call $T @llvm.vector.reduce.f{}(<3 x $T> %a)", end),
         lanes + format("%p = call $T @llvm.{0}imumnum($T %x, $T %y); call $T @llvm.{0}imumnum($T %p, $T %z)",
                        end)});
    expectAgreement(shapes, {{"<1 x $T>"},
                             "$T",
                             format("call $T @llvm.vector.reduce.f{}(<1 x $T> %a)", end),
                             "extractelement <1 x $T> %a, i32 0"});
  }
}

TEST(Floats, AtomicOperations) {
  using enum ir::RmwOperation;
  const std::pair<ir::RmwOperation, const char*> definitions[] = {
      {FAdd, "fadd $T %a, %b"},
      {FSub, "fsub $T %a, %b"},
      {FMax, "call $T @llvm.maximumnum($T %a, $T %b)"},
      {FMin, "call $T @llvm.minimumnum($T %a, $T %b)"},
      {FMaximum, "call $T @llvm.maximum($T %a, $T %b)"},
      {FMinimum, "call $T @llvm.minimum($T %a, $T %b)"},
  };
  for (const auto& [operation, definition] : definitions)
    expectAgreement(
        floatShapes(),
        {.parameters = {"$T", "$T"}, .result = "$T", .definition = definition, .modifies = operation});
}

} // namespace
} // namespace brownout::semantics::testing
