// What LLVM's folder cannot judge, compared with the host's arithmetic and with known values.
#include "samples.h"
#include "semantics/floats.h"

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstring>

namespace brownout::semantics::testing {
namespace {

using ir::Intrinsic;
using ir::Opcode;
using ir::TypeKind;

Words wordsOf(const llvm::APInt& bits) {
  return {bits.getRawData(), bits.getRawData() + bits.getNumWords()};
}

long double onHost(const Words& words) {
  long double number = 0;
  std::memcpy(&number, words.data(), 10);
  return number;
}

Words canonical(long double number) {
  Words words = {0xc000'0000'0000'0000, 0x7fff};
  if (!std::isnan(number))
    std::memcpy(words.data(), &number, 10);
  return words;
}

/// Any 80 bits, but often with an exponent at either end or near 1.
Words anyEncoding(Samples& samples) {
  constexpr Word exponents[] = {0, 0, 1, 0x3ffe, 0x3fff, 0x4010, 0x7ffe, 0x7fff};
  return {samples.integer(64).getZExtValue(),
          exponents[samples.below(std::size(exponents))] | samples.below(2) << 15};
}

TEST(Hardware, OddX87EncodingsBehaveAsOnTheX87) {
  Samples samples;
  for (int trial = 0; trial < 3000; ++trial) {
    const Words a = anyEncoding(samples), b = anyEncoding(samples);
    SCOPED_TRACE(fmt::format("{::#x} {::#x}", a, b));
    const long double x = onHost(a), y = onHost(b);
    const std::pair<Opcode, long double> results[] = {
        {Opcode::FAdd, x + y}, {Opcode::FSub, x - y}, {Opcode::FMul, x * y}, {Opcode::FDiv, x / y}};
    Words actual(2);
    for (const auto& [opcode, expected] : results) {
      floatBinary(opcode, TypeKind::X86Fp80, a.data(), b.data(), actual.data());
      ASSERT_EQ(actual, canonical(expected)) << spelling(opcode);
    }
    const Word* operand = a.data();
    floatIntrinsic(Intrinsic::Sqrt, TypeKind::X86Fp80, &operand, actual.data());
    ASSERT_EQ(actual, canonical(std::sqrt(x)));
    floatIntrinsic(Intrinsic::Rint, TypeKind::X86Fp80, &operand, actual.data());
    ASSERT_EQ(actual, canonical(std::rint(x)));
    ASSERT_EQ(compareFloats(ir::Predicate::FOlt, TypeKind::X86Fp80, a.data(), b.data()), x < y);
    ASSERT_EQ(compareFloats(ir::Predicate::FUno, TypeKind::X86Fp80, a.data(), b.data()),
              std::isunordered(x, y));
    convertFloat(TypeKind::X86Fp80, a.data(), TypeKind::Double, actual.data());
    ASSERT_EQ(actual[0], std::isnan(x) ? 0x7ff8'0000'0000'0000 : std::bit_cast<Word>(static_cast<double>(x)));
    withSign(TypeKind::X86Fp80, a.data(), true, actual.data());
    ASSERT_EQ(actual, (Words{a[0], a[1] | 0x8000}));
  }
}

TEST(Hardware, WideRemaindersAndFusedProductsMatchTheHostLibrary) {
  Samples samples;
  const auto next = [&] {
    return wordsOf(samples.real(llvm::APFloat::x87DoubleExtended()).bitcastToAPInt());
  };
  for (int trial = 0; trial < 1000; ++trial) {
    const Words a = next(), b = next(), c = next();
    SCOPED_TRACE(fmt::format("{::#x} {::#x} {::#x}", a, b, c));
    const Word* const operands[] = {a.data(), b.data(), c.data()};
    Words actual(2);
    floatIntrinsic(Intrinsic::Fma, TypeKind::X86Fp80, operands, actual.data());
    ASSERT_EQ(actual, canonical(std::fma(onHost(a), onHost(b), onHost(c))));
    floatBinary(Opcode::FRem, TypeKind::X86Fp80, a.data(), b.data(), actual.data());
    ASSERT_EQ(actual, canonical(std::fmod(onHost(a), onHost(b))));
  }
}

TEST(Hardware, Fp128MatchesTheCompilersRoutines) {
  const auto quad = [](const Words& words) {
    return std::bit_cast<__float128>(std::array{words[0], words[1]});
  };
  Samples samples;
  const auto next = [&] { return wordsOf(samples.real(llvm::APFloat::IEEEquad()).bitcastToAPInt()); };
  for (int trial = 0; trial < 20000; ++trial) {
    const Words a = next(), b = next();
    const __float128 x = quad(a), y = quad(b);
    const std::pair<Opcode, __float128> results[] = {
        {Opcode::FAdd, x + y}, {Opcode::FSub, x - y}, {Opcode::FMul, x * y}, {Opcode::FDiv, x / y}};
    Words actual(2);
    for (const auto& [opcode, number] : results) {
      using Pair = std::array<Word, 2>;
      const Pair expected =
          __builtin_isnan(number) ? Pair{0, 0x7fff'8000'0000'0000} : std::bit_cast<Pair>(number);
      floatBinary(opcode, TypeKind::Fp128, a.data(), b.data(), actual.data());
      ASSERT_EQ((Pair{actual[0], actual[1]}), expected)
          << fmt::format("{} {::#x} {::#x}", spelling(opcode), a, b);
    }
    convertFloat(TypeKind::Fp128, a.data(), TypeKind::X86Fp80, actual.data());
    ASSERT_EQ(actual, canonical(static_cast<long double>(x))) << fmt::format("{::#x}", a);
  }
}

TEST(Hardware, SquareRootsInEveryFormat) {
  struct Row {
    TypeKind kind;
    Words two, root, minusOne, nan;
  };
  const Row rows[] = {
      {TypeKind::Half, {0x4000}, {0x3da8}, {0xbc00}, {0x7e00}},
      {TypeKind::BFloat, {0x4000}, {0x3fb5}, {0xbf80}, {0x7fc0}},
      {TypeKind::Float, {0x4000'0000}, {0x3fb5'04f3}, {0xbf80'0000}, {0x7fc0'0000}},
      {TypeKind::Double,
       {0x4000'0000'0000'0000},
       {0x3ff6'a09e'667f'3bcd},
       {0xbff0'0000'0000'0000},
       {0x7ff8'0000'0000'0000}},
      {TypeKind::Fp128,
       {0, 0x4000'0000'0000'0000},
       {0xc908'b2fb'1366'ea95, 0x3fff'6a09'e667'f3bc},
       {0, 0xbfff'0000'0000'0000},
       {0, 0x7fff'8000'0000'0000}},
  };
  for (const Row& row : rows) {
    const auto root = [&](const Words& value) {
      const Word* operand = value.data();
      Words result(value.size());
      floatIntrinsic(Intrinsic::Sqrt, row.kind, &operand, result.data());
      return result;
    };
    EXPECT_EQ(root(row.two), row.root);
    EXPECT_EQ(root(row.minusOne), row.nan);
  }
}

} // namespace
} // namespace brownout::semantics::testing
