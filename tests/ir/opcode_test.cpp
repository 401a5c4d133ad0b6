#include "ir/opcode.h"

#include <gtest/gtest.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Intrinsics.h>

namespace brownout::ir {
namespace {

TEST(Intrinsics, AreToldFromOthersThatStartTheSame) {
  EXPECT_EQ(intrinsicNamed("memcpy"), Intrinsic::None);
  EXPECT_EQ(intrinsicNamed("llvm.memcpy.p0i8.p0i8.i16"), Intrinsic::Memcpy);
  EXPECT_EQ(intrinsicNamed("llvm.memcpy.inline.p0.p0.i32"), Intrinsic::MemcpyInline);
  EXPECT_EQ(intrinsicNamed("llvm.memcpy.element.unordered.atomic.p0.p0.i32"), Intrinsic::Unknown);
  EXPECT_EQ(intrinsicNamed("llvm.roundeven.bf16"), Intrinsic::Roundeven);
  EXPECT_EQ(intrinsicNamed("llvm.experimental.vector.reduce.v2.fadd.f32.v4f32"), Intrinsic::VectorReduceFadd);
  EXPECT_EQ(intrinsicNamed("llvm.flt.rounds"), Intrinsic::GetRounding);
}

TEST(Intrinsics, NoneOfLlvmsIsTakenForAnother) {
  const std::string_view names[] = {
      "",
      "",
#define INTRINSIC(id, name, family) name,
#include "ir/intrinsics.def"
  };
  for (unsigned id = 1; id < llvm::Intrinsic::num_intrinsics; ++id) {
    const std::string_view name = llvm::Intrinsic::getBaseName(id);
    const std::string_view ours = names[static_cast<int>(intrinsicNamed(name))];
    EXPECT_TRUE(ours.empty() || ours == name.substr(std::string_view("llvm.").size())) << name;
  }
}

TEST(Spellings, MatchLlvm) {
  for (int i = 0; i < 16; ++i)
    EXPECT_EQ(
        predicateSpelled(llvm::CmpInst::getPredicateName(static_cast<llvm::CmpInst::Predicate>(i)), true),
        static_cast<Predicate>(static_cast<int>(Predicate::FFalse) + i));
  for (int i = 0; i < 10; ++i)
    EXPECT_EQ(predicateSpelled(llvm::CmpInst::getPredicateName(
                                   static_cast<llvm::CmpInst::Predicate>(llvm::CmpInst::ICMP_EQ + i)),
                               false),
              static_cast<Predicate>(i));
  for (unsigned i = 0; i <= llvm::AtomicRMWInst::LAST_BINOP; ++i)
    EXPECT_EQ(rmwOperationSpelled(
                  llvm::AtomicRMWInst::getOperationName(static_cast<llvm::AtomicRMWInst::BinOp>(i))),
              static_cast<RmwOperation>(i));
}

} // namespace
} // namespace brownout::ir
