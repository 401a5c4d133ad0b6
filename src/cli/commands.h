// What each command does once its options are parsed. Each returns the exit status.
#pragma once

#include "api/brownout.h"
#include "report/text.h"

namespace brownout::cli {

inline constexpr int nothingFound = 0;
inline constexpr int found = 1;
inline constexpr int badInput = 2;
inline constexpr int interrupted = 130;

struct Common {
  Options options;
  report::Invocation invocation;
  bool json = false;
};

struct RunRequest {
  std::vector<std::string> failures;
  std::vector<std::string> checkpoints;
  std::optional<std::string> flip;
  bool printsSteps = false;
  bool printsState = false;
  bool printsLog = false;
  bool printsStatistics = false;
};

int run(const Common& common, const RunRequest& request);
int sweep(const Common& common, faults::SweepOptions options, const std::filesystem::path& csvFile);
int merge(Common common, const std::vector<std::filesystem::path>& folders,
          const std::filesystem::path& csvFile);
int check(const Common& common, const anomalies::CheckOptions& options,
          const std::filesystem::path& sarifFile);
int difftest(const Common& common, const faults::DifftestOptions& options);
int emit(const Common& common, const std::filesystem::path& file);

} // namespace brownout::cli
