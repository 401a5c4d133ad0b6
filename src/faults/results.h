// What runs and sweeps report. Plain data, which outlives the program.
#pragma once

#include "faults/flip.h"
#include "faults/timeline.h"
#include "machine/source_place.h"
#include "machine/state.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace brownout::faults {

using machine::OutputCall;
using machine::Point;
using machine::SourcePlace;
using machine::Status;

/// The faults of one run. Points are on the run's own clock, which a failure does not turn back.
struct Scenario {
  std::vector<Point> failures; ///< In order.
  /// Under a dynamic strategy, where the checkpoint before each failure falls. Empty means at the failure.
  /// Under a runtime that watches the supply, where that dips; one more may follow the last failure. A
  /// dip at a reading has for its position the number of readings that it lasts, or 0 if it does not end.
  std::vector<Point> checkpoints;
  std::optional<Flip> flip;

  bool operator==(const Scenario&) const = default;
  /// The simplest first, and then the earliest.
  bool operator<(const Scenario& other) const {
    if (failures.size() != other.failures.size())
      return failures.size() < other.failures.size();
    for (size_t i = 0; i < failures.size(); ++i) {
      if (i < checkpoints.size() && i < other.checkpoints.size() && checkpoints[i] != other.checkpoints[i])
        return checkpoints[i] < other.checkpoints[i];
      if (failures[i] != other.failures[i])
        return failures[i] < other.failures[i];
    }
    return std::tie(flip, checkpoints) < std::tie(other.flip, other.checkpoints);
  }
};

/// The arguments with which `run` repeats a scenario that ends with this status, under a step limit that the
/// user did not give.
std::vector<std::string> replayArguments(const Scenario& scenario, Status status,
                                         std::optional<uint64_t> ownStepLimit);

struct InjectedFailure {
  Point point;
  SourcePlace place;
  bool bootedAgain = false; ///< There was no checkpoint to restore.
  uint64_t outputCalls = 0; ///< Made before it.
  uint64_t stepsUndone = 0;
  bool hasRuntime = false; ///< Then the device always boots, and the runtime takes it from there.
};

struct LogEntry {
  uint64_t interval = 0; ///< Checkpoints before it.
  uint64_t failures = 0; ///< Before it, in this interval.
  std::string kind;      ///< `log`, `reset`, `change-input`, `input` or `output`.
  std::string name;
  std::string value;
  uint64_t step = 0;
  std::vector<SourcePlace> callChain;
};

struct NamedValue {
  std::string name;
  std::string value;
};

/// What a run took on a device, apart from saving and restoring.
struct Usage {
  machine::Price price;
  double seconds = 0;
  uint32_t heapBytes = 0; ///< Up to the furthest that was written.
  uint32_t stackBytes = 0;

  [[nodiscard]] uint64_t cycles() const { return machine::cyclesIn(price.ticks); }
  [[nodiscard]] double joules() const { return joulesOf(price); }
};

/// One that an option drives, or that the program marks as a handler.
struct HandlerUse {
  std::string name;
  bool isDriven = false;
  uint64_t runs = 0;
};

struct RunResult {
  Status status = Status::Running;
  int64_t exitCode = 0;
  std::string trap;                   ///< What trapped it, or the register that it polls for ever.
  std::vector<SourcePlace> callChain; ///< Where it trapped, halted or met the step limit, innermost first.
  std::vector<OutputCall> output;
  uint64_t steps = 0;
  uint64_t checkpoints = 0;
  uint64_t samplesRead = 0;
  uint64_t nvmBytes = 0;
  std::optional<Usage> usage;
  std::vector<InjectedFailure> failures;
  std::vector<Point> failuresNotReached; ///< The run ended first.
  bool flipNotReached = false;
  std::vector<NamedValue> outputStates;
  std::vector<NamedValue> globals; ///< If asked for.
  std::vector<LogEntry> log;
  std::vector<HandlerUse> handlers;
  StepCounts checkpointSteps;                  ///< Only of the golden run of a sweep or a check.
  std::vector<machine::RegisterUse> registers; ///< The peripheral registers that it touched.
};

