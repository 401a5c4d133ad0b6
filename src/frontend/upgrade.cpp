#include "frontend/upgrade.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <bit>
#include <optional>

namespace brownout::frontend {
namespace {

struct Change {
  std::optional<size_t> dropped;
  bool droppedIsAlignment = false; ///< Of the parameter before it.
  const ir::Type* appended = nullptr;
  const ir::Type* signature = nullptr;
};

std::optional<Change> changeTo(ir::TypeTable& types, ir::Intrinsic intrinsic, const ir::Type& signature) {
  using enum ir::Intrinsic;
  const size_t count = signature.parameters().size();
  Change change;
  if ((intrinsic == LifetimeStart || intrinsic == LifetimeEnd) && count == 2)
    change = {.dropped = 0};
  else if ((intrinsic == MaskedLoad || intrinsic == MaskedGather) && count == 4)
    change = {.dropped = 1, .droppedIsAlignment = true};
  else if ((intrinsic == MaskedStore || intrinsic == MaskedScatter) && count == 4)
    change = {.dropped = 2, .droppedIsAlignment = true};
  else if (intrinsic == Objectsize && count == 3)
    change = {.appended = types.integer(1)};
  else if ((intrinsic == VarAnnotation || intrinsic == PtrAnnotation) && count == 4)
    change = {.appended = types.pointer()};
  else
    return std::nullopt;

  std::vector<const ir::Type*> parameters(signature.parameters().begin(), signature.parameters().end());
  if (change.dropped)
    parameters.erase(parameters.begin() + *change.dropped);
  else
    parameters.push_back(change.appended);
  change.signature = types.function(&signature.result(), parameters, signature.variadic);
  return change;
}

void apply(const Change& change, std::vector<ir::ParameterAttributes>& attributes) {
  if (change.dropped)
    attributes.erase(attributes.begin() + *change.dropped);
  else
    attributes.emplace_back();
}

} // namespace

void upgradeDeclaration(ir::TypeTable& types, ir::Function& declaration) {
  if (const auto change = changeTo(types, declaration.intrinsic, *declaration.type)) {
    declaration.type = change->signature;
    apply(*change, declaration.parameters);
  }
}

void upgradeCall(ir::Module& module, ir::Instruction& call) {
  const auto change = changeTo(module.types, call.intrinsic, *call.subject);
  if (!change || call.arguments.size() != call.subject->parameters().size())
    return;
  call.subject = change->signature;
  apply(*change, call.arguments);
  if (change->appended) {
    ir::Constant& zero = module.constants.emplace_back();
    zero.type = change->appended;
    if (zero.type->isInteger())
      zero = {.kind = ir::ConstantKind::Scalar, .type = zero.type, .bits = {0}};
    call.operands.insert(call.operands.end() - 1, {.type = zero.type, .constant = &zero});
    return;
  }
  const ir::Constant* dropped = call.operands[*change->dropped].constant;
  call.operands.erase(call.operands.begin() + *change->dropped);
  if (change->droppedIsAlignment && dropped && dropped->kind == ir::ConstantKind::Scalar &&
      std::has_single_bit(dropped->bits[0])) {
    ir::ParameterAttributes& pointer = call.arguments[*change->dropped - 1];
    pointer.alignment = dropped->bits[0];
    pointer.text += fmt::format("{}align {}", pointer.text.empty() ? "" : " ", pointer.alignment);
  }
}

std::vector<bool> indirectOperands(std::string_view constraints) {
  std::vector<bool> result;
  for (const llvm::StringRef constraint : llvm::split(constraints, ',')) {
    const bool isIndirect = constraint.starts_with("=*") || constraint.starts_with("*");
    // Direct outputs, clobbers and labels take no argument.
    if (isIndirect || constraint.find_first_of("=~!") != 0)
      result.push_back(isIndirect);
  }
  return result;
}

} // namespace brownout::frontend
