// Common operations must cost what they cost natively. These tests read the optimised LLVM code.
#include "agreement.h"

#include "codegen/host_compiler.h"
#include "codegen/operations.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace brownout::codegen::testing {
namespace {

using ir::Opcode;
using ir::Type;

bool isFree(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return llvm::isa<llvm::FreezeInst>(instruction) ||
         (call && call->getIntrinsicID() == llvm::Intrinsic::arithmetic_fence);
}

class Cost : public Agreement {
protected:
  /// The opcodes of a function that returns what `body` makes of its parameters.
  template <typename Body>
  static std::string opcodes(const Types& parameters, const Type* result, const Body& body) {
    HostCompiler compiler;
    llvm::IRBuilder<> builder(compiler.module().getContext());
    Operations operations(builder);
    std::vector<llvm::Type*> held;
    for (const Type* type : parameters)
      held.push_back(operations.typeOf(*type));
    auto* function = llvm::Function::Create(llvm::FunctionType::get(operations.typeOf(*result), held, false),
                                            llvm::Function::ExternalLinkage, "f", compiler.module());
    builder.SetInsertPoint(llvm::BasicBlock::Create(builder.getContext(), "", function));
    std::vector<llvm::Value*> arguments;
    for (llvm::Argument& argument : function->args())
      arguments.push_back(&argument);
    builder.CreateRet(body(operations, arguments));
    compiler.compile();

    std::string names;
    for (const llvm::Instruction& instruction : llvm::instructions(function))
      if (!isFree(instruction))
        names += std::string(names.empty() ? "" : " ") + instruction.getOpcodeName();
    return names;
  }

  static std::string opcodes(const ir::Instruction& instruction, bool nanBitsUnseen = false) {
    Types parameters;
    for (const ir::Operand& operand : valueOperands(instruction))
      parameters.push_back(operand.type);
    return opcodes(parameters, instruction.type, [&](Operations& operations, const auto& arguments) {
      return operations.emit(instruction, arguments, nanBitsUnseen);
    });
  }

  const Type* word = integer(32);
  const Type* single = types.simple(ir::TypeKind::Float);
};

TEST_F(Cost, ConstantShiftsAndDivisorsHaveNoGuard) {
  const ir::Word seven = 7;
  for (const Opcode opcode : {Opcode::LShr, Opcode::SDiv, Opcode::URem}) {
    const ir::Instruction instruction = operation(opcode, word, {word, word});
    const auto body = [&](Operations& operations, std::vector<llvm::Value*> operands) {
      operands.push_back(operations.constant(*word, &seven));
      const Operations::DivisionFaults faults = operations.divisionFaults(instruction, operands);
      EXPECT_EQ(faults.byZero, nullptr);
      EXPECT_EQ(faults.overflow, nullptr);
      return operations.emit(instruction, operands, false);
    };
    EXPECT_EQ(opcodes({word}, word, body), std::string(spelling(opcode)) + " ret");
  }
}

TEST_F(Cost, MakingANanCanonicalStaysABranch) {
  EXPECT_EQ(opcodes(operation(Opcode::FAdd, single, {single, single})), "fadd fcmp br br phi ret");
}

TEST_F(Cost, UnseenNansAreLeftAlone) {
  EXPECT_EQ(opcodes(operation(ir::Intrinsic::Fmuladd, single, {single, single, single}), true),
            "fmul fadd ret");
}

TEST_F(Cost, VectorsStayVectors) {
  const Type* singles = types.vector(single, 4);
  const Type* words = types.vector(word, 4);
  EXPECT_EQ(opcodes(operation(Opcode::FMul, singles, {singles, singles})), "fmul fcmp select ret");
  EXPECT_EQ(opcodes(operation(Opcode::Shl, words, {words, words})), "and shl ret");
}

} // namespace
} // namespace brownout::codegen::testing
