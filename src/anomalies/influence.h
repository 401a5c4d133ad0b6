// Which code a branch decides.
#pragma once

#include "machine/code.h"

#include <map>
#include <vector>

namespace brownout::anomalies {

struct Influence {
  /// Where the branch's arms are sure to meet again; `none` if only on leaving the function.
  ir::BlockId join = ir::none;
  /// The stores before that point, on any arm, straight to a local or a global.
  std::vector<machine::Pc> stores;
};

class Influences {
public:
  explicit Influences(const machine::Code& code) : code_(code) {}
  const Influence& of(machine::Pc branch);

private:
  const machine::Code& code_;
  std::map<machine::Pc, Influence> known_;
};

} // namespace brownout::anomalies
