#include "ir/value_printer.h"

#include "ir/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/APInt.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace brownout::ir {
namespace {

template <typename Range, typename Spell>
std::string list(const Range& range, Spell spell) {
  std::string text;
  for (const auto& item : range)
    text.append(text.empty() ? "" : ", ").append(spell(item));
  return text;
}

/// A float is written as the double of the same value. Converting a NaN would change its payload.
uint64_t widenFloat(uint32_t bits) {
  const auto number = std::bit_cast<float>(bits);
  if (!std::isnan(number))
    return std::bit_cast<uint64_t>(static_cast<double>(number));
  return (uint64_t{bits >> 31} << 63) | (uint64_t{0x7FF} << 52) | (uint64_t{bits & 0x7FFFFF} << 29);
}

std::string spellScalar(const Type& type, llvm::ArrayRef<Word> bits) {
  switch (type.kind) {
  case TypeKind::Integer:
    if (type.bits == 1)
      return bits[0] != 0 ? "true" : "false";
    return llvm::toString(llvm::APInt(type.bits, bits), 10, true);
  case TypeKind::Float: return fmt::format("0x{:016X}", widenFloat(bits[0]));
  case TypeKind::Double: return fmt::format("0x{:016X}", bits[0]);
  case TypeKind::X86Fp80: return fmt::format("0x{}{:04X}{:016X}", floatLetter(type), bits[1], bits[0]);
  case TypeKind::Fp128: return fmt::format("0x{}{:016X}{:016X}", floatLetter(type), bits[0], bits[1]);
  default: return fmt::format("0x{}{:04X}", floatLetter(type), bits[0]);
  }
}

std::string spellBytes(const Type& array, std::string_view bytes) {
  const Type& number = array.member(0);
  if (number.bits == 8)
    return fmt::format("c{}", quote(bytes));
  const std::string type = toString(number);
  std::string text;
  for (; !bytes.empty(); bytes.remove_prefix(number.allocSize)) {
    Word bits = 0;
    for (uint64_t i = 0; i < number.allocSize; ++i)
      bits |= Word{static_cast<uint8_t>(bytes[i])} << (8 * i);
    text.append(text.empty() ? "" : ", ").append(type).append(" ").append(spellScalar(number, bits));
  }
  return fmt::format("[{}]", text);
}

std::string spellFlags(const Instruction& instruction, Flag first = Flag::Inbounds,
                       Flag last = Flag::Swifterror) {
  std::string text;
  for (auto flag = static_cast<int>(first); flag <= static_cast<int>(last); ++flag)
    if (instruction.has(static_cast<Flag>(flag)))
      text = joinPresent({text, spelling(static_cast<Flag>(flag))});
  return text;
}

std::string_view prefixOf(const Instruction& instruction) {
  return instruction.annotations ? std::string_view(instruction.annotations->prefix) : "";
}

std::string spellAddressSpace(const Type& pointer) {
  return pointer.addressSpace == 0 ? "" : fmt::format("addrspace({})", pointer.addressSpace);
}

/// The opcode with its flags and predicate.
std::string spellHead(const Instruction& instruction) {
  const bool compares = instruction.opcode == Opcode::ICmp || instruction.opcode == Opcode::FCmp;
  return joinPresent({spelling(instruction.opcode), spellFlags(instruction),
                      compares ? spelling(instruction.predicate) : ""});
}

bool hasConstantForm(Opcode opcode) {
  using enum Opcode;
  constexpr Opcode kept[] = {
      Add,     Sub,           Xor,           Trunc,          PtrToInt,      PtrToAddr,    IntToPtr,
      BitCast, AddrSpaceCast, GetElementPtr, ExtractElement, InsertElement, ShuffleVector};
  return std::ranges::find(kept, opcode) != std::end(kept);
}

} // namespace

std::string joinPresent(std::initializer_list<std::string_view> pieces, std::string_view separator) {
  std::string text;
  for (const std::string_view piece : pieces)
    text.append(text.empty() || piece.empty() ? "" : separator).append(piece);
  return text;
}

std::string spellSymbol(const Symbol& symbol) {
  return fmt::format("@{}", spellName(symbol.name));
}

