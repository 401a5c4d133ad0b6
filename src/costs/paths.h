// Finds the machine code that runs along a stretch of the model.
#pragma once

#include "costs/decisions.h"

#include <map>
#include <optional>
#include <set>
#include <vector>

namespace brownout::costs {

/// Mean costs along a stretch.
struct Bill {
  Cost total;
  std::map<Origin, Cost> byOrigin; ///< Only for the blocks of the stretch.
};

/// The machine's paths from the start of one decision up to that of the next. They have no cycles.
class Paths {
public:
  /// A `decision` of `none` is the function's entry. `telling` has the blocks that some of the stretches from
  /// there have and others lack.
  Paths(ir::BlockId decision, const std::set<ir::BlockId>& telling, const FlowGraph& graph,
        const Decisions& decisions);

  /// The mean over the paths, by the forward-backward algorithm. Nothing if no path fits, as in a loop that
  /// never ends.
  [[nodiscard]] std::optional<Bill> billFor(const Stretch& stretch) const;

private:
  /// Products of many pieces of evidence need the range.
  using Weight = long double;

  /// Running a node and leaving it by one of its ways. Nodes go by their places in reverse postorder, after
  /// place 0, which stands for the decision's first branches.
  struct Move {
    uint32_t from = 0;
    uint32_t to = 0;
    uint32_t origin = 0;            ///< In `origins_`.
    ir::BlockId entered = ir::none; ///< A telling block.
    double chance = 1;
    double frequency = 1;
    Cost cost;
  };
  struct End {
    uint32_t place;
    ir::BlockId decides;
  };

  static Weight weightOf(const Move& move, const Stretch& stretch);
  /// For each place, the weight of all paths from there to an end. With `anyEnd`, whatever decision comes
  /// next will do.
  [[nodiscard]] std::vector<Weight> weighBackward(const Stretch& stretch, bool anyEnd) const;
  [[nodiscard]] Bill shareOut(const Stretch& stretch, const std::vector<Weight>& ahead) const;

  size_t places_ = 0;
  std::vector<Move> moves_; ///< In the order of `from`.
  std::vector<End> ends_;
  std::vector<Origin> origins_; ///< In ascending order.
};

} // namespace brownout::costs
