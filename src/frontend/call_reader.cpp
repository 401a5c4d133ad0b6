// The part of BodyReader that reads calls, and the debug records that used to be calls.
#include "frontend/attribute_reader.h"
#include "frontend/body_reader.h"
#include "frontend/literals.h"
#include "frontend/upgrade.h"

namespace brownout::frontend {
namespace {

using ir::Intrinsic;

const ir::Function* functionAt(const ir::Operand& callee) {
  const bool isFunction = !callee.isLocal() && callee.constant->kind == ir::ConstantKind::Symbol &&
                          callee.constant->symbol->kind == ir::SymbolKind::Function;
  return isFunction ? static_cast<const ir::Function*>(callee.constant->symbol) : nullptr;
}

/// Empty if it is not one of the `llvm.dbg.*` intrinsics.
std::string_view recordKindOf(Intrinsic intrinsic) {
  switch (intrinsic) {
  case Intrinsic::DbgDeclare:
  case Intrinsic::DbgAddr: return "declare";
  case Intrinsic::DbgValue: return "value";
  case Intrinsic::DbgAssign: return "assign";
  case Intrinsic::DbgLabel: return "label";
  default: return {};
  }
}

} // namespace

ir::Operand BodyReader::readCallee(const Grammar::CallSiteContext* site) {
  const ir::Type* type = readers_.types.pointer(site->space);
  if (const auto* assembly = site->assembly) {
    ir::Constant constant{.kind = ir::ConstantKind::Assembly,
                          .type = type,
                          .text = decodeString(textOf(assembly->text)),
                          .constraints = decodeString(textOf(assembly->constraints))};
    if (!assembly->flags.empty())
      constant.assemblyFlags = textBetween(assembly->flags.front(), assembly->flags.back());
    return {.type = type, .constant = readers_.constants.add(std::move(constant), at(assembly))};
  }
  // An intrinsic needs no declaration. Its first call gives it a type.
  if (const std::string_view callee = textOf(site->callee->start); callee.starts_with("@llvm.")) {
    const std::string name = decodeName(callee);
    if (Scope::Binding& binding = readers_.scope.symbols[name]; !binding.symbol)
      binding.symbol = module_.find(name) ? module_.find(name) : &module_.add(ir::SymbolKind::Function, name);
  }
  return operand(site->callee, type);
}

void BodyReader::readArguments(const Grammar::CallSiteContext* site, const ir::Constant* callee) {
  const std::vector<bool> isIndirect =
      site->assembly ? indirectOperands(callee->constraints) : std::vector<bool>();
  instruction_.operands.reserve(site->arguments.size() + 1);
  instruction_.arguments.reserve(site->arguments.size());
  for (const Grammar::ArgumentContext* argument : site->arguments) {
    const size_t index = instruction_.arguments.size();
    ir::ParameterAttributes& attributes = instruction_.arguments.emplace_back(
        readParameterAttributes(readers_.types, argument->attributes, argument->valueType));
    if (const auto* metadata = argument->asMetadata) {
      if (metadata->asValue && !metadata->asValue->content->asConstant)
        fail(at(metadata), "only the llvm.dbg intrinsics can take a local value as metadata");
      const ir::Type* type = module_.types.simple(ir::TypeKind::Metadata);
      ir::Constant constant{
          .kind = ir::ConstantKind::Metadata, .type = type, .text = std::string(textOf(metadata))};
      instruction_.operands.push_back(
          {.type = type, .constant = readers_.constants.add(std::move(constant), at(metadata))});
      positions_.push_back(at(metadata));
      continue;
    }
    addOperand(argument->content, readers_.types.read(argument->valueType));
    if (index < isIndirect.size() && isIndirect[index] &&
        attributes.text.find("elementtype") == std::string::npos)
      if (const ir::Type* pointee = readers_.types.pointee(argument->valueType))
        append(attributes.text, fmt::format("elementtype({})", toString(*pointee)));
  }
}

bool BodyReader::readCall(const Grammar::CallContext* call, std::string_view debugLocation) {
  const Grammar::CallSiteContext* site = call->site;
  instruction_.opcode = ir::opcodeSpelled(textOf(call->opcode)).value();
  instruction_.flags = readFlags(call->flags) | (call->tail ? readFlags({call->tail}) : 0);
  const ir::Operand callee = readCallee(site);
  const ir::Function* function = functionAt(callee);
  if (function && instruction_.opcode == ir::Opcode::Call)
    instruction_.intrinsic = function->intrinsic;

  const bool isDebugCall = !recordKindOf(instruction_.intrinsic).empty();
  if (isDebugCall) {
    readDebugCall(site, debugLocation);
  } else {
    readArguments(site, callee.constant);
    instruction_.operands.push_back(callee);
    positions_.push_back(site->callee ? at(site->callee) : at(site->assembly));
    addTargets(call->targets);
  }

  // The text gives either the whole function type or only the result's.
  instruction_.subject = readers_.types.read(site->result);
  if (instruction_.subject->kind != ir::TypeKind::Function) {
    std::vector<const ir::Type*> parameters(site->arguments.size(),
                                            module_.types.simple(ir::TypeKind::Metadata));
    for (size_t i = 0; i < instruction_.arguments.size(); ++i)
      parameters[i] = instruction_.operands[i].type;
    instruction_.subject = locating(
        at(site->result), [&] { return module_.types.function(instruction_.subject, parameters, false); });
  }
  if (function && function->intrinsic != Intrinsic::None) {
    upgradeCall(module_, instruction_);
    if (ir::Function& declaration = module_.functions[function->index]; !declaration.type) {
      declaration.type = instruction_.subject;
      declaration.parameters.resize(declaration.type->parameters().size());
    }
  }
  // A library's metadata is not kept, so neither is the one intrinsic that only names some.
  if (isDebugCall || (readers_.scope.isLibrary && instruction_.intrinsic == Intrinsic::NoaliasScopeDecl))
    return false;

  // A lifetime marker now names the alloca itself. Like LLVM, drop an old one that cannot.
  if (familyOf(instruction_.intrinsic) == ir::IntrinsicFamily::Marker && instruction_.arguments.size() == 1 &&
      instruction_.operands[0].type->isPointer()) {
    const ir::ValueId storage = storageOf(instruction_.operands[0]);
    if (storage == ir::none || storage < function_.parameters.size())
      return false;
    instruction_.operands[0] = {.type = function_.values[storage].type, .value = storage};
  }

  if (site->convention)
    annotations_.prefix = textOf(site->convention);
  append(annotations_.prefix,
         readParameterAttributes(readers_.types, site->resultAttributes, site->result).text);
  annotations_.attributes = readFunctionAttributes(readers_.scope, site->attributes);
  for (const Grammar::OperandBundleContext* bundle : site->bundles) {
    annotations_.bundles.push_back({.tag = decodeString(textOf(bundle->tag))});
    for (const Grammar::TypedValueContext* value : bundle->operands)
      annotations_.bundles.back().operands.push_back(operand(value));
  }
  return true;
}

void BodyReader::readDebugCall(const Grammar::CallSiteContext* site, std::string_view debugLocation) {
  std::vector<Grammar::MetadataContext*> arguments;
  for (const Grammar::ArgumentContext* argument : site->arguments) {
    if (!argument->asMetadata)
      fail(at(argument), "the llvm.dbg intrinsics take only metadata");
    arguments.push_back(argument->asMetadata);
  }
  // Without a location it describes nothing.
  if (!debugLocation.empty())
    readDebugRecord(recordKindOf(instruction_.intrinsic), arguments, debugLocation, at(site->callee));
}

void BodyReader::readDebugRecord(std::string_view kind,
                                 const std::vector<Grammar::MetadataContext*>& arguments,
                                 std::string_view debugLocation, Position where) {
  if (readers_.scope.isLibrary)
    return;
  ir::DebugRecord record{.kind = kind};
  record.arguments.reserve(arguments.size() + (debugLocation.empty() ? 0 : 1));
  for (const Grammar::MetadataContext* metadata : arguments) {
    ir::DebugRecord::Argument& argument = record.arguments.emplace_back();
    argument.text = textOf(metadata);
    argument.isList = argument.text.starts_with("!DIArgList(");
    if (metadata->asValue)
      argument.values.push_back(operand(metadata->asValue));
    if (!argument.isList)
      continue;
    for (const Grammar::MetadataFieldContext* field : metadata->node->fields) {
      if (!field->content->asMetadata || !field->content->asMetadata->asValue)
        fail(at(field), "a DIArgList holds only values");
      argument.values.push_back(operand(field->content->asMetadata->asValue));
    }
  }
  if (!debugLocation.empty())
    record.arguments.push_back({.text = debugLocation});
  const size_t expected = kind == "label" ? 2 : kind == "assign" ? 7 : 4;
  if (record.arguments.size() != expected)
    fail(where, "a debug {} takes {} arguments, counting its location", kind, expected);
  noteVariable(record);
  annotations_.records.push_back(std::move(record));
}

void BodyReader::noteVariable(const ir::DebugRecord& record) {
  if (record.kind == "label")
    return;
  const bool isAssign = record.kind == "assign";
  const ir::DebugRecord::Argument& address = record.arguments[isAssign ? 4 : 0];
  const ir::ValueId storage =
      address.values.size() == 1 && !address.isList ? storageOf(address.values[0]) : ir::none;
  const auto known = function_.variables.find(storage);
  if (storage == ir::none || (known != function_.variables.end() && known->second.type))
    return;

  std::vector<std::string_view> operations = readers_.debugInfo.operations(record.arguments[2].text);
  // A value record is about the memory only if it reads through the pointer.
  if (!isAssign && record.kind != "declare") {
    if (operations.empty() || operations[0] != "DW_OP_deref")
      return;
    operations.erase(operations.begin());
  }
  if (operations.empty() || known == function_.variables.end())
    function_.variables[storage] = readers_.debugInfo.variable(record.arguments[1].text, operations.empty());
}

} // namespace brownout::frontend
