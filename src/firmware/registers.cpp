// Registers as inputs and outputs. An access that plainly names one becomes a call. One that only may reach
// it, through a computed pointer or as part of a wider access, goes through a routine that looks.
#include "firmware/passes.h"
#include "machine/constants.h"
#include "machine/peripherals.h"
#include "support/error.h"

#include <fmt/format.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

namespace brownout::firmware {
namespace {

using ir::Opcode;
using machine::Address;

struct Register {
  std::string name;
  bool isInput = false;
  ir::Variable* symbol = nullptr;
  Address address = 0;
  uint64_t size = 0;
  const ir::Function* function = nullptr;

  [[nodiscard]] bool overlaps(Address begin, uint64_t length) const {
    return begin < address + size && address < begin + length;
  }
};

bool isVolatileAccess(const ir::Instruction& instruction) {
  return instruction.isVolatile &&
         (instruction.opcode == Opcode::Load || instruction.opcode == Opcode::Store);
}

const ir::Type* accessedType(const ir::Instruction& access) {
  return access.opcode == Opcode::Load ? access.type : access.operands[0].type;
}

/// For each value, whether it points into one of the program's own variables.
std::vector<bool> pointersToOwnData(const ir::Module& module, const ir::Function& function) {
  std::vector<bool> isOwn(function.values.size());
  for (const ir::Block& block : function.blocks) {
    for (const ir::Instruction& instruction : block.instructions) {
      if (instruction.opcode == Opcode::Alloca)
        isOwn[instruction.result] = true;
      if (instruction.opcode != Opcode::GetElementPtr)
        continue;
      const Operand& base = instruction.operands[0];
      const ir::Symbol* symbol = base.isLocal() ? nullptr : base.constant->symbol;
      isOwn[instruction.result] = base.isLocal() ? isOwn[base.value]
                                                 : symbol && symbol->kind == ir::SymbolKind::Variable &&
                                                       module.variables[symbol->index].initializer;
    }
  }
  return isOwn;
}

class RegisterDeclarer {
public:
  RegisterDeclarer(ir::Module& module, const machine::Options& options, std::vector<Register> registers)
      : module_(module), map_(module, options), registers_(std::move(registers)) {}

  void run() {
    const size_t ownFunctions = module_.functions.size();
    for (Register& each : registers_)
      locate(each);
    for (Register& each : registers_)
      declareFunction(each);
    for (size_t i = 0; i < ownFunctions; ++i) {
      const std::vector<bool> isOwn = pointersToOwnData(module_, module_.functions[i]);
      rewriteInstructions(
          module_, module_.functions[i], [&](const ir::Instruction& access, Builder& builder) {
            return isVolatileAccess(access) &&
                   !(access.operands.back().isLocal() && isOwn[access.operands.back().value]) &&
                   rewrite(access, builder);
          });
    }
  }

private:
  [[nodiscard]] std::optional<Address> constantAddress(const ir::Instruction& access) const {
    if (access.operands.back().isLocal())
      return std::nullopt;
    std::vector<ir::Word> words;
    appendConstant(*access.operands.back().constant, map_, words);
    return words[0];
  }

  /// A bare address is as wide as the widest access that names it, or else a word.
  void locate(Register& each) const {
    if (each.symbol) {
      each.address = map_.addressOf(*each.symbol);
      each.size = each.symbol->type->storeSize;
      if (!each.symbol->type->isInteger())
        throw Error("the register {} is not an integer, so it cannot be an input or an output", each.name);
      return;
    }
    if (each.size > 0)
      return;
    for (const ir::Function& function : module_.functions)
      for (const ir::Block& block : function.blocks)
        for (const ir::Instruction& access : block.instructions)
          if (isVolatileAccess(access) && constantAddress(access) == each.address)
            each.size = std::max(each.size, accessedType(access)->storeSize);
    const bool isLow =
        module_.architecture == ir::Architecture::Msp430 && each.address < 0x100 && each.size > 0;
    if (!isLow && !machine::isPeripheralAddress(module_.architecture, each.address))
      throw Error("{} is not the address of a peripheral register on this target", each.name);
    each.size = each.size > 0 ? each.size : map_.wordSize;
  }

