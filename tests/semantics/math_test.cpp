#include "semantics/math.h"
#include "support/error.h"

#include <gtest/gtest.h>

#include <bit>
#include <limits>

namespace brownout::semantics {
namespace {

using ir::Intrinsic;
using ir::Type;
using ir::TypeKind;
using Words = std::vector<Word>;
using Types = std::vector<const Type*>;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr Word canonicalNaN = 0x7ff8'0000'0000'0000;
constexpr Word signallingNaN = 0xfff0'0000'0000'0001;

Word bits(double number) {
  return std::bit_cast<Word>(number);
}
Word bits(float number) {
  return std::bit_cast<uint32_t>(number);
}

class Math : public ::testing::Test {
protected:
  MathFunction find(const auto& name, const Type* result, const Types& parameters) {
    return findMath(name, *types.function(result, parameters, false));
  }

  /// Empty if there is no such function.
  Words call(const auto& name, const Type* result, const Types& parameters, const Words& arguments) {
    const MathFunction function = find(name, result, parameters);
    Words words(function != nullptr ? result->words : 0, UINT64_MAX);
    if (function != nullptr)
      function(arguments.data(), words.data());
    return words;
  }

  Words callOnVectors(Intrinsic intrinsic, const Type* result, const Types& parameters,
                      const std::vector<Words>& arguments) {
    ir::Instruction instruction{.opcode = ir::Opcode::Call,
                                .intrinsic = intrinsic,
                                .type = result,
                                .subject = types.function(result, parameters, false)};
    std::vector<const Word*> operands;
    for (size_t i = 0; i < parameters.size(); ++i) {
      instruction.operands.push_back({parameters[i]});
      operands.push_back(arguments[i].data());
    }
    instruction.operands.push_back({types.pointer()});
    Words words(result->words, UINT64_MAX);
    evaluateMath(instruction, operands.data(), words.data());
    return words;
  }