bool isRetired(const Constant& constant) {
  if (constant.kind != ConstantKind::Expression)
    return std::ranges::any_of(constant.elements,
                               [](const Constant* element) { return isRetired(*element); });
  return !hasConstantForm(constant.expression->opcode) ||
         std::ranges::any_of(constant.expression->operands,
                             [](const Operand& operand) { return isRetired(*operand.constant); });
}

LocalSpellings::LocalSpellings(const Function& function, bool renumber) : values(function.values.size()) {
  size_t next = 0;
  const auto spell = [&](const std::string& name) {
    if (!name.empty() && !isNumber(name))
      return spellName(name);
    return renumber || name.empty() ? std::to_string(next++) : name;
  };
  for (size_t parameter = 0; parameter < function.parameters.size(); ++parameter)
    values[parameter] = spell(function.values[parameter].name);
  for (const Block& block : function.blocks) {
    blocks.push_back(spell(block.name));
    for (const Instruction& instruction : block.instructions)
      if (instruction.result != none)
        values[instruction.result] = spell(function.values[instruction.result].name);
  }
}

const LocalSpellings& ValuePrinter::spellingsOf(const Function& function) {
  return spellings_.try_emplace(&function, function, renumber_).first->second;
}

const LocalSpellings* ValuePrinter::enter(const Function* function) {
  takenNames_.clear();
  return locals_ = function ? &spellingsOf(*function) : nullptr;
}

std::string ValuePrinter::value(const Constant& constant) {
  if (expansions_ && isRetired(constant))
    return expand(constant);
  switch (constant.kind) {
  case ConstantKind::Scalar: return spellScalar(*constant.type, constant.bits);
  case ConstantKind::Zero:
    return constant.type->isPointer()               ? "null"
           : constant.type->kind == TypeKind::Token ? "none"
                                                    : "zeroinitializer";
  case ConstantKind::Undef: return "undef";
  case ConstantKind::Poison: return "poison";
  case ConstantKind::Aggregate: return aggregate(constant);
  case ConstantKind::String: return spellBytes(*constant.type, constant.text);
  case ConstantKind::Symbol: return spellSymbol(*constant.symbol);
  case ConstantKind::BlockAddress:
    return fmt::format("blockaddress({}, %{})", spellSymbol(*constant.symbol),
                       spellingsOf(*static_cast<const Function*>(constant.symbol)).blocks[constant.block]);
  case ConstantKind::Expression: return expression(*constant.expression);
  case ConstantKind::Assembly:
    return fmt::format("{}, {}", joinPresent({"asm", constant.assemblyFlags, quote(constant.text)}),
                       quote(constant.constraints));
  case ConstantKind::Metadata: break;
  }
  return constant.text;
}

std::string ValuePrinter::value(const Operand& operand) {
  return operand.isLocal() ? fmt::format("%{}", locals_->values[operand.value]) : value(*operand.constant);
}

std::string ValuePrinter::typed(const Constant& constant) {
  return fmt::format("{} {}", toString(*constant.type), value(constant));
}

std::string ValuePrinter::typed(const Operand& operand) {
  return fmt::format("{} {}", toString(*operand.type), value(operand));
}

std::string ValuePrinter::typedList(std::span<const Operand> operands) {
  return list(operands, [&](const Operand& operand) { return typed(operand); });
}

std::string ValuePrinter::labels(std::span<const BlockId> blocks) const {
  return list(blocks, [&](BlockId block) { return fmt::format("label %{}", locals_->blocks[block]); });
}

std::string ValuePrinter::aggregate(const Constant& constant) {
  const std::string members =
      list(constant.elements, [&](const Constant* element) { return typed(*element); });
  switch (constant.type->kind) {
  case TypeKind::Vector: return fmt::format("<{}>", members);
  case TypeKind::Array: return fmt::format("[{}]", members);
  default:
    return constant.type->packed ? fmt::format("<{{ {} }}>", members) : fmt::format("{{ {} }}", members);
  }
}

std::string ValuePrinter::expression(const Instruction& expression) {
  return joinPresent(
      {spellHead(expression), prefixOf(expression), fmt::format("({})", operandList(expression))});
}

