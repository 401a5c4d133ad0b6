#include "ir/liveness.h"

#include <gtest/gtest.h>

#include <random>

namespace brownout::ir {
namespace {

TEST(Liveness, InLongBlocksAValueLivesFromItsDefinitionToItsLastUse) {
  constexpr BlockId blocks = 3;
  constexpr uint32_t length = 700;
  for (const uint32_t reach : {5, 2000}) {
    // Each instruction makes the value of its own number, from an earlier one.
    std::mt19937 random(reach);
    Function function{};
    function.values.resize(size_t{blocks} * length);
    std::vector<ValueId> lastUser(function.values.size());
    for (BlockId block = 0; block < blocks; ++block) {
      std::vector<Instruction>& instructions = function.blocks.emplace_back().instructions;
      for (ValueId value = block * length; value < (block + 1) * length; ++value) {
        instructions.push_back({.opcode = Opcode::Freeze, .result = value});
        if (value == 0)
          continue;
        const ValueId used = value - 1 - random() % std::min(value, reach);
        instructions.back().operands = {{.value = used}};
        lastUser[used] = value;
      }
      instructions.push_back(block + 1 < blocks ? Instruction{.opcode = Opcode::Br, .blocks = {block + 1}}
                                                : Instruction{.opcode = Opcode::Ret});
    }

    const Liveness liveness(function, ControlFlow(function), std::vector<bool>(function.values.size()));
    for (ValueId next = 0; next < function.values.size(); ++next) {
      std::vector<ValueId> expected;
      for (ValueId value = 0; value < next; ++value)
        if (lastUser[value] >= next)
          expected.push_back(value);
      ASSERT_EQ(liveness.before(next / length, next % length), expected) << next;
    }
  }
}

} // namespace
} // namespace brownout::ir
