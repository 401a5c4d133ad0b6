#include "costs/paths.h"

#include "costs/arithmetic.h"
#include "costs/depth_first.h"

#include <llvm/ADT/DenseMap.h>

#include <cmath>

namespace brownout::costs {
namespace {

/// How much likelier a path is for entering a block of the stretch, or less likely for one of another way.
/// Neither is proof, as the back end merges and copies blocks.
constexpr long double evidence = 1e12;

} // namespace

Paths::Paths(ir::BlockId decision, const std::set<ir::BlockId>& telling, const FlowGraph& graph,
             const Decisions& decisions) {
  const std::vector<uint32_t> openers =
      decision == ir::none ? std::vector<uint32_t>() : decisions.openersOf(decision);
  const auto isEnd = [&](uint32_t node) { return decisions.isOpener(node) || graph[node].ways.empty(); };
  std::vector<uint32_t> roots(decision == ir::none ? 1 : 0, 0);
  for (const uint32_t opener : openers)
    std::ranges::copy(graph[opener].successors(), std::back_inserter(roots));
  const std::vector<uint32_t> order = reversePostorder(
      roots, [&](uint32_t node) { return isEnd(node) ? std::vector<uint32_t>() : graph[node].successors(); });

  llvm::DenseMap<uint32_t, uint32_t> placeOf(order.size());
  origins_.emplace_back();
  for (const uint32_t node : openers)
    origins_.push_back(graph[node].origin);
  for (const uint32_t node : order) {
    placeOf[node] = ++places_;
    origins_.push_back(graph[node].origin);
  }
  std::ranges::sort(origins_);
  origins_.erase(std::ranges::unique(origins_).begin(), origins_.end());

  const auto addMoves = [&](const Node& node, uint32_t from) {
    const auto origin =
        static_cast<uint32_t>(std::ranges::lower_bound(origins_, node.origin) - origins_.begin());
    for (const Node::Way& way : node.ways) {
      const ir::BlockId home = graph[way.to].home;
      // A way that closes a cycle is never taken.
      if (const uint32_t to = placeOf[way.to]; to > from)
        moves_.push_back({.from = from,
                          .to = to,
                          .origin = origin,
                          .entered = home != node.home && telling.contains(home) ? home : ir::none,
                          .chance = 1 / static_cast<double>(node.ways.size()),
                          .frequency = from == 0 ? node.frequency : 1,
                          .cost = node.cost + Cost{.cycles = way.cycles}});
    }
  };
  if (decision == ir::none)
    addMoves({.home = graph[0].home, .ways = {{0}}}, 0);
  for (const uint32_t opener : openers)
    addMoves(graph[opener], 0);
  for (const uint32_t node : order) {
    if (isEnd(node))
      ends_.push_back({placeOf[node], graph[node].decides});
    else
      addMoves(graph[node], placeOf[node]);
  }
}

std::optional<Bill> Paths::billFor(const Stretch& stretch) const {
  if (stretch.ends.empty())
    return std::nullopt;
  for (const bool anyEnd : {false, true})
    if (const std::vector<Weight> ahead = weighBackward(stretch, anyEnd); std::isnormal(ahead[0]))
      return shareOut(stretch, ahead);
  return std::nullopt;
}

Paths::Weight Paths::weightOf(const Move& move, const Stretch& stretch) {
  Weight weight = move.chance;
  if (move.entered != ir::none) {
    const auto found = stretch.blocks.find(move.entered);
    weight *= found == stretch.blocks.end() ? 1 / evidence : found->second ? evidence : 1;
  }
  return weight * move.frequency;
}

std::vector<Paths::Weight> Paths::weighBackward(const Stretch& stretch, bool anyEnd) const {
  std::vector<Weight> ahead(places_ + 1);
  for (const End& end : ends_)
    ahead[end.place] = anyEnd || stretch.ends.contains(end.decides) ? 1 : 0;
  // Places go backward, but the moves from each go forward, as a sum depends on its order.
  for (size_t end = moves_.size(), first = end; end > 0; end = first) {
    const uint32_t from = moves_[end - 1].from;
    while (first > 0 && moves_[first - 1].from == from)
      --first;
    Weight sum = 0;
    for (size_t i = first; i < end; ++i)
      sum += weightOf(moves_[i], stretch) * ahead[moves_[i].to];
    ahead[from] = sum;
  }
  return ahead;
}

Bill Paths::shareOut(const Stretch& stretch, const std::vector<Weight>& ahead) const {
  std::vector<Weight> behind(places_ + 1);
  behind[0] = 1;
  std::vector<Cost> costs(origins_.size());
  for (const Move& move : moves_) {
    const Weight arriving = behind[move.from] * weightOf(move, stretch);
    behind[move.to] += arriving;
    costs[move.origin] += static_cast<double>(arriving * ahead[move.to] / ahead[0]) * move.cost;
  }
  Bill bill;
  for (size_t i = 0; i < costs.size(); ++i) {
    bill.total += costs[i];
    if (stretch.blocks.contains(origins_[i].block))
      bill.byOrigin.emplace_hint(bill.byOrigin.end(), origins_[i], costs[i]);
  }
  return bill;
}

} // namespace brownout::costs
