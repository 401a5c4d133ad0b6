#include "folder.h"

#include "samples.h"
#include "semantics/evaluate.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/SourceMgr.h>

#include <stdexcept>

namespace brownout::semantics::testing {
namespace {

using llvm::cast;
using llvm::Constant;
using llvm::dyn_cast;
using llvm::isa;

constexpr int trials = 150;

std::string functionText(const Case& test, std::string_view name, std::string body) {
  const size_t last = body.rfind(';');
  body.insert(last == std::string::npos ? 0 : last + 1, "%result = ");
  std::ranges::replace(body, ';', '\n');
  std::vector<std::string> parameters;
  parameters.reserve(test.parameters.size());
  for (const std::string& type : test.parameters)
    parameters.push_back(fmt::format("{} %{}", type, static_cast<char>('a' + parameters.size())));
  return fmt::format("define {0} @{1}({2}) {{\n{3}\nret {0} %result\n}}\n", test.result, name,
                     fmt::join(parameters, ", "), body);
}

/// Calls `visit` on each scalar of a constant. False if LLVM left part of it as an expression.
template <typename Visit>
bool forEachScalar(const Constant& constant, const Visit& visit) {
  const llvm::Type* type = constant.getType();
  if (!type->isVectorTy() && !type->isAggregateType())
    return visit(constant);
  if (isa<llvm::ConstantExpr>(constant))
    return false;
  for (unsigned i = 0; const Constant* member = constant.getAggregateElement(i); ++i)
    if (!forEachScalar(*member, visit))
      return false;
  return true;
}

class Comparison {
public:
  Comparison(const Case& test, const std::string& dataLayout) : test_(test), types_(dataLayout) {
    std::string text = fmt::format("target datalayout = \"{}\"\n", dataLayout);
    if (!test.instruction.empty())
      text += functionText(test, "subject", test.instruction);
    if (!test.definition.empty())
      text += functionText(test, "definition", test.definition);
    llvm::SMDiagnostic diagnostic;
    module_ = llvm::parseAssemblyString(text, diagnostic, context_);
    if (!module_)
      throw std::invalid_argument(diagnostic.getMessage().str() + " in\n" + text);
    subject_ = module_->getFunction("subject");
    definition_ = module_->getFunction("definition");
    if (subject_ != nullptr)
      model_ = modelOf(subject_->front().front());
  }

  void run() {
    const llvm::Function& function = subject_ != nullptr ? *subject_ : *definition_;
    const ir::Type& resultType = *modelOf(*function.getReturnType());
    int compared = 0;
    for (int trial = 0; trial < trials; ++trial) {
      std::vector<Constant*> arguments;
      for (const llvm::Argument& parameter : function.args())
        arguments.push_back(sample(parameter.getType()));
      const std::vector<Words> operands = operandsFor(arguments);
      const std::string shown = fmt::format("operands {:::#x}", operands);

      // Every word of the result has to be written, and none after it.
      Words actual(resultType.words + 1, filler);
      const Fault fault = compute(resultType, operands, actual.data());
      ASSERT_EQ(actual.back(), filler) << shown;
      actual.pop_back();
      ASSERT_EQ(fault, expectedFault(arguments)) << shown;
      if (const std::optional<Words> expected =
              fault == Fault::None ? expectedFor(arguments) : std::nullopt) {
        ASSERT_EQ(actual, *expected) << shown;
        ++compared;
      } else {
        ASSERT_NE(fault, Fault::None) << "LLVM gave no result for " << shown;
      }
    }
    EXPECT_GE(compared, trials / 10);
  }

private:
  static constexpr Word filler = 0xa5a5'a5a5'a5a5'a5a5;

  const ir::Type* modelOf(const llvm::Type& type) {
    if (const auto* vector = dyn_cast<llvm::FixedVectorType>(&type))
      return types_.vector(modelOf(*vector->getElementType()), vector->getNumElements());
    switch (type.getTypeID()) {
    case llvm::Type::IntegerTyID: return types_.integer(type.getIntegerBitWidth());
    case llvm::Type::PointerTyID: return types_.pointer(type.getPointerAddressSpace());
    case llvm::Type::HalfTyID: return types_.simple(ir::TypeKind::Half);
    case llvm::Type::BFloatTyID: return types_.simple(ir::TypeKind::BFloat);
    case llvm::Type::FloatTyID: return types_.simple(ir::TypeKind::Float);
    case llvm::Type::DoubleTyID: return types_.simple(ir::TypeKind::Double);
    case llvm::Type::X86_FP80TyID: return types_.simple(ir::TypeKind::X86Fp80);
    case llvm::Type::FP128TyID: return types_.simple(ir::TypeKind::Fp128);
    case llvm::Type::ArrayTyID:
      return types_.array(modelOf(*type.getArrayElementType()), type.getArrayNumElements());
    default: break;
    }
    std::vector<const ir::Type*> fields;
    for (const llvm::Type* field : type.subtypes())
      fields.push_back(modelOf(*field));
    return types_.structure(fields);
  }