std::string ValuePrinter::emit(std::string_view operation) {
  if (locals_ && takenNames_.empty()) {
    takenNames_.insert(locals_->values.begin(), locals_->values.end());
    takenNames_.insert(locals_->blocks.begin(), locals_->blocks.end());
  }
  std::string name;
  while (name.empty() || takenNames_.contains(name))
    name = fmt::format("constant.{}", temporaries_++);
  *expansions_ += fmt::format("  %{} = {}\n", name, operation);
  return fmt::format("%{}", name);
}

std::string ValuePrinter::expand(const Constant& constant) {
  if (constant.kind == ConstantKind::Expression)
    return emit(operation(*constant.expression));
  const bool isVector = constant.type->isVector();
  std::string whole = "poison";
  for (size_t i = 0; i < constant.elements.size(); ++i)
    whole = emit(fmt::format("{} {} {}, {}, {}{}", isVector ? "insertelement" : "insertvalue",
                             toString(*constant.type), whole, typed(*constant.elements[i]),
                             isVector ? "i32 " : "", i));
  return whole;
}

/// The operands of a pure operation, each with its type.
std::string ValuePrinter::operandList(const Instruction& instruction) {
  const std::string operands = typedList(instruction.operands);
  if (familyOf(instruction.opcode) == OpcodeFamily::Cast)
    return fmt::format("{} to {}", operands, toString(*instruction.type));
  if (instruction.opcode == Opcode::GetElementPtr)
    return fmt::format("{}, {}", toString(*instruction.subject), operands);
  if (instruction.opcode == Opcode::ShuffleVector)
    return fmt::format("{}, <{} x i32> <{}>", operands, instruction.indices.size(),
                       list(instruction.indices, [](uint32_t lane) {
                         return lane == none ? "i32 poison" : fmt::format("i32 {}", lane);
                       }));
  return joinPresent({operands, fmt::format("{}", fmt::join(instruction.indices, ", "))}, ", ");
}

std::string ValuePrinter::instruction(const Instruction& instruction) {
  const std::string text = operation(instruction);
  return instruction.result == none ? text
                                    : fmt::format("%{} = {}", locals_->values[instruction.result], text);
}

std::string ValuePrinter::phi(const Instruction& phi, const std::vector<std::string>& incoming) {
  std::string text = fmt::format("{} {}", spellHead(phi), toString(*phi.type));
  for (size_t i = 0; i < incoming.size(); ++i)
    text += fmt::format("{} [ {}, %{} ]", i == 0 ? "" : ",", incoming[i], locals_->blocks[phi.blocks[i]]);
  return text;
}

std::string ValuePrinter::operation(const Instruction& instruction) {
  const std::vector<Operand>& operands = instruction.operands;
  switch (instruction.opcode) {
  case Opcode::Call:
  case Opcode::Invoke:
  case Opcode::CallBr: return call(instruction);
  case Opcode::Phi: {
    std::vector<std::string> incoming;
    incoming.reserve(operands.size());
    for (const Operand& operand : operands)
      incoming.push_back(value(operand));
    return phi(instruction, incoming);
  }
  case Opcode::LandingPad: {
    std::string text = joinPresent(
        {"landingpad", toString(*instruction.type), instruction.has(Flag::Cleanup) ? "cleanup" : ""});
    for (const Operand& clause : operands)
      text += fmt::format(" {} {}", clause.type->kind == TypeKind::Array ? "filter" : "catch", typed(clause));
    return text;
  }
  default: break;
  }
  const OpcodeFamily family = familyOf(instruction.opcode);
  if (instruction.isTerminator())
    return joinPresent({spelling(instruction.opcode), terminator(instruction)});
  if (family == OpcodeFamily::Memory)
    return memoryAccess(instruction);
  if (family != OpcodeFamily::IntegerBinary && family != OpcodeFamily::FloatBinary &&
      instruction.opcode != Opcode::ICmp && instruction.opcode != Opcode::FCmp)
    return fmt::format("{} {}", spellHead(instruction), operandList(instruction));
  const std::string left = typed(operands[0]);
  return fmt::format("{} {}, {}", spellHead(instruction), left, value(operands[1]));
}