  void declareFunction(Register& each) {
    // The function takes the name. This mark before a symbol makes no difference to it.
    if (ir::Symbol* holder = module_.find(each.name); holder && holder->kind == ir::SymbolKind::Variable)
      module_.rename(*holder, module_.freeName("\x01" + each.name));
    ir::Function& function = each.isInput ? declare(module_, each.name, typeOf(each))
                                          : declare(module_, each.name, nothing(), {typeOf(each)});
    function.section = machine::declaredRegisterSection;
    each.function = &function;
  }

  bool rewrite(const ir::Instruction& access, Builder& builder) {
    const bool isRead = access.opcode == Opcode::Load;
    const ir::Type* type = accessedType(access);
    const std::optional<Address> address = constantAddress(access);
    std::vector<const Register*> reached;
    for (const Register& each : registers_)
      if (each.isInput == isRead && (!address || each.overlaps(*address, type->storeSize)))
        reached.push_back(&each);
    if (reached.empty())
      return false;
    if (reached.size() > 1 || address != reached[0]->address || type != typeOf(*reached[0])) {
      builder.call(addressOf(module_, routineFor(isRead, type)), access.type, access.operands, access.result);
    } else if (isRead) {
      builder.call(addressOf(module_, *reached[0]->function), type, {}, access.result);
    } else {
      builder.store(access.operands[0], access.operands[1], true);
      builder.call(addressOf(module_, *reached[0]->function), nothing(), {access.operands[0]});
    }
    return true;
  }

  const ir::Function& routineFor(bool isRead, const ir::Type* type) {
    const ir::Type* pointer = module_.types.pointer();
    const std::string name = fmt::format("__brownout_{}.{}", isRead ? "read" : "write", ir::toString(*type));
    ir::Function& routine =
        isRead ? declare(module_, name, type, {pointer}) : declare(module_, name, nothing(), {type, pointer});
    if (routine.isDefined())
      return routine;
    startBody(routine);
    const Operand address{pointer, isRead ? 0U : 1U};
    if (!isRead)
      atEnd(routine).store({type, 0}, address, true);
    for (const Register& each : registers_)
      if (each.isInput == isRead)
        addCase(routine, address, type, each);
    Builder builder = atEnd(routine);
    if (isRead)
      builder.add({.opcode = Opcode::Ret, .operands = {builder.load(type, address, true)}});
    else
      builder.returnNothing();
    return routine;
  }

  /// An input's sample is put in its cell before a read, and an output's value is taken from it after a
  /// write.
  void addCase(ir::Function& routine, Operand address, const ir::Type* type, const Register& each) {
    const ir::Type* word = module_.types.integer(map_.wordSize * 8);
    const Operand cell = each.symbol ? addressOf(module_, *each.symbol) : pointerTo(module_, each.address);
    const Operand function = addressOf(module_, *each.function);
    Builder test = atEnd(routine);
    const Operand distance = test.add(
        {.opcode = Opcode::Sub, .operands = {test.convert(address, word), test.convert(cell, word)}});
    const auto onlyIfBelow = [&](Operand value, uint64_t bound) {
      Builder builder = atEnd(routine);
      const Operand holds = builder.add({.opcode = Opcode::ICmp,
                                         .predicate = ir::Predicate::Ult,
                                         .operands = {value, integer(module_, word, bound)}});
      const auto inside = static_cast<ir::BlockId>(routine.blocks.size());
      builder.add({.opcode = Opcode::Br, .operands = {holds}, .blocks = {inside, inside + 1}});
      routine.blocks.resize(inside + 2);
      return Builder(module_, routine, routine.blocks[inside].instructions);
    };
    // `check` can follow a sample that does not pass through the cell.
    if (each.isInput && type->isInteger() && type->storeSize <= each.size) {
      Builder exact = onlyIfBelow(distance, 1);
      exact.add(
          {.opcode = Opcode::Ret, .operands = {exact.convert(exact.call(function, typeOf(each)), type)}});
    }
    const Operand last = atEnd(routine).add(
        {.opcode = Opcode::Add, .operands = {distance, integer(module_, word, type->storeSize - 1)}});
    Builder overlap = onlyIfBelow(last, type->storeSize + each.size - 1);
    if (each.isInput)
      overlap.store(overlap.call(function, typeOf(each)), cell, true);
    else
      overlap.call(function, nothing(), {overlap.load(typeOf(each), cell, true)});
    overlap.add({.opcode = Opcode::Br, .blocks = {static_cast<ir::BlockId>(routine.blocks.size() - 1)}});
  }

