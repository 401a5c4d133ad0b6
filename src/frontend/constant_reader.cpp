#include "frontend/constant_reader.h"

#include "frontend/literals.h"
#include "ir/typing.h"
#include "ir/verifier.h"

#include <llvm/Support/SaveAndRestore.h>

namespace brownout::frontend {
namespace {

using ir::ConstantKind;

/// A constant for each number would take some 300 bytes, which matters only in a table.
constexpr uint64_t shortestTable = 8;

void requireSuitable(bool isSuitable, std::string_view text, const ir::Type& type) {
  if (!isSuitable)
    fail(at(text), "{} is not a value of type {}", excerpt(text), toString(type));
}

bool isInteger(const antlr4::Token* token) {
  return token->getType() == Grammar::Integer || token->getType() == Grammar::HexInteger;
}

bool isNumber(const antlr4::Token* token) {
  return isInteger(token) || token->getType() == Grammar::Float || token->getType() == Grammar::HexFloat;
}

std::vector<ir::Word> bitsOf(const antlr4::Token* number, const ir::Type& type) {
  const std::string_view text = textOf(number);
  requireSuitable(isInteger(number) ? type.isInteger() : type.isFloat(), text, type);
  return isInteger(number) ? decodeInteger(text, type) : decodeFloat(text, type);
}

std::vector<uint32_t> readMask(const ir::Operand& mask, Position where) {
  const auto reject = [&] { fail(where, "the mask of a shufflevector must be a vector of i32 literals"); };
  if (mask.isLocal() || !mask.type->isVector() || !mask.type->lane().isInteger() ||
      mask.type->lane().bits != 32)
    reject();
  std::vector<uint32_t> lanes;
  for (uint64_t i = 0; i < mask.type->count; ++i) {
    const ir::Constant* lane =
        mask.constant->kind == ConstantKind::Aggregate ? mask.constant->elements[i] : mask.constant;
    if (lane->kind == ConstantKind::Expression)
      reject();
    lanes.push_back(lane->kind == ConstantKind::Scalar ? lane->bits[0]
                    : lane->kind == ConstantKind::Zero ? 0
                                                       : ir::none);
  }
  return lanes;
}

bool bracketSuits(size_t bracket, const ir::Type& type) {
  switch (bracket) {
  case Grammar::OpenBracket: return type.kind == ir::TypeKind::Array;
  case Grammar::OpenBrace: return type.kind == ir::TypeKind::Struct && !type.packed;
  case Grammar::OpenPacked: return type.packed;
  default: return type.isVector();
  }
}

} // namespace

uint32_t readFlags(const std::vector<antlr4::Token*>& flags) {
  uint32_t mask = 0;
  for (const antlr4::Token* flag : flags)
    mask |= maskOf(ir::flagSpelled(textOf(flag)).value());
  return mask;
}

const ir::Constant* ConstantReader::add(ir::Constant constant, Position where,
                                        std::span<const Position> members) {
  locating(where, members, [&] { ir::verifyConstant(scope_.module.types, constant); });
  return &scope_.module.constants.emplace_back(std::move(constant));
}

const ir::Constant* ConstantReader::shared(ConstantKind kind, const ir::Type* type, uint64_t key,
                                           Position where, const ir::Symbol* symbol) {
  const ir::Constant*& known = shared_[{kind, type, key}];
  if (!known) {
    ir::Constant constant{.kind = kind, .type = type, .symbol = symbol};
    if (kind == ConstantKind::Scalar) {
      constant.bits.resize(type->words);
      constant.bits[0] = key;
    }
    known = add(std::move(constant), where);
  }
  return known;
}

const ir::Constant* ConstantReader::zero(const ir::Type* type, Position where) {
  return shared(type->isInteger() || type->isFloat() ? ConstantKind::Scalar : ConstantKind::Zero, type, 0,
                where);
}

const ir::Constant* ConstantReader::readInitializer(const Grammar::ConstantContext* constant,
                                                    const ir::Type* type) {
  const llvm::SaveAndRestore inside(isInitialData_, true);
  return read(constant, type);
}

const ir::Constant* ConstantReader::read(const Grammar::TypedConstantContext* constant) {
  return constant ? read(constant->content, types_.read(constant->valueType)) : nullptr;
}

const ir::Constant* ConstantReader::read(const Grammar::ConstantContext* constant, const ir::Type* type) {
  const Position where = at(constant);
  const std::string_view word = textOf(constant->start);
  if (constant->expression)
    return read(constant->expression, type);
  if (constant->symbol) {
    const ir::Symbol* symbol = scope_.bindingOf(textOf(constant->symbol)).symbol;
    if (!constant->block)
      return shared(ConstantKind::Symbol, type, reinterpret_cast<uintptr_t>(symbol), where, symbol);
    ir::Constant& address = scope_.module.constants.emplace_back();
    address = {.kind = ConstantKind::BlockAddress, .type = type, .symbol = symbol};
    blockAddresses_.emplace_back(&address, textOf(constant->block));
    // Until it is resolved, the name tells one block from another.
    address.text = decodeName(textOf(constant->block));
    return &address;
  }
  if (isNumber(constant->start))
    return readNumber(constant->start, type);
  switch (constant->start->getType()) {
  case Grammar::True:
  case Grammar::False:
    requireSuitable(type == scope_.module.types.integer(1), word, *type);
    return shared(ConstantKind::Scalar, type, word == "true" ? 1 : 0, where);
  case Grammar::Null: requireSuitable(type->isPointer(), word, *type); return zero(type, where);
  case Grammar::None:
    requireSuitable(type->kind == ir::TypeKind::Token, word, *type);
    return zero(type, where);
  case Grammar::ZeroInitializer: return zero(type, where);
  case Grammar::Undef: return shared(ConstantKind::Undef, type, 0, where);
  case Grammar::Poison: return shared(ConstantKind::Poison, type, 0, where);
  case Grammar::ByteString: return readString(word, type);
  default: return readAggregate(constant, type);
  }
}

const ir::Constant* ConstantReader::readNumber(const antlr4::Token* token, const ir::Type* type) {
  std::vector<ir::Word> bits = bitsOf(token, *type);
  if (bits.size() == 1)
    return shared(ConstantKind::Scalar, type, bits[0], at(token));
  return add({.kind = ConstantKind::Scalar, .type = type, .bits = std::move(bits)}, at(token));
}

const ir::Constant* ConstantReader::readString(std::string_view literal, const ir::Type* type) {
  std::string bytes = decodeString(literal.substr(1));
  ir::TypeTable& types = scope_.module.types;
  if (type != types.array(types.integer(8), bytes.size()))
    fail(at(literal), "a string of {} bytes cannot have the type {}", bytes.size(), toString(*type));
  return add({.kind = ConstantKind::String, .type = type, .text = std::move(bytes)}, at(literal));
}

bool ConstantReader::forEachElement(
    const Grammar::ConstantContext* aggregate,
    llvm::function_ref<bool(const Grammar::TypedConstantContext*)> visit) const {
  if (!scope_.outline.longArrays.contains(at(aggregate)))
    return std::ranges::all_of(aggregate->elements, visit);
  Syntax syntax(scope_.scanner, textOf(aggregate));
  syntax.passOver(scope_.outline.longArrays);
  syntax.open(textOf(aggregate).substr(1));
  return syntax.parseElements(visit);
}

const ir::Constant* ConstantReader::readTable(const Grammar::ConstantContext* array, const ir::Type* type) {
  const ir::Type& number = type->member(0);
  // There are few different bytes, and equal numbers share a constant.
  if (type->count < shortestTable || !number.isScalar() || number.bits <= 8 ||
      number.allocSize > sizeof(ir::Word))
    return nullptr;
  std::string bytes;
  const bool areNumbers = forEachElement(array, [&](const Grammar::TypedConstantContext* element) {
    if (!isNumber(element->content->start) || types_.read(element->valueType) != &number)
      return false;
    const ir::Word bits = bitsOf(element->content->start, number)[0];
    for (uint64_t i = 0; i < number.allocSize; ++i)
      bytes += static_cast<char>(bits >> (8 * i));
    return true;
  });
  if (!areNumbers || bytes.size() != type->storeSize)
    return nullptr;
  return add({.kind = ConstantKind::String, .type = type, .text = std::move(bytes)}, at(array));
}

const ir::Constant* ConstantReader::readAggregate(const Grammar::ConstantContext* constant,
                                                  const ir::Type* type) {
  requireSuitable(bracketSuits(constant->start->getType(), *type), textOf(constant), *type);
  if (isInitialData_ && type->kind == ir::TypeKind::Array)
    if (const ir::Constant* table = readTable(constant, type))
      return table;
  const bool isSplat = constant->start->getType() == Grammar::Splat;
  // Each level would multiply the work of whatever walks the constant.
  if (isSplat && splatted_)
    fail(splatted_, "a splat inside a splat is not supported");
  const llvm::SaveAndRestore inside(splatted_, isSplat ? at(constant->elements[0]->content) : splatted_);
  ir::Constant aggregate{.kind = ConstantKind::Aggregate, .type = type};
  std::vector<Position> positions;
  aggregate.elements.reserve(constant->elements.size());
  forEachElement(constant, [&](const Grammar::TypedConstantContext* element) {
    aggregate.elements.push_back(read(element));
    positions.push_back(at(element));
    return true;
  });
  if (isSplat)
    aggregate.elements.resize(type->count, aggregate.elements[0]);
  return add(std::move(aggregate), at(constant), positions);
}

const ir::Constant* ConstantReader::read(const Grammar::ConstantExpressionContext* expression,
                                         const ir::Type* type) {
  const llvm::SaveAndRestore inside(isInitialData_, false);
  auto instruction = std::make_unique<ir::Instruction>();
  std::vector<Position> positions;
  for (const Grammar::TypedConstantContext* operand : expression->operands) {
    const ir::Constant* constant = read(operand);
    instruction->operands.push_back({.type = constant->type, .constant = constant});
    positions.push_back(at(operand->content));
  }
  completeComputation(*instruction, expression, positions);
  if (expression->range)
    instruction->annotations = &scope_.module.annotations.emplace_back(
        ir::Annotations{.prefix = fmt::format("inrange{}", textOf(expression->range))});

  type = type ? type : instruction->type;
  // Typed pointers needed casts that now change nothing.
  if (instruction->opcode == ir::Opcode::BitCast && instruction->type == type &&
      instruction->operands[0].type == type)
    return instruction->operands[0].constant;
  return add({.kind = ConstantKind::Expression, .type = type, .expression = std::move(instruction)},
             at(expression), positions);
}

void ConstantReader::complete(ir::Instruction& instruction, const Computation& parts,
                              std::span<const Position> positions) {
  instruction.opcode = ir::opcodeSpelled(textOf(parts.opcode)).value();
  instruction.flags = readFlags(parts.flags);
  if (parts.predicate) {
    const auto predicate =
        ir::predicateSpelled(textOf(parts.predicate), instruction.opcode == ir::Opcode::FCmp);
    if (!predicate)
      fail(at(parts.predicate), "{} has no predicate '{}'", textOf(parts.opcode), textOf(parts.predicate));
    instruction.predicate = *predicate;
  }
  if (parts.subject)
    instruction.subject = types_.read(parts.subject);
  if (parts.target)
    instruction.type = types_.read(parts.target);
  for (const antlr4::Token* index : parts.indices)
    instruction.indices.push_back(decodeUnsigned(textOf(index), UINT32_MAX));
  if (instruction.opcode == ir::Opcode::ShuffleVector) {
    if (instruction.operands.size() != 3)
      fail(at(parts.opcode), "shufflevector takes two vectors and a mask");
    instruction.indices = readMask(instruction.operands[2], positions[2]);
    instruction.operands.pop_back();
  }
  instruction.type =
      locating(at(parts.opcode), positions, [&] { return resultType(scope_.module.types, instruction); });
  if (instruction.opcode == ir::Opcode::GetElementPtr)
    instruction.offset = addressOffset(instruction);
}

void ConstantReader::resolveBlockAddresses() {
  llvm::DenseMap<const ir::Symbol*, llvm::StringMap<ir::BlockId>> blocksByName;
  for (const auto& [address, name] : blockAddresses_) {
    const auto [entry, isNew] = blocksByName.try_emplace(address->symbol);
    llvm::StringMap<ir::BlockId>& blocks = entry->second;
    if (isNew && address->symbol->kind == ir::SymbolKind::Function) {
      const auto& function = *static_cast<const ir::Function*>(address->symbol);
      for (ir::BlockId block = 0; block < function.blocks.size(); ++block)
        blocks[function.blocks[block].name] = block;
    }
    if (const auto block = blocks.find(std::exchange(address->text, {})); block != blocks.end())
      address->block = block->second;
    locating(at(name), [&, &address = address] { ir::verifyConstant(scope_.module.types, *address); });
  }
}

} // namespace brownout::frontend
