#include "ir/dominators.h"

#include <gtest/gtest.h>

#include <random>

namespace brownout::ir {
namespace {

void addBlock(Function& function, std::vector<BlockId> targets) {
  function.blocks.emplace_back().instructions.push_back(
      {.opcode = Opcode::IndirectBr, .blocks = std::move(targets)});
}

void markReachable(const Function& function, BlockId block, BlockId avoided, std::vector<bool>& reached) {
  if (block == avoided || reached[block])
    return;
  reached[block] = true;
  for (const BlockId target : function.blocks[block].instructions.back().blocks)
    markReachable(function, target, avoided, reached);
}

TEST(Dominators, MatchTheDefinitionOnRandomGraphs) {
  std::mt19937 random(3);
  for (int round = 0; round < 500; ++round) {
    const BlockId count = 2 + random() % 30;
    Function function{};
    for (BlockId block = 0; block < count; ++block) {
      std::vector<BlockId> targets(1 + random() % 2);
      for (BlockId& target : targets)
        target = 1 + random() % (count - 1);
      addBlock(function, targets);
    }
    const Dominators dominators(function);
    for (BlockId dominator = 0; dominator < count; ++dominator) {
      std::vector<bool> reached(count);
      markReachable(function, 0, dominator, reached);
      for (BlockId block = 0; block < count; ++block)
        ASSERT_EQ(dominators.dominates(dominator, block), !reached[block]) << "round " << round;
    }
  }
}

TEST(Dominators, ALongLadderNeedsNoStack) {
  constexpr BlockId exit = 200000;
  Function function{};
  for (BlockId block = 0; block < exit; ++block)
    addBlock(function, {exit, block + 1});
  addBlock(function, {});
  const Dominators dominators(function);
  EXPECT_TRUE(dominators.dominates(1, exit - 1));
  EXPECT_FALSE(dominators.dominates(1, exit));
}

} // namespace
} // namespace brownout::ir
