#pragma once

#include "faults/golden.h"

#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace brownout::faults {

/// Counts points by ending and by place. Totals do not depend on the order of adding or merging.
class Tally {
public:
  /// The points of one ending.
  class Entry {
  public:
    /// `pc` is the user's step that the fault struck at.
    void add(const Scenario& scenario, machine::Pc pc, uint64_t points = 1);

  private:
    friend Tally;
    struct Count {
      uint64_t points = 0;
      Scenario first;
    };
    Verdict verdict_;
    Count total_;
    std::unordered_map<machine::Pc, Count> byStep_;
  };

  /// Counts a run that was executed, and gives the entry for its verdict, which stays valid. No scenario that
  /// is added to it on account of this run may come before this one.
  Entry& addRun(const Verdict& verdict, const Scenario& scenario);
  /// Counts points that are known to end as the golden run does.
  void addHarmless(const Golden& golden, uint64_t points);
  void merge(Tally&& other);
  [[nodiscard]] uint64_t points() const;
  [[nodiscard]] std::vector<SweepEnding> endings(const machine::Program& program) const;

  uint64_t runs = 0;
  /// If set, is told of each run.
  std::function<void(const Scenario&, const Verdict&)> onRun;

private:
  Entry& entryFor(const Verdict& verdict, const Scenario& scenario);

  std::map<std::string, Entry> entries_;
};

} // namespace brownout::faults
