// The table of targets: its rows, their verdicts and its Markdown.
#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>

namespace brownout::bench {

/// Bounds on a row's figures, which are costs unless `isGain`.
struct Target {
  std::optional<double> mean;
  std::optional<double> worst;
  bool isGain = false;
};

struct Row {
  std::string what;
  std::string against;
  Target target;
  std::map<std::string, double> figures; ///< By case.
  bool hasFailed = false;                ///< A case gave no figure, so the target cannot count as met.
};

double geometricMean(const Row& row);

class Table {
public:
  /// Rows are printed in the order of these calls.
  Row& addRow(std::string what, std::string against, Target target = {});

  /// Leaves out the rows that no case reached.
  [[nodiscard]] std::string markdown() const;
  /// 0 if every target is met, 1 if one is missed, and 2 if a case failed.
  [[nodiscard]] int exitStatus() const;

private:
  std::list<Row> rows_;
};

} // namespace brownout::bench
