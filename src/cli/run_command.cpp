#include "cli/commands.h"
#include "cli/shared_options.h"
#include "report/energy.h"
#include "report/json.h"
#include "report/prose.h"

#include <chrono>

namespace brownout::cli {
namespace {

/// The program's output, with each failure where it came.
std::vector<Passage> outputOf(const faults::RunResult& run) {
  std::vector<Passage> passages;
  auto failure = run.failures.begin();
  for (size_t i = 0; i <= run.output.size(); ++i) {
    for (; failure != run.failures.end() && failure->outputCalls == i; ++failure)
      passages.push_back({report::text(*failure), true});
    if (i == run.output.size())
      break;
    const faults::OutputCall& call = run.output[i];
    const bool isMessage = call.channel == faults::OutputCall::standardError;
    if (passages.empty() || passages.back().isMessage != isMessage)
      passages.push_back({"", isMessage});
    passages.back().text += report::printed(call);
  }
  return passages;
}

int statusOf(const faults::RunResult& run) {
  if (run.status == faults::Status::Exited)
    return static_cast<uint8_t>(run.exitCode);
  return run.status == faults::Status::Halted ? nothingFound : found;
}

class Run : public Command {
public:
  void declare(OptionList& options) override {
    shared_.addTo(options);
    options.list("fail-at", failures_, "POINT[,POINT...]", "Cut the power before these steps").withCommas();
    options
        .list("checkpoint-at", checkpoints_, "POINT[,POINT...]",
              "Under dynamic: the checkpoint before each failure")
        .withCommas();
    options.text("flip", flip_, "SPEC", "Flip bits: register@STEP:BIT or memory@STEP:0xADDRESS.BIT");
    addPolicies(options, unusedPolicies_, " (for check)");
    options.flag("print-steps", printsSteps_, "List each instruction as it is executed");
    options.flag("print-state", run_.listsGlobals, "List the final globals and output states");
    options.flag("print-log", run_.logs, "List inputs and outputs by interval and failure");
    options.flag("profile", profiles_, "Split the device's cycles by function and line");
    options.flag("stats", printsStatistics_, "Print counts and the time taken");
  }

  Result run(const Host& host, const report::Invocation& /*invocation*/) override {
    for (const std::string& point : failures_)
      run_.scenario.failures.push_back(machine::parsePoint(point, "--fail-at"));
    for (const std::string& point : checkpoints_)
      run_.scenario.checkpoints.push_back(machine::parsePoint(point, "--checkpoint-at"));
    if (flip_)
      run_.scenario.flip = faults::parseFlip(*flip_);
    if (printsSteps_)
      run_.onStep = [&](uint64_t step, const faults::SourcePlace& place, const std::string& instruction) {
        host.onMessage(fmt::format("{:>8}  {}  {}  {}\n", step, place.function, report::fileAndLine(place),
                                   instruction));
      };

    if (profiles_ && run_.scenario != faults::Scenario{})
      throw Error("--profile is of the run without faults; leave out --fail-at and --flip");

    const Simulator simulator = shared_.load(host);
    const auto start = std::chrono::steady_clock::now();
    const auto run = share(simulator.run(run_));
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

    const auto profile = profiles_ ? share(simulator.profile(run->steps)) : nullptr;
    Result result{statusOf(*run)};
    result.json = [run, profile] { return profile ? report::json(*run, *profile) : report::json(*run); };
    result.text = [run, profile, printsState = run_.listsGlobals] {
      std::vector<Passage> passages = outputOf(*run);
      passages.push_back({report::text(run->log) + (printsState ? report::finalState(*run) : "") +
                              (profile ? report::text(*profile) : "") + report::text(*run),
                          true});
      return passages;
    };
    if (printsStatistics_)
      result.remarks = report::statistics(*run, elapsed.count());
    return result;
  }

private:
  SharedOptions shared_;
  faults::RunOptions run_;
  std::vector<std::string> failures_;
  std::vector<std::string> checkpoints_;
  std::optional<std::string> flip_;
  anomalies::CheckOptions unusedPolicies_;
  bool printsSteps_ = false;
  bool printsStatistics_ = false;
  bool profiles_ = false;
};

} // namespace

std::unique_ptr<Command> makeRun() {
  return std::make_unique<Run>();
}

} // namespace brownout::cli
