#include "costs/attribution.h"

#include "costs/arithmetic.h"
#include "costs/paths.h"

namespace brownout::costs {
namespace {

/// Each instruction gets the least that any way through it spends on it. What is left of each way goes on
/// the edge with which it starts.
class Attribution {
public:
  Attribution(const ir::Function& function, const MachineFunction& code, const Cpu& cpu)
      : function_(function), costs_(emptyCosts(function)),
        graph_(buildFlowGraph(function, code, cpu, costs_)), decisions_(function, graph_),
        isPriced_(function.blocks.size()) {}

  std::vector<BlockCosts> run() {
    addWays(ir::none, {0});
    for (ir::BlockId block = 0; block < costs_.size(); ++block)
      if (!decisions_.openersOf(block).empty())
        addWays(block, function_.blocks[block].instructions.back().blocks);
    for (const Way& way : ways_)
      priceInstructions(way);
    std::vector<Cost> remainders;
    remainders.reserve(ways_.size());
    for (const Way& way : ways_)
      remainders.push_back(remainderOf(way));
    for (size_t i = 0; i < ways_.size(); ++i)
      placeRemainder(ways_[i], remainders[i]);
    return std::move(costs_);
  }

private:
  struct Way {
    ir::BlockId from = ir::none; ///< `none` is the function's entry.
    ir::BlockId to = 0;
    Stretch stretch;
    Bill bill;
  };

  static std::vector<BlockCosts> emptyCosts(const ir::Function& function) {
    std::vector<BlockCosts> costs;
    costs.reserve(function.blocks.size());
    for (const ir::Block& block : function.blocks)
      costs.push_back({std::vector<InstructionCost>(block.instructions.size()),
                       std::vector<Cost>(block.instructions.back().blocks.size())});
    return costs;
  }

  void addWays(ir::BlockId from, const std::vector<ir::BlockId>& successors) {
    const size_t first = ways_.size();
    std::map<ir::BlockId, size_t> uses;
    for (const ir::BlockId to : std::set(successors.begin(), successors.end())) {
      ways_.push_back({from, to, decisions_.stretchFrom(to)});
      for (const auto& [block, isCertain] : ways_.back().stretch.blocks)
        ++uses[block];
    }
    std::set<ir::BlockId> telling;
    for (const auto& [block, count] : uses)
      if (count < ways_.size() - first)
        telling.insert(block);
    const Paths paths(from, telling, graph_, decisions_);
    for (size_t i = first; i < ways_.size(); ++i) {
      std::optional<Bill> bill = paths.billFor(ways_[i].stretch);
      ways_[i].bill = bill ? std::move(*bill) : billByOrigin(ways_[i]);
    }
  }

  /// For want of a path: all the code that was made for the stretch's blocks, once.
  [[nodiscard]] Bill billByOrigin(const Way& way) const {
    Bill bill;
    for (const Node& node : graph_) {
      const ir::BlockId block = node.origin.isKnown() ? node.origin.block : node.home;
      if (!way.stretch.blocks.contains(block))
        continue;
      const auto terminator = static_cast<uint32_t>(function_.blocks[block].instructions.size() - 1);
      bill.byOrigin[node.origin.isKnown() ? node.origin : Origin{block, terminator}] += node.cost;
    }
    for (const auto& [origin, cost] : bill.byOrigin)
      bill.total += cost;
    return bill;
  }

  void priceInstructions(const Way& way) {
    for (const auto& [block, isCertain] : way.stretch.blocks) {
      const std::vector<ir::Instruction>& instructions = function_.blocks[block].instructions;
      for (uint32_t i = 0; i < instructions.size(); ++i) {
        const auto found = way.bill.byOrigin.find({block, i});
        const Cost spent = isCertain && instructions[i].takesStep() && found != way.bill.byOrigin.end()
                               ? found->second
                               : Cost{};
        Cost& cost = costs_[block].instructions[i].fixed;
        cost = isPriced_[block] ? least(cost, spent) : spent;
      }
      isPriced_[block] = true;
    }
  }

  [[nodiscard]] Cost remainderOf(const Way& way) const {
    Cost placed;
    for (const auto& [block, isCertain] : way.stretch.blocks)
      for (const InstructionCost& cost : costs_[block].instructions)
        placed += cost.fixed;
    return excess(way.bill.total, placed);
  }

  void placeRemainder(const Way& way, const Cost& remainder) {
    if (way.from == ir::none) {
      const std::vector<ir::Instruction>& entry = function_.blocks[0].instructions;
      const auto firstStep = std::ranges::find_if(entry, &ir::Instruction::takesStep) - entry.begin();
      costs_[0].instructions[firstStep].fixed += remainder;
      return;
    }
    const std::vector<ir::BlockId>& successors = function_.blocks[way.from].instructions.back().blocks;
    for (size_t i = 0; i < successors.size(); ++i)
      if (successors[i] == way.to)
        costs_[way.from].edges[i] = remainder;
  }

  const ir::Function& function_;
  std::vector<BlockCosts> costs_;
  FlowGraph graph_;
  Decisions decisions_;
  std::vector<Way> ways_;
  std::vector<bool> isPriced_;
};

} // namespace

std::vector<BlockCosts> attribute(const ir::Function& function, const MachineFunction& code, const Cpu& cpu) {
  return Attribution(function, code, cpu).run();
}

} // namespace brownout::costs
