#include "transform/builder.h"

#include "ir/typing.h"

#include <llvm/ADT/APInt.h>

namespace brownout::transform {
namespace {

using ir::Opcode;

Operand addConstant(ir::Module& module, ir::Constant constant) {
  const ir::Constant& kept = module.constants.emplace_back(std::move(constant));
  return {kept.type, ir::none, &kept};
}

} // namespace

void startBody(ir::Function& function) {
  function.values.clear();
  for (const ir::Type* parameter : function.type->parameters())
    function.values.push_back({parameter});
  function.blocks.assign(1, {});
  function.variables.clear();
  function.attachments.clear();
  function.personality = function.resolver = nullptr;
  function.inLibrary = true;
  if (function.linkage == "extern_weak")
    function.linkage.clear();
}

Operand addressOf(ir::Module& module, const ir::Symbol& symbol) {
  return addConstant(module,
                     {.kind = ir::ConstantKind::Symbol, .type = module.types.pointer(), .symbol = &symbol});
}

Operand integer(ir::Module& module, const ir::Type* type, int64_t value) {
  const llvm::APInt bits = llvm::APInt(64, value, true).sextOrTrunc(type->bits);
  return addConstant(module, {.kind = ir::ConstantKind::Scalar,
                              .type = type,
                              .bits = {bits.getRawData(), bits.getRawData() + type->words}});
}

Operand pointerTo(ir::Module& module, uint64_t address) {
  const ir::Type* pointer = module.types.pointer();
  ir::Instruction cast{.opcode = Opcode::IntToPtr,
                       .type = pointer,
                       .operands = {integer(module, module.types.integer(pointer->bits), address)}};
  return addConstant(module, {.kind = ir::ConstantKind::Expression,
                              .type = pointer,
                              .expression = std::make_unique<ir::Instruction>(std::move(cast))});
}

Operand zero(ir::Module& module, const ir::Type* type) {
  return addConstant(module, {.type = type});
}

std::string_view debugAttachment(const ir::Instruction& instruction) {
  const std::string_view all = instruction.attachments;
  const size_t begin = all.find("!dbg ");
  if (begin == std::string_view::npos)
    return {};
  // A location that is written in place has commas of its own.
  const size_t end = all.find(", !", begin);
  return all.substr(begin, end == std::string_view::npos ? end : end - begin);
}

Builder::Builder(ir::Module& module, ir::Function& function, std::vector<ir::Instruction>& out,
                 const ir::Instruction* origin)
    : module_(module), function_(function), out_(out) {
  if (!origin)
    return;
  location_ = origin->location;
  attachments_ = debugAttachment(*origin);
}

Operand Builder::add(ir::Instruction instruction) {
  instruction.type = resultType(module_.types, instruction);
  instruction.location = location_;
  instruction.attachments = attachments_;
  if (instruction.result == ir::none && instruction.type->kind != ir::TypeKind::Void) {
    instruction.result = function_.values.size();
    function_.values.push_back({instruction.type});
  }
  const ir::Instruction& added = out_.emplace_back(std::move(instruction));
  return {added.type, added.result};
}

Operand Builder::call(Operand callee, const ir::Type* result, std::vector<Operand> arguments,
                      ir::ValueId into) {
  std::vector<const ir::Type*> parameters;
  parameters.reserve(arguments.size());
  for (const Operand& argument : arguments)
    parameters.push_back(argument.type);
  ir::Instruction instruction{.opcode = Opcode::Call,
                              .result = into,
                              .subject = module_.types.function(result, parameters, false),
                              .operands = std::move(arguments)};
  instruction.arguments.resize(parameters.size());
  instruction.operands.push_back(callee);
  if (callee.constant && callee.constant->symbol && callee.constant->symbol->kind == ir::SymbolKind::Function)
    instruction.intrinsic = module_.functions[callee.constant->symbol->index].intrinsic;
  return add(std::move(instruction));
}

void Builder::call(const ir::Symbol& function) {
  call(addressOf(module_, function), module_.types.simple(ir::TypeKind::Void));
}

Operand Builder::load(const ir::Type* type, Operand address, bool isVolatile) {
  return add({.opcode = Opcode::Load, .isVolatile = isVolatile, .type = type, .operands = {address}});
}

void Builder::store(Operand value, Operand address, bool isVolatile) {
  add({.opcode = Opcode::Store, .isVolatile = isVolatile, .operands = {value, address}});
}

Operand Builder::convert(Operand value, const ir::Type* type) {
  if (value.type == type)
    return value;
  const Opcode opcode = value.type->isPointer()         ? Opcode::PtrToInt
                        : type->isPointer()             ? Opcode::IntToPtr
                        : type->bits < value.type->bits ? Opcode::Trunc
                                                        : Opcode::ZExt;
  return add({.opcode = opcode, .type = type, .operands = {value}});
}

} // namespace brownout::transform
