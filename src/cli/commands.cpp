#include "cli/commands.h"

#include "cli/output.h"
#include "cli/progress.h"
#include "report/csv.h"
#include "report/json.h"
#include "report/prose.h"

#include <chrono>

namespace brownout::cli {
namespace {

Simulator load(const Common& common) {
  Simulator simulator(common.options);
  write(stderr, simulator.warnings());
  return simulator;
}

void showOutput(const faults::RunResult& result) {
  auto failure = result.failures.begin();
  for (size_t i = 0; i <= result.output.size(); ++i) {
    for (; failure != result.failures.end() && failure->outputCalls == i; ++failure)
      write(stderr, report::text(*failure));
    if (i == result.output.size())
      break;
    const faults::OutputCall& call = result.output[i];
    write(call.channel == faults::OutputCall::standardError ? stderr : stdout,
          call.channel < faults::OutputCall::firstDeclared ? call.text : call.text + "\n");
  }
}

int show(const Common& common, const faults::SweepResult& result, const std::filesystem::path& csvFile) {
  write(stdout, common.json ? report::json(result) : report::text(result, common.invocation));
  if (!csvFile.empty())
    writeFile(csvFile, report::csv(result), common.options.files);
  return result.isPartial ? interrupted : result.foundBug() ? found : nothingFound;
}

} // namespace

int run(const Common& common, const RunRequest& request) {
  faults::RunOptions options{.logs = request.printsLog, .listsGlobals = request.printsState};
  for (const std::string& point : request.failures)
    options.scenario.failures.push_back(machine::parsePoint(point, "--fail-at"));
  for (const std::string& point : request.checkpoints)
    options.scenario.checkpoints.push_back(machine::parsePoint(point, "--checkpoint-at"));
  if (request.flip)
    options.scenario.flip = faults::parseFlip(*request.flip);
  if (request.printsSteps)
    options.onStep = [](uint64_t step, const faults::SourcePlace& place, const std::string& instruction) {
      write(stderr, fmt::format("{:>8}  {}  {}  {}\n", step, place.function, report::fileAndLine(place),
                                instruction));
    };

  const Simulator simulator = load(common);
  const auto start = std::chrono::steady_clock::now();
  const faults::RunResult result = simulator.run(options);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  if (common.json) {
    write(stdout, report::json(result));
  } else {
    showOutput(result);
    write(stderr, report::text(result.log) + (request.printsState ? report::finalState(result) : "") +
                      report::text(result));
  }
  if (request.printsStatistics)
    write(stderr, report::statistics(result, elapsed.count()));
  if (result.status == faults::Status::Exited)
    return static_cast<uint8_t>(result.exitCode);
  return result.status == faults::Status::Halted ? nothingFound : found;
}

int sweep(const Common& common, faults::SweepOptions options, const std::filesystem::path& csvFile) {
  if (csvFile.has_parent_path() && !is_directory(csvFile.parent_path()))
    throw Error("--csv {}: there is no such folder", csvFile.string());
  std::optional<Progress> progress(std::in_place);
  options.onProgress = [&](uint64_t done, uint64_t total) { return progress->update(done, total); };
  options.programArguments = common.invocation.arguments;
  const faults::SweepResult result = load(common).sweep(options);
  progress.reset();
  return show(common, result, csvFile);
}

int merge(Common common, const std::vector<std::filesystem::path>& folders,
          const std::filesystem::path& csvFile) {
  const faults::SweepResult result = faults::merge(folders);
  common.invocation.arguments = result.programArguments;
  return show(common, result, csvFile);
}

int check(const Common& common, const anomalies::CheckOptions& options,
          const std::filesystem::path& sarifFile) {
  const anomalies::CheckResult result = load(common).check(options);
  write(stdout, common.json ? report::json(result) : report::text(result, common.invocation));
  if (!sarifFile.empty())
    writeFile(sarifFile, report::sarif(result, common.invocation), common.options.files);
  return result.foundBug() ? found : nothingFound;
}

int difftest(const Common& common, const faults::DifftestOptions& options) {
  const faults::DifftestResult result = load(common).difftest(options);
  write(stdout, common.json ? report::json(result) : report::text(result, common.invocation));
  return result.mismatch ? found : nothingFound;
}

int emit(const Common& common, const std::filesystem::path& file) {
  if (file.empty() || file == "-") {
    write(stdout, brownout::emit(common.options, EmitFormat::Text));
    return nothingFound;
  }
  if (file.extension() != ".ll" && file.extension() != ".bc")
    throw Error("-o {}: the name must end in .ll or .bc", file.string());
  writeFile(
      file,
      brownout::emit(common.options, file.extension() == ".bc" ? EmitFormat::Bitcode : EmitFormat::Text),
      common.options.files);
  return nothingFound;
}

} // namespace brownout::cli
