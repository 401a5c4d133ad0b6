#include "costs/decisions.h"

#include "costs/depth_first.h"

#include <numeric>

namespace brownout::costs {
namespace {

/// The deciding branches that come first on some path from `roots`.
std::vector<uint32_t> nextBranches(const FlowGraph& graph, const std::vector<uint32_t>& roots) {
  std::vector<uint32_t> reached = reversePostorder(roots, [&](uint32_t node) {
    return graph[node].decides == ir::none ? graph[node].successors() : std::vector<uint32_t>{};
  });
  std::erase_if(reached, [&](uint32_t node) { return graph[node].decides == ir::none; });
  return reached;
}

} // namespace

Decisions::Decisions(const ir::Function& function, const FlowGraph& graph)
    : function_(function), isOpener_(graph.size()), openers_(function.blocks.size()),
      shared_(function.blocks.size()) {
  std::iota(shared_.begin(), shared_.end(), 0);
  findOpeners(graph);
  shareMergedBranches();
}

/// A switch or a compound condition takes several branches. One that follows another of the same decision
/// goes on with it, unless that would close a cycle.
void Decisions::findOpeners(const FlowGraph& graph) {
  const std::vector<uint32_t> first = nextBranches(graph, {0});
  std::map<uint32_t, std::vector<uint32_t>> following;
  const std::vector<uint32_t> order = reversePostorder(
      first, [&](uint32_t node) { return following[node] = nextBranches(graph, graph[node].successors()); });
  for (const uint32_t node : first)
    isOpener_[node] = true;
  std::vector<bool> isPassed(graph.size());
  for (const uint32_t node : order) {
    isPassed[node] = true;
    for (const uint32_t next : following[node])
      if (isPassed[next] || graph[next].decides != graph[node].decides)
        isOpener_[next] = true;
  }
  for (const uint32_t node : order)
    if (isOpener_[node])
      openers_[graph[node].decides].push_back(node);
}

/// Tail merging leaves one branch for blocks that decide alike between the same places.
void Decisions::shareMergedBranches() {
  const auto destinationsOf = [&](ir::BlockId block) {
    std::set<ir::BlockId> destinations;
    for (ir::BlockId next : function_.blocks[block].instructions.back().blocks) {
      for (size_t hops = 0; hops < shared_.size(); ++hops) {
        const ir::Block& passed = function_.blocks[next];
        if (isDecision(passed) || passed.instructions.back().blocks.empty())
          break;
        next = passed.instructions.back().blocks.front();
      }
      destinations.insert(next);
    }
    return destinations;
  };
  std::map<std::set<ir::BlockId>, ir::BlockId> withBranch;
  for (ir::BlockId block = 0; block < shared_.size(); ++block)
    if (!openers_[block].empty())
      withBranch.emplace(destinationsOf(block), block);
  for (ir::BlockId block = 0; block < shared_.size(); ++block)
    if (openers_[block].empty() && isDecision(function_.blocks[block]))
      if (const auto twin = withBranch.find(destinationsOf(block));
          twin != withBranch.end() && twin->first.size() > 1)
        shared_[block] = twin->second;
}

Stretch Decisions::stretchFrom(ir::BlockId start) const {
  const auto onward = [&](ir::BlockId block) {
    return openersOf(block).empty() ? function_.blocks[block].instructions.back().blocks
                                    : std::vector<ir::BlockId>{};
  };
  Stretch stretch;
  std::map<ir::BlockId, double> chances{{start, 1}};
  for (const ir::BlockId block : reversePostorder({start}, onward)) {
    const double chance = chances[block];
    stretch.blocks[block] = chance > 1 - 1e-9;
    const std::vector<ir::BlockId> successors = onward(block);
    for (const ir::BlockId next : successors)
      chances[next] += chance / static_cast<double>(successors.size());
    if (successors.empty())
      stretch.ends.insert(openersOf(block).empty() ? ir::none : shared_[block]);
  }
  return stretch;
}

} // namespace brownout::costs