std::string ValuePrinter::terminator(const Instruction& instruction) {
  const std::vector<Operand>& operands = instruction.operands;
  const std::span blocks = instruction.blocks;
  switch (instruction.opcode) {
  case Opcode::Ret: return operands.empty() ? "void" : typed(operands[0]);
  case Opcode::IndirectBr: return fmt::format("{}, [{}]", typed(operands[0]), labels(blocks));
  case Opcode::Switch: {
    std::string text = fmt::format("{}, {} [", typed(operands[0]), labels(blocks.first(1)));
    for (size_t i = 1; i < operands.size(); ++i)
      text += fmt::format(" {}, {}", typed(operands[i]), labels(blocks.subspan(i, 1)));
    return text + " ]";
  }
  default: return joinPresent({typedList(operands), labels(blocks)}, ", ");
  }
}

std::string ValuePrinter::memoryAccess(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  const bool saysAtomic =
      (opcode == Opcode::Load || opcode == Opcode::Store) && instruction.ordering != Ordering::NotAtomic;
  const Type* leading = opcode == Opcode::Load ? instruction.type : instruction.subject;
  const std::string operands =
      joinPresent({leading ? toString(*leading) : "", typedList(instruction.operands),
                   opcode == Opcode::VaArg ? toString(*instruction.type) : ""},
                  ", ");
  return joinPresent(
      {joinPresent(
           {spellHead(instruction), saysAtomic ? "atomic" : "", instruction.isVolatile ? "volatile" : "",
            opcode == Opcode::AtomicRmw ? spelling(instruction.rmw) : "", operands, prefixOf(instruction),
            spelling(instruction.ordering), spelling(instruction.failureOrdering)}),
       instruction.alignment != 0 ? fmt::format("align {}", instruction.alignment) : "",
       opcode == Opcode::Alloca ? spellAddressSpace(*instruction.type) : ""},
      ", ");
}

std::string ValuePrinter::call(const Instruction& instruction) {
  std::string arguments;
  for (size_t i = 0; i < instruction.arguments.size(); ++i) {
    const Operand& argument = instruction.operands[i];
    arguments.append(i == 0 ? "" : ", ") +=
        joinPresent({toString(*argument.type), instruction.arguments[i].text, value(argument)});
  }
  const Type& signature = *instruction.subject;
  // Such a call passes on its caller's variable arguments, and must say so.
  if (signature.variadic && instruction.has(Flag::Musttail))
    arguments = joinPresent({arguments, "..."}, ", ");
  std::string text = joinPresent({spellFlags(instruction, Flag::Tail, Flag::Notail), spellHead(instruction),
                                  prefixOf(instruction), spellAddressSpace(*instruction.callee().type),
                                  toString(signature.variadic ? signature : signature.result()),
                                  fmt::format("{}({})", value(instruction.callee()), arguments)});
  if (const Annotations* annotations = instruction.annotations) {
    const std::string bundles = list(annotations->bundles, [&](const OperandBundle& bundle) {
      return fmt::format("{}({})", quote(bundle.tag), typedList(bundle.operands));
    });
    text =
        joinPresent({text, annotations->attributes, bundles.empty() ? "" : fmt::format("[ {} ]", bundles)});
  }
  const std::span blocks = instruction.blocks;
  if (instruction.opcode == Opcode::Invoke)
    return fmt::format("{} to {} unwind {}", text, labels(blocks.first(1)), labels(blocks.subspan(1)));
  if (instruction.opcode == Opcode::CallBr)
    return fmt::format("{} to {} [{}]", text, labels(blocks.first(1)), labels(blocks.subspan(1)));
  return text;
}

std::string ValuePrinter::record(const DebugRecord& record) {
  // Describing a variable is no reason to add instructions.
  const auto described = [&](const Operand& operand) {
    return !operand.isLocal() && isRetired(*operand.constant) ? toString(*operand.type) + " poison"
                                                              : typed(operand);
  };
  return fmt::format("#dbg_{}({})", record.kind,
                     list(record.arguments, [&](const DebugRecord::Argument& argument) {
                       if (argument.values.empty())
                         return std::string(argument.text);
                       const std::string values = list(argument.values, described);
                       return argument.isList ? fmt::format("!DIArgList({})", values) : values;
                     }));
}

} // namespace brownout::ir
