#pragma once

#include "faults/sweep_options.h"

namespace brownout::faults {

/// The faults that the filters let through.
class Selection {
public:
  /// Throws Error for a name that matches nothing in the program.
  Selection(const machine::Program& program, const Filters& filters, bool takesLocals = false);

  [[nodiscard]] bool filtersSteps() const { return filtersSteps_; }
  [[nodiscard]] bool filtersVariables() const { return !variables_.empty(); }
  /// `userPc` is the step itself or, in the library, the user's call.
  [[nodiscard]] bool hasStep(machine::Pc pc, machine::Pc userPc) const {
    return byOpcode_[pc] && byPlace_[userPc];
  }
  [[nodiscard]] bool hasVariable(const std::string& name) const;

private:
  bool filtersSteps_;
  std::vector<bool> byOpcode_;
  std::vector<bool> byPlace_;
  std::vector<std::string> variables_;
};

} // namespace brownout::faults
