#include "machine/constants.h"

#include "semantics/encoding.h"
#include "semantics/evaluate.h"
#include "support/error.h"

#include <algorithm>
#include <cstring>

namespace brownout::machine {
namespace {

using ir::ConstantKind;
using ir::Word;

void appendExpression(const ir::Instruction& expression, const MemoryMap& map, std::vector<Word>& words) {
  std::vector<std::vector<Word>> values(expression.operands.size());
  std::vector<const Word*> operands;
  for (size_t i = 0; i < values.size(); ++i) {
    appendConstant(*expression.operands[i].constant, map, values[i]);
    operands.push_back(values[i].data());
  }
  const size_t start = words.size();
  words.resize(start + expression.type->words);
  if (semantics::evaluate(expression, operands.data(), words.data() + start) != semantics::Fault::None)
    throw Error("a constant expression divides by zero or overflows in '{}'",
                ir::spelling(expression.opcode));
}

/// Large arrays are written member by member, never as one value in registers.
void write(const ir::Constant& constant, const MemoryMap& map, uint8_t* bytes) {
  const ir::Type& type = *constant.type;
  if (constant.kind == ConstantKind::Zero || constant.kind == ConstantKind::Undef ||
      constant.kind == ConstantKind::Poison)
    return;
  if (constant.kind == ConstantKind::String) {
    std::ranges::copy(constant.text, bytes);
  } else if (constant.kind == ConstantKind::Aggregate && type.isAggregate()) {
    for (size_t i = 0; i < constant.elements.size(); ++i)
      write(*constant.elements[i], map, bytes + type.byteOffset(i));
  } else {
    std::vector<Word> words;
    appendConstant(constant, map, words);
    semantics::encode(type, words.data(), bytes);
  }
}

} // namespace

void appendConstant(const ir::Constant& constant, const MemoryMap& map, std::vector<Word>& words) {
  switch (constant.kind) {
  case ConstantKind::Scalar: words.insert(words.end(), constant.bits.begin(), constant.bits.end()); break;
  case ConstantKind::Zero:
  case ConstantKind::Undef:
  case ConstantKind::Poison:
  case ConstantKind::Assembly:
  case ConstantKind::Metadata: words.resize(words.size() + constant.type->words); break;
  case ConstantKind::Aggregate:
    for (const ir::Constant* element : constant.elements)
      appendConstant(*element, map, words);
    break;
  case ConstantKind::String:
    for (const char byte : constant.text)
      words.push_back(static_cast<uint8_t>(byte));
    break;
  case ConstantKind::Symbol:
    if (constant.symbol->kind == ir::SymbolKind::Alias)
      appendConstant(*static_cast<const ir::Alias*>(constant.symbol)->target, map, words);
    else
      words.push_back(map.addressOf(*constant.symbol));
    break;
  case ConstantKind::BlockAddress: words.push_back(map.addressOf(*constant.symbol, constant.block)); break;
  case ConstantKind::Expression: appendExpression(*constant.expression, map, words); break;
  }
}

std::vector<uint8_t> initialBytes(const MemoryMap& map, Range range) {
  std::vector<uint8_t> bytes(range.size(), 0);
  for (const PlacedVariable& placed : map.variables)
    if (placed.range.size() > 0 && range.contains(placed.range.begin))
      write(*placed.variable->initializer, map, bytes.data() + (placed.range.begin - range.begin));
  if (range.contains(map.arguments)) {
    // argv is {"main", NULL}, and its NULL is also an empty environment.
    const Offset name = map.arguments + 3 * map.wordSize;
    const Address address = map.origin + name;
    std::memcpy(&bytes[map.arguments - range.begin], &address, map.wordSize);
    std::ranges::copy(std::string_view("main"), &bytes[name - range.begin]);
  }
  return bytes;
}

} // namespace brownout::machine
