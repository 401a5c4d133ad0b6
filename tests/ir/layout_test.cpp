// Layouts and address offsets against LLVM's own, on seeded random types.
#include "ir/module.h"
#include "ir/typing.h"
#include "support/error.h"

#include <gtest/gtest.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DerivedTypes.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/TargetParser/Triple.h>

#include <random>

namespace brownout::ir {
namespace {

struct TypePair {
  const Type* ours;
  llvm::Type* theirs;
};

class Layout : public testing::TestWithParam<std::string> {
protected:
  uint64_t below(uint64_t limit) { return random() % limit; }

  TypePair scalar() {
    const TypePair fixed[] = {{types.pointer(), llvm::PointerType::getUnqual(context)},
                              {types.simple(TypeKind::Half), llvm::Type::getHalfTy(context)},
                              {types.simple(TypeKind::BFloat), llvm::Type::getBFloatTy(context)},
                              {types.simple(TypeKind::Float), llvm::Type::getFloatTy(context)},
                              {types.simple(TypeKind::Double), llvm::Type::getDoubleTy(context)},
                              {types.simple(TypeKind::X86Fp80), llvm::Type::getX86_FP80Ty(context)},
                              {types.simple(TypeKind::Fp128), llvm::Type::getFP128Ty(context)}};
    if (below(2) == 0)
      return fixed[below(std::size(fixed))];
    const uint32_t bits = below(2) == 0 ? 8U << below(5) : 1 + below(200);
    return {types.integer(bits), llvm::Type::getIntNTy(context, bits)};
  }

  TypePair any(int depth) {
    const uint64_t count = below(6);
    switch (depth == 0 ? 0 : below(5)) {
    case 0: return scalar();
    case 1: {
      const TypePair lane = scalar();
      return {types.vector(lane.ours, count + 1), llvm::FixedVectorType::get(lane.theirs, count + 1)};
    }
    case 2: {
      const TypePair element = any(depth - 1);
      return {types.array(element.ours, count), llvm::ArrayType::get(element.theirs, count)};
    }
    default: break;
    }
    std::vector<const Type*> ours;
    std::vector<llvm::Type*> theirs;
    for (uint64_t i = 0; i < count; ++i) {
      const TypePair field = any(depth - 1);
      ours.push_back(field.ours);
      theirs.push_back(field.theirs);
    }
    const bool packed = below(4) == 0;
    return {types.structure(ours, packed), llvm::StructType::get(context, theirs, packed)};
  }

  std::mt19937_64 random{7};
  llvm::LLVMContext context;
  llvm::DataLayout reference{GetParam()};
  TypeTable types{GetParam()};
};

TEST_P(Layout, SizesMatchLlvm) {
  for (int round = 0; round < 2000; ++round) {
    const auto [ours, theirs] = any(3);
    SCOPED_TRACE(toString(*ours));
    ASSERT_EQ(ours->storeSize, reference.getTypeStoreSize(theirs));
    ASSERT_EQ(ours->allocSize, reference.getTypeAllocSize(theirs));
    ASSERT_EQ(ours->alignment, reference.getABITypeAlign(theirs).value());
    if (auto* structure = llvm::dyn_cast<llvm::StructType>(theirs)) {
      for (unsigned i = 0; i < ours->count; ++i)
        ASSERT_EQ(ours->byteOffset(i), reference.getStructLayout(structure)->getElementOffset(i));
    }
  }
}

TEST_P(Layout, AddressOffsetsMatchLlvm) {
  const auto wrap = llvm::maskTrailingOnes<uint64_t>(types.pointerBits());
  for (int round = 0; round < 2000; ++round) {
    const auto [ours, theirs] = any(4);
    std::deque<Constant> constants;
    Instruction address{.opcode = Opcode::GetElementPtr, .subject = ours, .operands = {{types.pointer(), 0}}};
    std::vector<llvm::Value*> indices;
    std::vector<int64_t> values{0};
    // Null stands for the pointer itself, which the first index steps along.
    for (const Type* container = nullptr; !container || (container->isAggregate() && container->count > 0) ||
                                          (container->isVector() && container->lane().bits % 8 == 0);) {
      const bool isField = container && container->kind == TypeKind::Struct;
      const uint32_t bits = isField ? 32 : 2 + below(63);
      const llvm::APInt index(bits, isField ? below(container->count) : below(200) - 100, true, true);
      const Type* type = types.integer(bits);
      constants.push_back({.kind = ConstantKind::Scalar, .type = type, .bits = {index.getZExtValue()}});
      address.operands.push_back(isField || below(2) == 0 ? Operand{type, none, &constants.back()}
                                                          : Operand{type, 1});
      indices.push_back(llvm::ConstantInt::get(context, index));
      values.push_back(index.getSExtValue());
      container = container ? &container->member(index.getZExtValue()) : ours;
    }
    ASSERT_EQ(resultType(types, address), types.pointer());
    const AddressOffset offset = addressOffset(address);
    uint64_t total = offset.constant;
    for (const AddressOffset::Term& term : offset.terms)
      total += term.scale * values[term.operand];
    ASSERT_EQ(total & wrap, reference.getIndexedOffsetInType(theirs, indices) & wrap) << toString(*ours);
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, Layout,
                         testing::Values(defaultDataLayout(Architecture::Msp430),
                                         defaultDataLayout(Architecture::Thumb),
                                         defaultDataLayout(Architecture::RiscV32),
                                         defaultDataLayout(Architecture::X86_64),
                                         // x86_64 before LLVM 18, and LLVM's defaults.
                                         "e-m:e-i64:64-f80:128-n8:16:32:64-S128", "e"),
                         [](const auto& info) { return std::to_string(info.index); });

TEST(Target, DefaultLayoutsAreLlvms) {
  for (const char* triple : {"msp430", "thumbv6m-none-eabi", "thumbv7em-none-eabihf", "riscv32-unknown-elf",
                             "x86_64-pc-linux-gnu"})
    EXPECT_EQ(Module(triple, "").dataLayout, llvm::Triple(triple).computeDataLayout()) << triple;
}

TEST(Target, OthersAreRefused) {
  for (const char* triple :
       {"aarch64-linux-gnu", "arm64-apple-macosx", "thumbebv7m-none-eabi", "riscv64", "i386"})
    EXPECT_THROW(architectureOf(triple), Error) << triple;
}

TEST(DataLayout, MalformedStringsAreRefused) {
  for (const char* text :
       {"E", "e-", "q", "i32", "i32:0", "i32:24", "i8:16", "p:32", "p:0:8", "S7", "i32:x", "a:3"})
    EXPECT_THROW(TypeTable{text}, Error) << text;
}

TEST(Types, MembersStartOnNewWords) {
  TypeTable types("e");
  const Type* mixed = types.structure(
      {types.integer(1), types.integer(65), types.vector(types.integer(8), 3), types.pointer()});
  EXPECT_EQ(mixed->words, 7U);
  EXPECT_EQ(mixed->wordOffset(3), 6U);
  EXPECT_EQ(types.array(mixed, 4)->wordOffset(2), 14U);
}

TEST(Types, NamedStructsStayDistinct) {
  TypeTable types("e");
  const Type* first = types.namedStructure("pair", {types.integer(8)}, false);
  const Type* second = types.namedStructure("pair", {types.integer(8)}, false);
  EXPECT_EQ(toString(*first), "%pair");
  EXPECT_EQ(toString(*second), "%pair.1");
  EXPECT_EQ(types.structure({first}), types.structure({first}));
  EXPECT_NE(types.structure({first}), types.structure({second}));
}

} // namespace
} // namespace brownout::ir
