#include "machine/successor.h"

#include "semantics/lanes.h"

#include <algorithm>

namespace brownout::machine {

uint32_t caseTaken(const Code& code, const Step& step, const Word* registers) {
  const Operands operands(code, step, registers);
  const Word* value = operands[0];
  const uint64_t words = step.instruction->operands[0].type->words;
  for (size_t i = 1; i < step.instruction->operands.size(); ++i)
    if (const Word* label = operands[i]; *value == *label && std::equal(value + 1, value + words, label + 1))
      return i;
  return 0;
}

uint32_t labelTaken(const Program& program, const Step& step, Address address) {
  const std::vector<ir::BlockId>& targets = step.instruction->blocks;
  for (size_t i = 0; i < targets.size() && address != 0; ++i)
    if (address == program.map.addressOf(*program.code.functions[step.function].function, targets[i]))
      return i;
  return ir::none;
}

void assignPhis(const Code& code, const Edge& edge, Word* registers) {
  size_t words = 0;
  for (const Edge::Move& move : edge.moves)
    words += move.words;
  llvm::SmallVector<Word, 32> values;
  values.resize_for_overwrite(words);
  for (Word* next = values.data(); const Edge::Move& move : edge.moves) {
    semantics::copyWords(code.at(move.from, registers), move.words, next);
    next += move.words;
  }
  for (const Word* next = values.data(); const Edge::Move& move : edge.moves) {
    semantics::copyWords(next, move.words, registers + move.to);
    next += move.words;
  }
}

} // namespace brownout::machine
