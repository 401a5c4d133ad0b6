// Lengauer and Tarjan's algorithm with path compression. The simpler iterative one is quadratic on a long run
// of `if (failed) goto out;`. Nothing here recurses, since a function may have any number of blocks.
#include "ir/dominators.h"

#include <algorithm>

namespace brownout::ir {
namespace {

/// A reachable block. Nodes refer to each other by their place in depth-first order.
struct Node {
  BlockId block;
  uint32_t parent;
  uint32_t semidominator;
  uint32_t best; ///< The node with the least semidominator on the compressed path to `ancestor`.
  uint32_t ancestor = none;
  uint32_t dominator = 0;
  std::vector<uint32_t> predecessors;
  std::vector<uint32_t> semidominated;
};

std::vector<Node> searchDepthFirst(const Function& function) {
  std::vector<Node> nodes;
  std::vector<uint32_t> numbers(function.blocks.size(), none);
  std::vector<std::pair<uint32_t, BlockId>> edges{{none, 0}};
  while (!edges.empty()) {
    const auto [from, block] = edges.back();
    edges.pop_back();
    uint32_t& number = numbers[block];
    if (number == none) {
      number = static_cast<uint32_t>(nodes.size());
      nodes.push_back({.block = block, .parent = from, .semidominator = number, .best = number});
      for (const BlockId successor : function.blocks[block].instructions.back().blocks)
        edges.emplace_back(number, successor);
    }
    if (from != none)
      nodes[number].predecessors.push_back(from);
  }
  return nodes;
}

uint32_t evaluate(std::vector<Node>& nodes, uint32_t start) {
  std::vector<uint32_t> path;
  for (uint32_t at = start; nodes[at].ancestor != none && nodes[nodes[at].ancestor].ancestor != none;
       at = nodes[at].ancestor)
    path.push_back(at);
  for (; !path.empty(); path.pop_back()) {
    Node& node = nodes[path.back()];
    const Node& ancestor = nodes[node.ancestor];
    if (nodes[ancestor.best].semidominator < nodes[node.best].semidominator)
      node.best = ancestor.best;
    node.ancestor = ancestor.ancestor;
  }
  return nodes[start].best;
}

void findImmediateDominators(std::vector<Node>& nodes) {
  for (auto number = static_cast<uint32_t>(nodes.size() - 1); number > 0; --number) {
    Node& node = nodes[number];
    for (const uint32_t predecessor : node.predecessors)
      node.semidominator = std::min(node.semidominator, nodes[evaluate(nodes, predecessor)].semidominator);
    nodes[node.semidominator].semidominated.push_back(number);
    node.ancestor = node.parent;
    for (const uint32_t other : nodes[node.parent].semidominated) {
      const uint32_t best = evaluate(nodes, other);
      nodes[other].dominator = nodes[best].semidominator < nodes[other].semidominator ? best : node.parent;
    }
    nodes[node.parent].semidominated.clear();
  }
  for (Node& node : nodes)
    if (node.dominator != node.semidominator)
      node.dominator = nodes[node.dominator].dominator;
}

} // namespace

Dominators::Dominators(const Function& function) : subtrees_(function.blocks.size()) {
  std::vector<Node> nodes = searchDepthFirst(function);
  findImmediateDominators(nodes);

  // A dominator comes before what it dominates in depth-first order.
  std::vector<uint32_t> sizes(nodes.size(), 1);
  for (size_t number = nodes.size() - 1; number > 0; --number)
    sizes[nodes[number].dominator] += sizes[number];
  std::vector<uint32_t> nextFree(nodes.size(), 1);
  subtrees_[0] = {0, sizes[0]};
  for (size_t number = 1; number < nodes.size(); ++number) {
    uint32_t& first = nextFree[nodes[number].dominator];
    subtrees_[nodes[number].block] = {first, sizes[number]};
    nextFree[number] = first + 1;
    first += sizes[number];
  }
}

bool Dominators::dominates(BlockId dominator, BlockId block) const {
  const Subtree& outer = subtrees_[dominator];
  const Subtree& inner = subtrees_[block];
  return inner.size == 0 || (outer.first <= inner.first && inner.first < outer.first + outer.size);
}

} // namespace brownout::ir
