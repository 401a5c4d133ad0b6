// Operations that move values and addresses about.
#include "shapes.h"

#include <gtest/gtest.h>

namespace brownout::semantics::testing {
namespace {

using fmt::format;

std::vector<Shape> laneShapes() {
  return {integerShape(1), integerShape(32), integerShape(65), {"float", 32}, {"x86_fp80", 80}, {"ptr", 32}};
}

void expectMoves(const std::vector<Shape>& shapes, Case test) {
  test.keepsNaN = test.poisonIsZero = true;
  expectAgreement(shapes, test);
}

TEST(Structure, SelectAndFreeze) {
  std::vector<Shape> shapes = laneShapes();
  shapes.insert(shapes.end(), {integerShape(8, 4), {"fp128", 128, 2}, {"{i8, [2 x i65], double}"}});
  expectMoves(shapes, {{"$B", "$T", "$T"}, "$T", "select $B %a, $T %b, $T %c"});
  expectMoves(shapes, {{"i1", "$T", "$T"}, "$T", "select i1 %a, $T %b, $T %c"});
  expectMoves(shapes, {{"$T"}, "$T", "freeze $T %a", "select i1 true, $T %a, $T %a"});
}

TEST(Structure, LanesPastTheEndAreZero) {
  for (const char* index : {"i2", "i8", "i128"}) {
    expectMoves(laneShapes(),
                {{"<3 x $T>", index}, "$T", format("extractelement <3 x $T> %a, {} %b", index)});
    expectMoves(
        laneShapes(),
        {{"<3 x $T>", "$T", index}, "<3 x $T>", format("insertelement <3 x $T> %a, $T %b, {} %c", index)});
  }
}

TEST(Structure, Shuffles) {
  expectMoves(
      laneShapes(),
      {{"<3 x $T>", "<3 x $T>"},
       "<6 x $T>",
       "shufflevector <3 x $T> %a, <3 x $T> %b, <6 x i32> <i32 5, i32 0, i32 poison, i32 3, i32 2, i32 2>"});
}

TEST(Structure, MembersOfAggregates) {
  const std::vector<Shape> aggregate = {{"{i8, [3 x {i65, <2 x half>}], {}, double}"}};
  const std::pair<const char*, const char*> members[] = {{"0", "i8"},        {"1", "[3 x {i65, <2 x half>}]"},
                                                         {"1, 1, 0", "i65"}, {"1, 2, 1", "<2 x half>"},
                                                         {"2", "{}"},        {"3", "double"}};
  for (const auto& [path, type] : members) {
    expectMoves(aggregate, {{"$T"}, type, format("extractvalue $T %a, {}", path)});
    expectMoves(aggregate, {{"$T", type}, "$T", format("insertvalue $T %a, {} %b, {}", type, path)});
  }
}

TEST(Structure, BitCasts) {
  const std::vector<std::vector<std::string>> sameSize = {
      {"i5", "<5 x i1>"},
      {"i16", "half", "bfloat", "<16 x i1>", "<4 x i4>"},
      {"i51", "<3 x i17>"},
      {"i64", "double", "<2 x float>", "<8 x i8>", "<1 x i64>"},
      {"i128", "fp128", "<2 x double>", "<4 x i32>"},
      {"i130", "<2 x i65>", "<10 x i13>"},
  };
  for (const std::vector<std::string>& types : sameSize)
    for (const std::string& from : types)
      for (const std::string& to : types)
        expectMoves(
            {{from}},
            castOf("bitcast", to, format("%i = bitcast $T %a to {0}; bitcast {0} %i to {1}", types[0], to)));
  expectMoves({{"x86_fp80"}}, castOf("bitcast", "i80"));
}

TEST(Structure, PointersAndIntegers) {
  for (const Shape& pointer : pointerShapes()) {
    for (const unsigned bits : {8, 32, 64, 128}) {
      expectAgreement({pointer}, {{format("i{}", bits)}, "$T", format("inttoptr i{} %a to $T", bits)});
      expectAgreement({pointer}, castOf("ptrtoint", format("i{}", bits)));
    }
    expectAgreement({pointer}, castOf("ptrtoaddr", "$I", "ptrtoint $T %a to $I"));
    expectAgreement({pointer}, {{"$T", "$I"},
                                "$T",
                                "call $T @llvm.ptrmask($T %a, $I %b)",
                                "%i = ptrtoint $T %a to $I; %m = and $I %i, %b; inttoptr $I %m to $T"});
    expectAgreement({pointer}, castOf("addrspacecast", "ptr addrspace(1)",
                                      "%i = ptrtoint $T %a to $I; inttoptr $I %i to ptr addrspace(1)"));
  }
}

TEST(Structure, ElementAddresses) {
  for (const char* index : {"i1", "i8", "i17", "i32", "i64", "i128"})
    expectAgreement(
        pointerShapes(),
        {{"$T", index, "i16"},
         "$T",
         format("getelementptr {{i8, [7 x <{{i8, i32}}>], i64}}, $T %a, {} %b, i32 1, i16 %c, i32 1",
                index)});
}

TEST(Structure, VectorsOfAddressesMixWithScalars) {
  // Bit n says whether operand n is a vector.
  for (unsigned vectors = 1; vectors < 8; ++vectors) {
    const std::string lanes[] = {"$T", "i8", "i64"};
    Case test{.result = "<2 x $T>", .onlyByDefinition = true};
    for (int n = 0; n < 3; ++n)
      test.parameters.push_back((vectors >> n & 1) != 0 ? format("<2 x {}>", lanes[n]) : lanes[n]);
    test.instruction = format("getelementptr [5 x i16], {} %a, {} %b, {} %c", test.parameters[0],
                              test.parameters[1], test.parameters[2]);
    for (int lane = 0; lane < 2; ++lane) {
      for (int n = 0; n < 3; ++n)
        test.definition +=
            format(fmt::runtime((vectors >> n & 1) != 0 ? "%{0}{1} = extractelement {2} %{0}, i32 {1};"
                                                        : "%{0}{1} = bitcast {2} %{0} to {2};"),
                   "abc"[n], lane, test.parameters[n]);
      test.definition += format("%p{0} = getelementptr [5 x i16], $T %a{0}, i8 %b{0}, i64 %c{0};", lane);
    }
    test.definition +=
        "%v = insertelement <2 x $T> poison, $T %p0, i32 0; insertelement <2 x $T> %v, $T %p1, i32 1";
    expectAgreement(pointerShapes(), test);
  }
}

TEST(Structure, HintsPassTheirOperandOn) {
  const std::pair<const char*, const char*> calls[] = {
      {"i65", "expect($T %a, $T 1)"},
      {"i32", "expect.with.probability($T %a, $T 1, double 0.5)"},
      {"ptr", "launder.invariant.group($T %a)"},
      {"ptr", "strip.invariant.group($T %a)"},
      {"ptr", "threadlocal.address($T %a)"},
      {"i32", "annotation($T %a, ptr null, ptr null, i32 1)"},
      {"ptr", "ptr.annotation($T %a, ptr null, ptr null, i32 1, ptr null)"},
      {"<2 x fp128>", "arithmetic.fence($T %a)"},
  };
  for (const auto& [type, call] : calls)
    expectMoves({{type, 32}}, {{"$T"}, "$T", format("call $T @llvm.{}", call), "bitcast $T %a to $T", true});
}

TEST(Structure, QueriesHaveFixedAnswers) {
  const std::string objectSize = "call $I @llvm.objectsize($T %a, i1 {}, i1 true, i1 false)";
  expectAgreement(pointerShapes(),
                  {{"$T"}, "$I", format(fmt::runtime(objectSize), false), "add $I -1, 0", true});
  expectAgreement(pointerShapes(),
                  {{"$T"}, "$I", format(fmt::runtime(objectSize), true), "add $I 0, 0", true});
  expectAgreement({{"i32"}, "i1", "call i1 @llvm.is.constant(i32 %a)", "add i1 0, 0", true});
  expectAgreement({{}, "i32", "call i32 @llvm.get.rounding()", "add i32 1, 0", true});
}

} // namespace
} // namespace brownout::semantics::testing