  Builder atEnd(ir::Function& function) { return {module_, function, function.blocks.back().instructions}; }
  const ir::Type* typeOf(const Register& each) { return module_.types.integer(each.size * 8); }
  const ir::Type* nothing() { return module_.types.simple(ir::TypeKind::Void); }

  ir::Module& module_;
  machine::MemoryMap map_; ///< Only for comparing addresses: adding functions moves some.
  std::vector<Register> registers_;
};

/// An MSP430 register's name, as a part of one of 16 bits.
struct PartOfWord {
  explicit PartOfWord(const std::string& name) : word(name) {
    llvm::SmallVector<llvm::StringRef> port;
    if (name.ends_with("_L") || name.ends_with("_H")) {
      word.resize(name.size() - 2);
      offset = name.ends_with("_H") ? 1 : 0;
    } else if (llvm::Regex("^P([1-9])(IN|OUT|DIR|REN|SEL[01C]|IES|IE|IFG)$").match(name, &port)) {
      // P1 and P2 make PA, and so on.
      const int number = port[1].front() - '1';
      word = fmt::format("P{:c}{}", 'A' + number / 2, port[2].str());
      offset = number % 2;
    } else {
      size = 2;
    }
  }

  std::string word;
  Address offset = 0;
  uint64_t size = 1;
};

/// A program has a symbol only for the names that it uses, which may be those of the word or the other byte.
std::optional<Register> registerBesideOthers(const ir::Module& module, const std::string& name,
                                             bool isInput) {
  const PartOfWord wanted(name);
  for (const ir::Variable& variable : module.variables) {
    const machine::RegisterSymbol symbol(variable.name);
    if (variable.initializer || !symbol.address)
      continue;
    if (const PartOfWord used(symbol.name); used.word == wanted.word)
      return Register{name, isInput, nullptr, *symbol.address - used.offset + wanted.offset, wanted.size};
  }
  return std::nullopt;
}

/// No value if the name is a function's, or nothing's.
std::optional<Register> registerNamed(ir::Module& module, const std::string& name, bool isInput) {
  if (findFunction(module, name))
    return std::nullopt;
  const machine::RegisterSymbol wanted(name);
  ir::Variable* widest = nullptr;
  for (ir::Variable& variable : module.variables)
    if (const machine::RegisterSymbol symbol(variable.name);
        !variable.initializer && (wanted.address ? symbol.address == wanted.address : symbol.name == name) &&
        (!widest || variable.type->storeSize > widest->type->storeSize))
      widest = &variable;
  if (!widest && !wanted.address)
    return module.architecture == ir::Architecture::Msp430 ? registerBesideOthers(module, name, isInput)
                                                           : std::nullopt;
  return Register{name, isInput, widest, wanted.address.value_or(0)};
}

} // namespace

void declareRegisters(ir::Module& module, const machine::Options& machine) {
  std::vector<Register> registers;
  const auto collect = [&](const auto& declarations, bool isInput) {
    for (const auto& declaration : declarations)
      if (std::optional<Register> found = registerNamed(module, declaration.function, isInput))
        registers.push_back(std::move(*found));
  };
  collect(machine.inputs, true);
  collect(machine.outputs, false);
  // These hold what an MSP430's hardware has computed. With no samples, reading one is an error.
  for (const char* name :
       {"RESLO", "RESHI", "RES0", "RES1", "RES2", "RES3", "CRCINIRES", "CRCRESR", "AESADOUT"})
    if (std::optional<Register> found = registerNamed(module, name, true);
        found && module.architecture == ir::Architecture::Msp430 &&
        std::ranges::count(registers, name, &Register::name) == 0)
      registers.push_back(std::move(*found));
  if (!registers.empty())
    RegisterDeclarer(module, machine, std::move(registers)).run();
}

} // namespace brownout::firmware
