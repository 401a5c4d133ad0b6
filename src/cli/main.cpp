// The `brownout` command line: which commands there are and what options they take.
#include "cli/commands.h"
#include "cli/config.h"
#include "cli/output.h"
#include "cli/shared_options.h"

#include <llvm/ADT/StringRef.h>

#include <csignal>
#include <cstring>

namespace brownout::cli {
namespace {

faults::Shard parseShard(const std::string& text) {
  const auto [index, count] = llvm::StringRef(text).split('/');
  faults::Shard shard;
  if (index.getAsInteger(10, shard.index) || count.getAsInteger(10, shard.count))
    throw Error("--shard {}: expected I/N, such as 2/8", text);
  return shard;
}

class CommandLine {
public:
  explicit CommandLine(std::string programName) : programName_(std::move(programName)) {
    app_.set_version_flag("--version", "brownout " BROWNOUT_VERSION);
    app_.require_subcommand(0, 1);
    app_.option_defaults()->take_last();
    addRun();
    addSweep();
    addMerge();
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
    command.add_option("--flip", run_.flip, "Flip bits: register@STEP:BIT or memory@STEP:0xADDRESS.BIT")
        ->type_name("SPEC");
    addPolicies(command, " (for check)");
    command.add_flag("--print-steps", run_.printsSteps, "List each instruction as it is executed");
    command.add_flag("--print-state", run_.printsState, "List the final globals and output states");
    command.add_flag("--print-log", run_.printsLog, "List inputs and outputs by interval and failure");
    command.add_flag("--stats", run_.printsStatistics, "Print counts and the time taken");
  }

  void addSweep() {
    CLI::App& command =
        add("sweep", "Try every fault, with a verdict on each", "counter.c --failures 2", [this] {
          sweep_.ignoredGlobals = shared_.ignoredGlobals();
          sweep_.shard = parseShard(shard_);
          return sweep(common(), sweep_, file_);
        });
    using faults::FaultKind;
    using Effect = faults::Flip::Effect;
    addChoice(command, "--faults", sweep_.faults,
              {{"power", FaultKind::Power}, {"register", FaultKind::Register}, {"memory", FaultKind::Memory}},
              "Power failures (the default), or bit flips");
    addNumber(command, "--failures", sweep_.failures, 1,
              "Up to so many power failures in one run (default 1)");
    addNumber(command, "--flip-bits", sweep_.flipWidth, 1,
              "Flip so many neighbouring bits at once (default 1)");
    addChoice(command, "--flip-model", sweep_.flipEffect,
              {{"invert", Effect::Invert}, {"stuck-at-0", Effect::Clear}, {"stuck-at-1", Effect::Set}},
              "What happens to the bits");
    faults::Filters& filters = sweep_.filters;
    addList(command, "--function", filters.functions, "NAME", "Only faults in these functions")
        ->delimiter(',');
    addList(command, "--line", filters.lines, "[FILE:]LINE", "Only faults on these lines")->delimiter(',');
    addList(command, "--variable", filters.variables, "NAME",
            "Only flips in, or loaded from, these variables")
        ->delimiter(',');
    addList(command, "--opcode", filters.opcodes, "NAME", "Only faults at these LLVM instructions")
        ->delimiter(',');
    addNumber(command, "--sample", sweep_.sample, 1, "Try only so many faults, drawn uniformly");
    addNumber(command, "--seed", sweep_.seed, 0, "Chooses the sample (default 1)");
    addSwitch(command, "--prune", sweep_.prune, "off runs every point to its end");
    addNumber(command, "-j,--jobs", sweep_.threads, 1, "Threads (default: one for each core)");
    command.add_option("--shard", shard_, "Do only the Ith of N shares of the work")->type_name("I/N");
    command.add_option("--out", sweep_.folder, "Journal the results there, to resume or to merge")
        ->type_name("DIR");
    addCsv(command);
  }

  void addMerge() {
    CLI::App& command = *app_.add_subcommand("merge", "Join the shards of a sweep into its result");
    command.footer("Example: brownout merge shard1 shard2");
    command.callback([this] { status_ = merge({{}, {programName_}, json_}, folders_, file_); });
    command.add_option("folders", folders_, "What each shard was given as --out")
        ->type_name("DIR")
        ->take_all()
        ->required();
    command.add_flag("--json", json_, "Print one JSON object");
    addCsv(command);
  }

  /// `run` takes them too, so that a finding's replay can have the options of its `check`.
  void addPolicies(CLI::App& command, const std::string& note) {
    addList(command, "--fresh", check_.freshInputs, "NAME",
            "An input to be used before the next checkpoint" + note);
    addList(command, "--long-term", check_.longTermInputs, "NAME",
            "An input to be used only after one" + note);
  }

  void addCsv(CLI::App& command) {
    command.add_option("--csv", file_, "Also write the results as CSV")->type_name("FILE");
  }

  void addCheck() {
    CLI::App& command =
        add("check", "Explain each anomaly, from one traced run", "counter.c --sarif findings.sarif", [this] {
          check_.ignoredGlobals = shared_.ignoredGlobals();
          return check(common(), check_, file_);
        });
    addPolicies(command, "");
    addSwitch(command, "--evaluate", check_.evaluate, "off skips running the failures");
    command.add_option("--sarif", file_, "Also write the findings as SARIF")->type_name("FILE");
  }

  void addDifftest() {
    CLI::App& command = add("difftest", "Check the JIT against the interpreter", "counter.c --seed 7",
                            [this] { return difftest(common(), difftest_); });
    addNumber(command, "--seed", difftest_.seed, 0, "Chooses the faults and where states are compared");
    addNumber(command, "--rounds", difftest_.rounds, 0,
              "Runs with faults, after the one without (default 8)");
  }

  template <typename T>
  static void addChoice(CLI::App& command, const char* name, T& value,
                        const std::map<std::string, T>& choices, const char* help) {
    command
        .add_option_function<std::string>(
            name, [&value, choices](const std::string& chosen) { value = choices.at(chosen); }, help)
        ->check(CLI::IsMember(choices))
        ->type_name("");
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
  std::string shard_ = "1/1";
  std::vector<std::filesystem::path> folders_;
  anomalies::CheckOptions check_;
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
  // A file that grows past its limit is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return cli::CommandLine(cli::programName(argv[0])).execute({argv + 1, argv + argc});
  } catch (const Error& error) {
    cli::write(stderr, fmt::format("brownout: error: {}\n", error.what()));
  } catch (const std::exception& error) {
    cli::write(stderr, fmt::format("brownout: internal error: {}\n", error.what()));
  }
  return cli::badInput;
}
