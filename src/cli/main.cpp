// The `brownout` command line: which commands there are and what options they take.
#include "cli/commands.h"
#include "cli/config.h"
#include "cli/output.h"
#include "cli/shared_options.h"

#include <cstring>

namespace brownout::cli {
namespace {

class CommandLine {
public:
  explicit CommandLine(std::string programName) : programName_(std::move(programName)) {
    app_.set_version_flag("--version", "brownout " BROWNOUT_VERSION);
    app_.require_subcommand(0, 1);
    app_.option_defaults()->take_last();
    addRun();
    addSweep();
    addCheck();
    addDifftest();
    add("emit", "Write the linked program as LLVM IR", "a.c b.c -o program.ll",
        [this] { return emit(common(), file_); })
        .add_option("-o,--output-file", file_, "A .ll or .bc file (default: text on standard output)")
        ->type_name("FILE");
  }

  int execute(std::vector<std::string> arguments) {
    arguments = withConfig(app_, std::move(arguments));
    try {
      app_.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? nothingFound : badInput;
    }
    if (app_.get_subcommands().empty())
      write(stderr, app_.help());
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw Error("cannot write to standard output: {}", std::strerror(errno));
    return status_;
  }

private:
  CLI::App& add(const std::string& name, const char* description, const char* example,
                const std::function<int()>& action) {
    CLI::App& command = *app_.add_subcommand(name, description);
    command.footer(fmt::format("Example: brownout {} {}", name, example));
    command.callback([this, action] { status_ = action(); });
    shared_.addTo(command);
    if (name != "emit")
      command.add_flag("--json", json_, "Print one JSON object");
    return command;
  }

  [[nodiscard]] Common common() const {
    return {shared_.options(),
            {programName_, SharedOptions::argumentsOf(*app_.get_subcommands().front())},
            json_};
  }

  void addRun() {
    CLI::App& command =
        add("run", "Run a program once", "counter.c --fail-at 120", [this] { return run(common(), run_); });
    addList(command, "--fail-at", run_.failures, "POINT[,POINT...]", "Cut the power before these steps")
        ->delimiter(',');
    addList(command, "--checkpoint-at", run_.checkpoints, "POINT[,POINT...]",
            "Under dynamic: the checkpoint before each failure")
        ->delimiter(',');
    command.add_flag("--print-steps", run_.printsSteps, "List each instruction as it is executed");
    command.add_flag("--print-state", run_.printsState, "List the final globals and output states");
    command.add_flag("--print-log", run_.printsLog, "List inputs and outputs by interval and failure");
    command.add_flag("--stats", run_.printsStatistics, "Print counts and the time taken");
  }

  void addSweep() {
    CLI::App& command = add("sweep", "Try every power failure, with a verdict on each", "counter.c", [this] {
      sweep_.ignoredGlobals = shared_.judging().ignoredGlobals;
      return sweep(common(), sweep_);
    });
    addSwitch(command, "--prune", sweep_.prune, "off runs every point to its end");
    addNumber(command, "-j,--jobs", sweep_.threads, 1, "Threads (default: one for each core)");
  }

  void addCheck() {
    CLI::App& command =
        add("check", "Explain each anomaly, from one traced run", "counter.c --sarif findings.sarif", [this] {
          anomalies::CheckOptions options = shared_.judging();
          options.evaluate = evaluate_;
          return check(common(), options, file_);
        });
    addSwitch(command, "--evaluate", evaluate_, "off skips running the failures");
    command.add_option("--sarif", file_, "Also write the findings as SARIF")->type_name("FILE");
  }

  void addDifftest() {
    CLI::App& command = add("difftest", "Check the JIT against the interpreter", "counter.c --seed 7",
                            [this] { return difftest(common(), difftest_); });
    addNumber(command, "--seed", difftest_.seed, 0, "Chooses the faults and where states are compared");
    addNumber(command, "--rounds", difftest_.rounds, 0,
              "Runs with faults, after the one without (default 8)");
  }

  static void addSwitch(CLI::App& command, const char* name, bool& value, const char* help) {
    command.add_option(name, value, help)->check(CLI::IsMember({"on", "off"}))->type_name("");
  }

  CLI::App app_{"Brownout finds what power failures do to programs for battery-less devices.", "brownout"};
  std::string programName_;
  int status_ = badInput;

  SharedOptions shared_;
  bool json_ = false;
  std::filesystem::path file_;
  RunRequest run_;
  faults::SweepOptions sweep_;
  bool evaluate_ = true;
  faults::DifftestOptions difftest_;
};

/// As short as it can be and still run from here.
std::string programName(const std::filesystem::path& called) {
  std::error_code ignored;
  const std::string nearby = called.lexically_relative(std::filesystem::current_path(ignored)).string();
  return nearby.find('/') == std::string::npos || nearby.starts_with("..") ? called.string() : nearby;
}

} // namespace
} // namespace brownout::cli

int main(int argc, char** argv) {
  using namespace brownout;
  try {
    return cli::CommandLine(cli::programName(argv[0])).execute({argv + 1, argv + argc});
  } catch (const Error& error) {
    cli::write(stderr, fmt::format("brownout: error: {}\n", error.what()));
  } catch (const std::exception& error) {
    cli::write(stderr, fmt::format("brownout: internal error: {}\n", error.what()));
  }
  return cli::badInput;
}
