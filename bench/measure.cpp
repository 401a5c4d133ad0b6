#include "bench/measure.h"

#include "bench/files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Program.h>

#include <chrono>
#include <stdexcept>

namespace brownout::bench {
namespace {

constexpr unsigned timeLimitSeconds = 120;
constexpr size_t quotedErrorBytes = 500;

std::string temporaryFile() {
  llvm::SmallString<128> path;
  if (const std::error_code error = llvm::sys::fs::createTemporaryFile("brownout-bench", "txt", path))
    throw std::system_error(error);
  return path.str().str();
}

Measurement execute(const Command& command, int highestStatus) {
  const llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(command[0]);
  if (!program)
    throw std::runtime_error(command[0] + " is not installed");
  const std::string output = temporaryFile();
  const std::string errors = temporaryFile();
  const llvm::FileRemover outputRemover(output);
  const llvm::FileRemover errorsRemover(errors);
  const std::vector<llvm::StringRef> arguments(command.begin(), command.end());
  std::optional<llvm::sys::ProcessStatistics> statistics;
  std::string failure;
  const auto start = std::chrono::steady_clock::now();
  const int status =
      llvm::sys::ExecuteAndWait(*program, arguments, std::nullopt, {llvm::StringRef(), output, errors},
                                timeLimitSeconds, 0, &failure, nullptr, &statistics);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  if (status < 0 || status > highestStatus || !statistics)
    throw std::runtime_error(fmt::format("status {} from {}: {}{}", status, fmt::join(command, " "), failure,
                                         readFile(errors).substr(0, quotedErrorBytes)));
  return {elapsed.count(), statistics->PeakMemory / 1024.0, status, readFile(output)};
}

} // namespace

Measurement measure(const Command& command) {
  return execute(command, 1);
}

void prepare(const Command& command) {
  execute(command, 0);
}

std::vector<Measurement> fastest(int tries, const std::vector<Command>& commands) {
  std::vector<Measurement> best(commands.size());
  for (int attempt = 0; attempt < tries; ++attempt)
    for (size_t i = 0; i < commands.size(); ++i)
      if (Measurement next = measure(commands[i]); attempt == 0 || next.seconds < best[i].seconds)
        best[i] = std::move(next);
  return best;
}

void requireSameOutput(const Measurement& ours, const Measurement& baseline) {
  if (ours.output != baseline.output || ours.output.empty())
    throw std::runtime_error(fmt::format("printed {:?} and not {:?}", ours.output, baseline.output));
}

} // namespace brownout::bench
