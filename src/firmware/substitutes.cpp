// `--stub` and `--replace`.
#include "firmware/passes.h"
#include "machine/callee.h"
#include "support/error.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

namespace brownout::firmware {
namespace {

Operand resultOf(ir::Module& module, const Stub& stub, const ir::Type& type) {
  if (stub.result == 0)
    return zero(module, &type);
  if (!type.isInteger() || !(llvm::isIntN(type.bits, stub.result) || llvm::isUIntN(type.bits, stub.result)))
    throw Error("--stub {}={}: the function returns {}, which cannot hold that", stub.function, stub.result,
                ir::toString(type));
  return integer(module, &type, stub.result);
}

ir::Function& replacementFor(ir::Module& module, const ir::Function& old, const Replacement& replacement,
                             const frontend::Options& compiler, const machine::Options& machine) {
  if (ir::Function* known = findFunction(module, replacement.by))
    return *known;
  const auto parameters = old.type->parameters();
  ir::Function& added =
      declare(module, replacement.by, &old.type->result(), {parameters.begin(), parameters.end()});
  frontend::linkMore(module, compiler);
  if (!llvm::is_contained(watchedFunctions(machine), added.name) &&
      machine::classifyCallees(module, {})[added.index].service == machine::Service::Undefined)
    throw Error("--replace {}={}: neither the program nor the C library has a function '{}'",
                replacement.function, replacement.by, replacement.by);
  return added;
}

} // namespace

void stubFunction(ir::Module& module, const Stub& stub) {
  ir::Function& function = module.functions[machine::requireFunction(module, stub.function, "--stub").index];
  const ir::Type& type = function.type->result();
  std::vector<Operand> result;
  if (type.kind != ir::TypeKind::Void || stub.result != 0)
    result.push_back(resultOf(module, stub, type));
  startBody(function);
  Builder(module, function, function.blocks[0].instructions)
      .add({.opcode = ir::Opcode::Ret, .operands = std::move(result)});
}

void replaceFunction(ir::Module& module, const Replacement& replacement, const frontend::Options& compiler,
                     const machine::Options& machine) {
  ir::Function& old =
      module.functions[machine::requireFunction(module, replacement.function, "--replace").index];
  ir::Function& substitute = replacementFor(module, old, replacement, compiler, machine);
  // The replacement's own calls still reach the old function, so that it can wrap it.
  const Operand original = addressOf(module, old);
  for (ir::Block& block : substitute.blocks)
    for (ir::Instruction& instruction : block.instructions)
      if (calledSymbol(instruction) == &old)
        instruction.operands.back() = original;
  for (ir::Constant& constant : module.constants)
    if (constant.kind == ir::ConstantKind::Symbol && constant.symbol == &old &&
        &constant != original.constant)
      constant.symbol = &substitute;
  // The machine finds that one by its name.
  if (old.name == "main") {
    module.rename(old, module.freeName("main.replaced"));
    module.rename(substitute, "main");
  }
}

} // namespace brownout::firmware