enum class Outcome : uint8_t { Correct, Latent, Wrong, Crash, Hang };
inline constexpr std::array allOutcomes{Outcome::Correct, Outcome::Latent, Outcome::Wrong, Outcome::Crash,
                                        Outcome::Hang};

/// The first field or element in which a global differs, or the state of an output.
struct GlobalDifference {
  std::string variable;
  std::string member; ///< Such as `.log[3]`.
  std::string expected;
  std::string actual;
};

/// The first output call that is neither expected nor a repeat. No value means that there were no more calls.
struct OutputDifference {
  std::optional<OutputCall> expected;
  std::optional<OutputCall> actual;
};

/// How a run with faults ended, set against the run without.
struct Verdict {
  Outcome outcome = Outcome::Correct;
  Status status = Status::Exited;
  int64_t exitCode = 0;
  Status expectedStatus = Status::Exited;
  int64_t expectedExitCode = 0;
  std::string trap;
  SourcePlace place; ///< Of a trap or a halt.
  std::optional<OutputDifference> output;
  std::vector<GlobalDifference> globals;
  machine::Recoveries recoveries; ///< Of the part of the run that was executed. Only tallies look at it.
};

/// How far power failures have tested a runtime in the device.
struct RuntimeCoverage {
  bool failsOnce = false; ///< So never inside a recovery.
  bool hasThreshold = false;
  bool trustsThreshold = false;
  machine::Recoveries recoveries;
};

/// The faults on one source line that lead to one ending.
struct LineCount {
  SourcePlace place; ///< Of the first of them.
  uint64_t points = 0;
  Scenario first;
};

struct SweepEnding {
  Verdict verdict; ///< The values are those of the first point.
  uint64_t points = 0;
  Scenario first;
  bool isLump = false; ///< It stands for all the endings of its outcome that are too many to list.
  std::vector<std::string> replay; ///< The arguments to add to `run`.
  std::vector<LineCount> lines;    ///< In the order of their first points. Empty for a correct ending.
};

enum class FaultKind : uint8_t { Power, Register, Memory };

struct Shard {
  unsigned index = 1;
  unsigned count = 1;

  bool operator==(const Shard&) const = default;
};

using OutcomeCounts = std::array<uint64_t, allOutcomes.size()>;

/// The points of one line, function or variable. Power failures that end well are not put down to any.
struct Share {
  std::string name;
  OutcomeCounts points{};

  [[nodiscard]] uint64_t badPoints() const { return points[1] + points[2] + points[3] + points[4]; }
};

struct SweepResult {
  RunResult golden;
  FaultKind faults = FaultKind::Power;
  uint64_t stepLimit = 0;             ///< After a recovery, beyond which a run hangs.
  std::optional<uint64_t> population; ///< If the points are a sample, what they were drawn from.
  Shard shard;
  std::vector<std::string> programArguments;
  std::vector<std::string> faultArguments; ///< The options that chose its faults, apart from --faults.
  bool isFiltered = false;
  std::optional<RuntimeCoverage> runtime;

  bool isPartial = false; ///< It was stopped, and covers only some of its points.
  uint64_t points = 0;
  uint64_t runs = 0;                ///< Runs with a fault that were really executed.
  std::vector<SweepEnding> endings; ///< In the order of their first points.
  /// The most harmful first.
  std::vector<Share> byLine;
  std::vector<Share> byFunction;
  std::vector<Share> byVariable;
  /// It lacks the points of a journal that was written without one.
  Timeline timeline;
  std::vector<Stretch> unfinished; ///< The parts that are other shards', or that a stop left undone.

  [[nodiscard]] uint64_t pointsWith(Outcome outcome) const;
  [[nodiscard]] bool foundBug() const { return pointsWith(Outcome::Correct) != points; }
  /// A part of a sample is not uniform, so it says nothing of the population.
  [[nodiscard]] bool isWholeSample() const { return population && !isPartial && shard.count == 1; }
  /// For an outcome's share of the population: Wilson's interval at 95%.
  [[nodiscard]] std::pair<double, double> confidenceInterval(Outcome outcome) const;
};

} // namespace brownout::faults