  template <typename Enum>
  static Enum spelled(std::string_view text, Enum first) {
    while (spelling(first) != text)
      first = static_cast<Enum>(static_cast<int>(first) + 1);
    return first;
  }

  ir::AddressOffset offsetOf(const llvm::GEPOperator& gep) {
    const unsigned bits = layout().getIndexTypeSizeInBits(gep.getType());
    llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4> scales;
    llvm::APInt constant(bits, 0);
    EXPECT_TRUE(gep.collectOffset(layout(), bits, scales, constant));
    ir::AddressOffset offset{.constant = constant.getZExtValue()};
    for (const llvm::Use& index : gep.indices())
      if (scales.contains(index.get()))
        offset.terms.push_back({index.getOperandNo(), scales[index.get()].getZExtValue()});
    return offset;
  }

  ir::Instruction modelOf(const llvm::Instruction& instruction) {
    ir::Instruction model{.opcode = spelled(instruction.getOpcodeName(), ir::Opcode{}),
                          .type = modelOf(*instruction.getType())};
    for (const llvm::Use& operand : instruction.operands())
      model.operands.push_back({modelOf(*operand->getType())});
    if (const auto* call = dyn_cast<llvm::CallInst>(&instruction))
      model.intrinsic = ir::intrinsicNamed(call->getCalledFunction()->getName());
    if (const auto* compare = dyn_cast<llvm::CmpInst>(&instruction))
      model.predicate = spelled(llvm::CmpInst::getPredicateName(compare->getPredicate()),
                                compare->isFPPredicate() ? ir::Predicate::FFalse : ir::Predicate::Eq);
    if (const auto* shuffle = dyn_cast<llvm::ShuffleVectorInst>(&instruction))
      model.indices.assign(shuffle->getShuffleMask().begin(), shuffle->getShuffleMask().end());
    if (const auto* extract = dyn_cast<llvm::ExtractValueInst>(&instruction))
      model.indices.assign(extract->idx_begin(), extract->idx_end());
    if (const auto* insert = dyn_cast<llvm::InsertValueInst>(&instruction))
      model.indices.assign(insert->idx_begin(), insert->idx_end());
    if (const auto* gep = dyn_cast<llvm::GEPOperator>(&instruction))
      model.offset = offsetOf(*gep);
    EXPECT_TRUE(model.isPure());
    return model;
  }

  [[nodiscard]] const llvm::DataLayout& layout() const { return module_->getDataLayout(); }

  Constant* sample(llvm::Type* type) {
    if (type->isIntegerTy())
      return llvm::ConstantInt::get(type, samples_.integer(type->getIntegerBitWidth()));
    if (type->isPointerTy())
      return llvm::ConstantExpr::getIntToPtr(sample(layout().getIntPtrType(type)), type);
    if (type->isFloatingPointTy())
      return llvm::ConstantFP::get(type, samples_.real(type->getFltSemantics()));
    std::vector<Constant*> members;
    const Constant* zero = Constant::getNullValue(type);
    while (const Constant* member = zero->getAggregateElement(members.size()))
      members.push_back(sample(member->getType()));
    if (type->isVectorTy())
      return llvm::ConstantVector::get(members);
    if (type->isArrayTy())
      return llvm::ConstantArray::get(cast<llvm::ArrayType>(type), members);
    return llvm::ConstantStruct::get(cast<llvm::StructType>(type), members);
  }

  /// Poison is zero.
  [[nodiscard]] std::optional<llvm::APInt> bitsOf(const Constant& scalar, bool keepNaN) const {
    if (isa<llvm::UndefValue>(scalar) || isa<llvm::ConstantPointerNull>(scalar))
      return llvm::APInt::getZero(layout().getTypeSizeInBits(scalar.getType()));
    if (const auto* integer = dyn_cast<llvm::ConstantInt>(&scalar))
      return integer->getValue();
    if (const auto* real = dyn_cast<llvm::ConstantFP>(&scalar))
      return (real->isNaN() && !keepNaN ? llvm::APFloat::getQNaN(real->getValue().getSemantics())
                                        : real->getValue())
          .bitcastToAPInt();
    if (!scalar.getType()->isPointerTy())
      return std::nullopt;
    auto* address = llvm::ConstantFoldCastOperand(llvm::Instruction::PtrToInt, const_cast<Constant*>(&scalar),
                                                  layout().getIntPtrType(scalar.getType()), layout());
    return address != nullptr ? bitsOf(*address, keepNaN) : std::nullopt;
  }