  ir::TypeTable types{"e"};
  const Type* half = types.simple(TypeKind::Half);
  const Type* f32 = types.simple(TypeKind::Float);
  const Type* f64 = types.simple(TypeKind::Double);
  const Type* f80 = types.simple(TypeKind::X86Fp80);
  const Type* f128 = types.simple(TypeKind::Fp128);
  const Type* i16 = types.integer(16);
  const Type* i32 = types.integer(32);
  const Type* i64 = types.integer(64);
};

TEST_F(Math, EachNameComputesItsFunction) {
  struct Row {
    std::string name;
    std::vector<double> arguments;
    double expected;
  };
  // clang-format off
  const Row rows[] = {
      {"sin", {0.5}, 0.479425538604203},    {"cos", {0.5}, 0.877582561890373},   {"tan", {0.5}, 0.546302489843790},
      {"asin", {0.5}, 0.523598775598299},   {"acos", {0.5}, 1.047197551196598},  {"atan", {0.5}, 0.463647609000806},
      {"sinh", {0.5}, 0.521095305493747},   {"cosh", {0.5}, 1.127625965206381},  {"tanh", {0.5}, 0.462117157260010},
      {"asinh", {0.5}, 0.481211825059603},  {"acosh", {2}, 1.316957896924817},   {"atanh", {0.5}, 0.549306144334055},
      {"exp", {0.5}, 1.648721270700128},    {"exp2", {3}, 8},                    {"exp10", {2}, 100},
      {"expm1", {0.5}, 0.648721270700128},  {"log", {2}, 0.693147180559945},     {"log2", {8}, 3},
      {"log10", {100}, 2},                  {"log1p", {0.5}, 0.405465108108164}, {"logb", {10}, 3},
      {"erf", {0.5}, 0.520499877813047},    {"erfc", {0.5}, 0.479500122186953},  {"tgamma", {4}, 6},
      {"lgamma", {3}, 0.693147180559945},   {"j0", {1}, 0.765197686557967},      {"j1", {1}, 0.440050585744934},
      {"y0", {1}, 0.088256964215677},       {"y1", {1}, -0.781212821300289},     {"cbrt", {27}, 3},
      {"atan2", {1, 2}, 0.463647609000806}, {"pow", {2, 3}, 8},                  {"hypot", {3, 4}, 5},
      {"fdim", {5, 3}, 2},                  {"remainder", {5, 3}, -1},           {"fmod", {5, 3}, 2},
      {"fabs", {-2}, 2},                    {"sqrt", {9}, 3},                    {"floor", {-2.5}, -3},
      {"ceil", {2.25}, 3},                  {"trunc", {-2.75}, -2},              {"round", {2.5}, 3},
      {"rint", {2.5}, 2},                   {"nearbyint", {3.5}, 4},             {"roundeven", {-3.5}, -4},
      {"copysign", {2, -1}, -2},            {"fmin", {2, 1}, 1},                 {"fmax", {1, 2}, 2},
      {"fminimum", {2, 1}, 1},              {"fmaximum", {1, 2}, 2},             {"fminimum_num", {2, 1}, 1},
      {"fmaximum_num", {1, 2}, 2},          {"fma", {2, 3, 4}, 10},
  };
  // clang-format on
  for (const Row& row : rows) {
    SCOPED_TRACE(row.name);
    Words doubles, floats;
    for (const double argument : row.arguments) {
      doubles.push_back(bits(argument));
      floats.push_back(bits(static_cast<float>(argument)));
    }
    const Words wide = call(row.name, f64, Types(doubles.size(), f64), doubles);
    EXPECT_NEAR(std::bit_cast<double>(wide.at(0)), row.expected, 1e-13);
    const Words narrow = call(row.name + "f", f32, Types(floats.size(), f32), floats);
    EXPECT_NEAR(std::bit_cast<float>(static_cast<uint32_t>(narrow.at(0))), row.expected, 1e-5);
    if (const Intrinsic same = ir::intrinsicNamed("llvm." + row.name + ".f64");
        familyOf(same) == ir::IntrinsicFamily::Math) {
      EXPECT_EQ(call(same, f64, Types(doubles.size(), f64), doubles), wide);
    }
  }
}

TEST_F(Math, LongDoubleIsTheTargets) {
  EXPECT_EQ(call("powl", f64, {f64, f64}, {bits(2.0), bits(3.0)}), Words{bits(8.0)});
  EXPECT_EQ(call("powl", f80, {f80, f80}, {1ULL << 63, 0x4000, 3ULL << 62, 0x4000}),
            (Words{1ULL << 63, 0x4002}));
  EXPECT_EQ(call("acosl", f128, {f128}, {0, 0xbfff'0000'0000'0000}),
            (Words{0x8469'898c'c517'01b8, 0x4000'921f'b544'42d1}));
  EXPECT_EQ(call("nextafterl", f128, {f128, f128}, {0, 0, 0, 0x3fff'0000'0000'0000}), (Words{1, 0}));
}

TEST_F(Math, NextTowardSeesTheWholeLongDouble) {
  const Word justAboveOne[] = {1, 0x3fff'0000'0000'0000};
  EXPECT_EQ(call("nexttowardf", f32, {f32, f128}, {bits(1.0F), justAboveOne[0], justAboveOne[1]}),
            Words{bits(1.0F) + 1});
  EXPECT_EQ(call("nexttoward", f64, {f64, f80}, {bits(1.0), UINT64_MAX, 0x3ffe}), Words{bits(1.0) - 1});
  EXPECT_EQ(call("nexttoward", f64, {f64, f64}, {bits(0.0), bits(-0.0)}), Words{bits(-0.0)});
  EXPECT_EQ(call("nexttoward", f64, {f64, f64}, {bits(1.0), signallingNaN}), Words{canonicalNaN});
}

TEST_F(Math, IntegersAreTheTargetsAndSaturate) {
  EXPECT_EQ(call("ldexp", f64, {f64, i16}, {bits(3.0), 0xffff}), Words{bits(1.5)});
  EXPECT_EQ(call("scalbn", f64, {f64, i32}, {bits(3.0), 0xffff}), Words{bits(infinity)});
  EXPECT_EQ(call("scalbln", f64, {f64, i64}, {bits(3.0), 1ULL << 40}), Words{bits(infinity)});
  EXPECT_EQ(call("lround", i32, {f64}, {bits(-2.5)}), Words{0xffff'fffd});
  EXPECT_EQ(call("lrint", i32, {f64}, {bits(1e10)}), Words{0x7fff'ffff});
  EXPECT_EQ(call("llrintf", i64, {f32}, {bits(2.5F)}), Words{2});
  EXPECT_EQ(call("llround", i64, {f64}, {signallingNaN}), Words{0});
  EXPECT_EQ(call("ilogb", i16, {f64}, {bits(0.25)}), Words{0xfffe});
  EXPECT_EQ(call("ilogb", i16, {f64}, {bits(0.0)}), Words{0x8000});
  EXPECT_EQ(call("ilogb", i32, {f64}, {canonicalNaN}), Words{0x8000'0000});
  EXPECT_EQ(call("ilogb", i16, {f64}, {bits(-infinity)}), Words{0x7fff});
}

TEST_F(Math, NaNsAreAsForTheInstructions) {
  EXPECT_EQ(call("log", f64, {f64}, {bits(-1.0)}), Words{canonicalNaN});
  EXPECT_EQ(call("sin", f64, {f64}, {signallingNaN}), Words{canonicalNaN});
  EXPECT_EQ(call("fmin", f64, {f64, f64}, {signallingNaN, bits(1.0)}), Words{bits(1.0)});
  EXPECT_EQ(call("fmax", f64, {f64, f64}, {bits(-0.0), bits(0.0)}), Words{bits(0.0)});
  EXPECT_EQ(call("fabs", f64, {f64}, {signallingNaN}), Words{0x7ff0'0000'0000'0001});
  const Words unnormal = {1, 0x3fff};
  EXPECT_EQ(call("expl", f80, {f80}, unnormal), (Words{3ULL << 62, 0x7fff}));
}

TEST_F(Math, UnknownNamesAndUnfitTypesAreNotFound) {
  EXPECT_EQ(find("sine", f64, {f64}), nullptr);
  EXPECT_EQ(find("l", f64, {f64, i32}), nullptr);
  EXPECT_EQ(find("sin", f32, {f32}), nullptr);
  EXPECT_EQ(find("sinf", f64, {f64}), nullptr);
  EXPECT_EQ(find("sin", i32, {f64}), nullptr);
  EXPECT_EQ(find("sin", f64, {}), nullptr);
  EXPECT_EQ(find("pow", f64, {f64}), nullptr);
  EXPECT_EQ(find("ldexp", f64, {f64, types.integer(8)}), nullptr);
  EXPECT_EQ(find("frexp", f64, {f64, types.pointer()}), nullptr);
  EXPECT_EQ(find(Intrinsic::None, f64, {f64}), nullptr);
  EXPECT_THROW(callOnVectors(Intrinsic::Sin, i32, {i32}, {{0}}), Error);
}

TEST_F(Math, IntrinsicsWithoutAFunctionOfTheSameType) {
  EXPECT_EQ(call(Intrinsic::Exp2, half, {half}, {0x4200}), Words{0x4800});
  EXPECT_EQ(call(Intrinsic::Powi, f64, {f64, i16}, {bits(2.0), 0xfffd}), Words{bits(0.125)});
  EXPECT_EQ(call(Intrinsic::Powi, f32, {f32, i32}, {bits(-1.0F), 0x7fff'ffff}), Words{bits(-1.0F)});
  EXPECT_EQ(call(Intrinsic::Frexp, types.structure({f64, i32}), {f64}, {bits(0.1875)}),
            (Words{bits(0.75), 0xffff'fffe}));
  EXPECT_EQ(call(Intrinsic::Frexp, types.structure({f64, i32}), {f64}, {bits(infinity)}),
            (Words{bits(infinity), 0}));
  EXPECT_EQ(call(Intrinsic::Modf, types.structure({f32, f32}), {f32}, {bits(-2.5F)}),
            (Words{bits(-0.5F), bits(-2.0F)}));
  EXPECT_EQ(call(Intrinsic::Sincos, types.structure({f80, f80}), {f80}, {0, 0}),
            (Words{0, 0, 1ULL << 63, 0x3fff}));
}

TEST_F(Math, VectorsGoLaneByLane) {
  const Type* reals = types.vector(f64, 2);
  const Type* integers = types.vector(i32, 2);
  const Words x = {bits(3.0), bits(0.5)};
  EXPECT_EQ(callOnVectors(Intrinsic::Powi, reals, {reals, i32}, {x, {2}}), (Words{bits(9.0), bits(0.25)}));
  EXPECT_EQ(callOnVectors(Intrinsic::Ldexp, reals, {reals, integers}, {x, {1, 2}}),
            (Words{bits(6.0), bits(2.0)}));
  EXPECT_EQ(callOnVectors(Intrinsic::Frexp, types.structure({reals, integers}), {reals}, {x}),
            (Words{bits(0.75), bits(0.5), 2, 0}));
  EXPECT_EQ(callOnVectors(Intrinsic::Log2, f64, {f64}, {{bits(8.0)}}), Words{bits(3.0)});
}

} // namespace
} // namespace brownout::semantics
