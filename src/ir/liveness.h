#pragma once

#include "ir/control_flow.h"
#include "ir/module.h"

#include <map>
#include <vector>

namespace brownout::ir {

/// Which values may still be read at each place in a function.
class Liveness {
public:
  /// Values marked in `ignored` are never reported.
  Liveness(const Function& function, const ControlFlow& flow, std::vector<bool> ignored);

  /// The values live just before an instruction that is not a phi, in ascending order.
  [[nodiscard]] std::vector<ValueId> before(BlockId block, size_t index) const;
  [[nodiscard]] bool outlivesItsBlock(ValueId value) const { return outlivesBlock_[value]; }

private:
  void addLandmarks(BlockId block);

  const Function* function_;
  std::vector<bool> ignored_;
  std::vector<bool> outlivesBlock_;
  std::vector<std::vector<ValueId>> liveOut_;
  /// What is live before some instructions of long blocks, so that no query walks far.
  std::map<std::pair<BlockId, size_t>, std::vector<ValueId>> landmarks_;
};

} // namespace brownout::ir
