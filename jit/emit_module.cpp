#include "jit/emitter.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

namespace brownout::jit {

ModuleEmitter::ModuleEmitter(const machine::Program& program, const Plan& plan, Mode mode,
                             std::span<const CallRow> callTable, bool speculates, llvm::Module& module)
    : program(program), plan(plan), mode(mode), module(module), builder(module.getContext()),
      operations(builder), callTable_(callTable), speculates_(speculates) {
  anyMemory = aliasClassUnder(nullptr, "guest");
  frameMemory = aliasClassUnder(anyMemory, "frame");
  globalMemory = aliasClassUnder(anyMemory, "global");
  constantMemory_ = aliasClassUnder(nullptr, "constant"); // No write can reach it.
  engineMemory = aliasClassUnder(nullptr, "engine");
  blockMemory = aliasClassUnder(nullptr, "blocks");
  tracerMemory = aliasClassUnder(nullptr, "tracer");
  rarely = llvm::MDBuilder(module.getContext()).createBranchWeights(1, 1U << 20);
}

llvm::MDNode* ModuleEmitter::aliasClassUnder(llvm::MDNode* parent, llvm::StringRef name) {
  llvm::MDBuilder metadata(module.getContext());
  llvm::MDNode* type = metadata.createTBAAScalarTypeNode(
      name, parent ? llvm::cast<llvm::MDNode>(parent->getOperand(0)) : metadata.createTBAARoot("host"));
  return metadata.createTBAAStructTagNode(type, type, 0);
}

llvm::MDNode* ModuleEmitter::aliasClassOf(machine::Range range) {
  const machine::MemoryMap& map = program.map;
  if (range.end <= map.constants.end)
    return constantMemory_;
  if (range.end > map.volatileGlobals.end && range.begin < map.nvmGlobals.begin)
    return anyMemory;
  const machine::PlacedVariable* variable = map.variableAt(range.begin);
  return variable && range.end <= variable->range.end
             ? aliasClassUnder(globalMemory, std::to_string(variable->range.begin))
             : globalMemory;
}

const FunctionPlan& ModuleEmitter::planOf(uint32_t function) {
  return plans_.try_emplace(function, program, plan, program.code.functions[function], speculates_)
      .first->second;
}

llvm::FunctionType* ModuleEmitter::typeOf(const ir::Type& prototype) {
  std::vector<llvm::Type*> parameters{builder.getPtrTy(), builder.getInt64Ty(), builder.getInt64Ty()};
  for (const ir::Type* parameter : prototype.parameters())
    parameters.push_back(operations.typeOf(*parameter));
  std::vector<llvm::Type*> results{builder.getInt64Ty()};
  if (prototype.result().words > 0)
    results.push_back(operations.typeOf(prototype.result()));
  return llvm::FunctionType::get(llvm::StructType::get(module.getContext(), results), parameters, false);
}

llvm::Value* ModuleEmitter::callField(llvm::Value* function, size_t field) {
  llvm::Value* row = builder.CreatePtrAdd(module.getOrInsertGlobal(callTableName, builder.getInt8Ty()),
                                          builder.CreateMul(function, builder.getInt64(sizeof(CallRow))));
  return builder.CreatePtrAdd(row, builder.getInt64(field));
}

llvm::Value* ModuleEmitter::codeOf(llvm::Value* function) {
  llvm::LoadInst* code = builder.CreateLoad(builder.getPtrTy(), callField(function, offsetof(CallRow, code)));
  code->setAtomic(llvm::AtomicOrdering::Unordered);
  return code;
}

/// Calls go through the table, so that they find code that is compiled later.
llvm::Value* ModuleEmitter::calleeFor(uint32_t function, llvm::Function* caller) {
  llvm::Function*& own = functions_[function];
  if (own == caller)
    return own;
  llvm::Value* code = codeOf(builder.getInt64(function));
  if (callTable_[function].code)
    return code;
  own = own ? own : emitStandIn(function);
  return builder.CreateSelect(builder.CreateIsNull(code), own, code);
}

llvm::CallInst* ModuleEmitter::callRoutine(const char* name, const std::vector<llvm::Value*>& arguments) {
  std::vector<llvm::Type*> types;
  types.reserve(arguments.size());
  for (const llvm::Value* argument : arguments)
    types.push_back(argument->getType());
  return builder.CreateCall(
      module.getOrInsertFunction(name, llvm::FunctionType::get(builder.getVoidTy(), types, false)),
      arguments);
}

llvm::Value* ModuleEmitter::context(llvm::Value* memory, size_t field, llvm::Type* type) {
  llvm::LoadInst* value =
      builder.CreateLoad(type, builder.CreatePtrAdd(memory, builder.getInt64(field - sizeof(Context))));
  value->setMetadata(llvm::LLVMContext::MD_tbaa, engineMemory);
  return value;
}

void ModuleEmitter::emitLeave(llvm::Value* memory, llvm::Value* exit, llvm::Value* fuel, llvm::Value* base,
                              llvm::Value* stackPointer, llvm::Value* address) {
  llvm::Value* row = builder.CreatePtrAdd(
      module.getOrInsertGlobal(exitTableName, builder.getInt8Ty()),
      builder.CreateMul(builder.CreateZExt(exit, builder.getInt64Ty()), builder.getInt64(sizeof(Exit))));
  callRoutine(routine::leave, {memory, row, fuel, base, stackPointer, address})
      ->addFnAttr(llvm::Attribute::Cold);
}

void ModuleEmitter::emitUnwind() {
  builder.CreateRet(builder.CreateInsertValue(
      llvm::Constant::getNullValue(builder.getCurrentFunctionReturnType()), builder.getInt64(-1), 0));
}

llvm::Function* ModuleEmitter::declare(uint32_t function) {
  const ir::Function& model = program.module->functions[function];
  auto* declared = llvm::Function::Create(typeOf(*model.type), llvm::Function::InternalLinkage,
                                          "guest." + model.name, module);
  declared->setCallingConv(llvm::CallingConv::Fast);
  declared->setDoesNotThrow();
  return declared;
}

/// Takes the calls of a function that has no code, and leaves at once with its frame.
llvm::Function* ModuleEmitter::emitStandIn(uint32_t function) {
  const llvm::IRBuilderBase::InsertPointGuard guard(builder);
  const machine::FunctionCode& code = program.code.functions[function];
  llvm::Function* standIn = declare(function);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", standIn));
  llvm::Value* memory = standIn->getArg(0);
  llvm::Value* area = context(memory, offsetof(Context, spill), builder.getPtrTy());
  for (const ir::ValueId value : program.code.liveValues(code.entry)) {
    const ir::Type& type = *code.function->values[value].type;
    llvm::Value* zero = llvm::Constant::getNullValue(operations.typeOf(type));
    operations.storeWords(type, value < code.function->parameters.size() ? standIn->getArg(3 + value) : zero,
                          builder.CreatePtrAdd(area, builder.getInt64(code.slots[value] * sizeof(ir::Word))));
  }
  llvm::Value* base = standIn->getArg(2);
  emitLeave(memory, builder.getInt32(exits.size()), standIn->getArg(1), base,
            builder.CreateSub(base, builder.getInt64(code.localsSize)), builder.getInt64(0));
  exits.push_back({Exit::Kind::Uncompiled, code.entry});
  emitUnwind();
  return standIn;
}

/// `fuel resume(function, memory, base)` lets C++ call any function of this type.
llvm::Function* ModuleEmitter::emitResumer(const machine::FunctionCode& code) {
  const ir::Type& prototype = *code.function->type;
  auto* type = llvm::FunctionType::get(builder.getInt64Ty(),
                                       {builder.getPtrTy(), builder.getPtrTy(), builder.getInt64Ty()}, false);
  auto* resumer = llvm::Function::Create(type, llvm::Function::InternalLinkage, "brownout.resume", module);
  resumer->setDoesNotThrow();
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", resumer));
  llvm::Value* memory = resumer->getArg(1);
  std::vector<llvm::Value*> arguments{memory, builder.getInt64(-1), resumer->getArg(2)};
  llvm::Value* registers = context(memory, offsetof(Context, resumeRegisters), builder.getPtrTy());
  for (size_t i = 0; i < prototype.parameters().size(); ++i)
    arguments.push_back(operations.loadWords(
        *prototype.parameters()[i],
        builder.CreatePtrAdd(registers, builder.getInt64(code.slots[i] * sizeof(ir::Word)))));
  llvm::CallInst* call = builder.CreateCall(typeOf(prototype), resumer->getArg(0), arguments);
  call->setCallingConv(llvm::CallingConv::Fast);
  if (prototype.result().words > 0) {
    llvm::Value* area = context(memory, offsetof(Context, spill), builder.getPtrTy());
    operations.storeWords(prototype.result(), builder.CreateExtractValue(call, 1), area);
  }
  builder.CreateRet(builder.CreateExtractValue(call, 0));
  return resumer;
}

void ModuleEmitter::emit(std::span<const uint32_t> functions) {
  for (const uint32_t function : functions)
    functions_[function] = declare(function);
  std::unordered_map<const ir::Type*, llvm::Function*> resumers;
  std::vector<llvm::Constant*> entries;
  for (const uint32_t function : functions) {
    const machine::FunctionCode& code = program.code.functions[function];
    FunctionEmitter(*this, code, functions_[function]).emit();
    llvm::Function*& resumer = resumers[code.function->type];
    if (!resumer)
      resumer = emitResumer(code);
    entries.insert(entries.end(), {resumer, functions_[function]});
  }
  auto* type = llvm::ArrayType::get(builder.getPtrTy(), entries.size());
  module.insertGlobalVariable(new llvm::GlobalVariable(type, true, llvm::GlobalValue::ExternalLinkage,
                                                       llvm::ConstantArray::get(type, entries),
                                                       entryTableName));
}

} // namespace brownout::jit