  [[nodiscard]] std::optional<Words> wordsOf(const Constant& constant, bool keepNaN = true) const {
    Words words;
    const bool known = forEachScalar(constant, [&](const Constant& scalar) {
      const std::optional<llvm::APInt> bits = bitsOf(scalar, keepNaN);
      if (bits)
        words.insert(words.end(), bits->getRawData(), bits->getRawData() + bits->getNumWords());
      return bits.has_value();
    });
    return known ? std::optional(words) : std::nullopt;
  }

  [[nodiscard]] std::vector<Words> operandsFor(const std::vector<Constant*>& arguments) const {
    if (test_.modifies)
      return {wordsOf(*arguments[0]).value(), wordsOf(*arguments[1]).value()};
    std::vector<Words> operands;
    for (const llvm::Use& use : subject_->front().front().operands()) {
      if (const auto* parameter = dyn_cast<llvm::Argument>(use))
        operands.push_back(wordsOf(*arguments[parameter->getArgNo()]).value());
      else if (!isa<llvm::Function>(use))
        operands.push_back(wordsOf(*cast<Constant>(use)).value());
    }
    return operands;
  }

  Fault compute(const ir::Type& type, const std::vector<Words>& operands, Word* result) const {
    std::vector<const Word*> pointers;
    pointers.reserve(operands.size());
    for (const Words& operand : operands)
      pointers.push_back(operand.data());
    if (!test_.modifies)
      return evaluate(model_, pointers.data(), result);
    modify(*test_.modifies, type, pointers[0], pointers[1], result);
    return Fault::None;
  }

  [[nodiscard]] Fault expectedFault(const std::vector<Constant*>& arguments) const {
    if (subject_ == nullptr || !subject_->front().front().isIntDivRem())
      return Fault::None;
    const bool isSigned = model_.opcode == ir::Opcode::SDiv || model_.opcode == ir::Opcode::SRem;
    Fault fault = Fault::None;
    for (unsigned i = 0; i < model_.type->lanes(); ++i) {
      const auto lane = [&](int n) {
        return model_.type->isVector() ? arguments[n]->getAggregateElement(i) : arguments[n];
      };
      if (lane(1)->isNullValue())
        return Fault::DivisionByZero;
      if (isSigned && lane(0)->isMinSignedValue() && lane(1)->isAllOnesValue())
        fault = Fault::DivisionOverflow;
    }
    return fault;
  }

  [[nodiscard]] Constant* fold(llvm::Function& function, const std::vector<Constant*>& arguments) const {
    llvm::DenseMap<const llvm::Value*, Constant*> values;
    for (const llvm::Argument& parameter : function.args())
      values[&parameter] = arguments[parameter.getArgNo()];
    Constant* last = nullptr;
    for (llvm::Instruction& instruction : llvm::drop_end(function.front())) {
      std::vector<Constant*> operands;
      for (const llvm::Use& use : instruction.operands())
        operands.push_back(isa<Constant>(use) ? cast<Constant>(use) : values[use.get()]);
      last = values[&instruction] = llvm::ConstantFoldInstOperands(&instruction, operands, layout());
      if (last == nullptr)
        break;
    }
    return last;
  }

  [[nodiscard]] std::optional<Words> expectedFor(const std::vector<Constant*>& arguments) const {
    const auto lacksPoison = [](const Constant& scalar) { return !isa<llvm::UndefValue>(scalar); };
    const auto isNumber = [&](const Constant& scalar) {
      return lacksPoison(scalar) && !scalar.isNaN() && bitsOf(scalar, true);
    };
    Constant* folded = subject_ == nullptr || test_.onlyByDefinition ? nullptr : fold(*subject_, arguments);
    if (definition_ != nullptr && (folded == nullptr || !forEachScalar(*folded, isNumber)))
      folded = fold(*definition_, arguments);
    if (folded == nullptr || (!test_.poisonIsZero && !forEachScalar(*folded, lacksPoison)))
      return std::nullopt;
    return wordsOf(*folded, test_.keepsNaN);
  }

  const Case& test_;
  llvm::LLVMContext context_;
  std::unique_ptr<llvm::Module> module_;
  llvm::Function* subject_ = nullptr;
  llvm::Function* definition_ = nullptr;
  ir::TypeTable types_;
  ir::Instruction model_;
  Samples samples_;
};

} // namespace

void expectAgreement(const Case& test) {
  SCOPED_TRACE(test.instruction.empty() ? test.definition : test.instruction);
  Comparison(test, fmt::format("e-p:{0}:{0}-i64:64-f80:128", test.pointerBits)).run();
}

} // namespace brownout::semantics::testing
