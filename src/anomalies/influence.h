// Which code a branch decides, and what that code could write.
#pragma once

#include "machine/state.h"

#include <map>
#include <optional>
#include <set>
#include <vector>

namespace brownout::anomalies {

class Influences {
public:
  explicit Influences(const machine::Program& program) : program_(program), code_(program.code) {}

  /// Where the branch's arms are sure to meet again; `none` if only on leaving the function.
  ir::BlockId joinOf(machine::Pc branch) { return regionOf(branch).join; }
  /// What any arm of the branch that the state is at may write before then, as far as its pointers are known
  /// by now. An index that is not known stands for the whole variable.
  std::vector<machine::Range> writtenByArms(const machine::State& state);

private:
  struct Region {
    ir::BlockId join = ir::none;
    std::vector<machine::Pc> writers; ///< Stores and calls.
    std::map<ir::ValueId, machine::Pc> definitions;
  };
  /// What calling a function may write, by way of its callees too.
  struct Effects {
    std::set<const machine::PlacedVariable*> globals;
    bool writesThroughPointers = false;
  };
  struct Pointer {
    machine::Address address;
    bool isExact; ///< If not, it only lies in the same variable.
  };

  const Region& regionOf(machine::Pc branch);
  const Effects& effectsOf(uint32_t function);
  [[nodiscard]] std::optional<Pointer> resolve(const machine::State& state, const Region& region,
                                               const machine::Step& user, size_t operand) const;

  const machine::Program& program_;
  const machine::Code& code_;
  std::map<machine::Pc, Region> regions_;
  std::map<uint32_t, Effects> effects_;
};

/// The variable that a byte lies in, or else just the byte.
machine::Range wholeVariableAt(const machine::State& state, machine::Offset offset);

} // namespace brownout::anomalies
