#include "cli/shared_options.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace brownout::cli {
namespace {

constexpr const char* compilingGroup = "Compiling";
constexpr const char* machineGroup = "The machine";

machine::InputDeclaration parseInput(const std::string& text) {
  const auto [name, list] = llvm::StringRef(text).split('=');
  llvm::SmallVector<llvm::StringRef> samples;
  if (!list.trim().empty())
    list.split(samples, ',');
  return {name.trim().str(), {samples.begin(), samples.end()}};
}

machine::OutputDeclaration parseOutput(const std::string& text) {
  using Effect = machine::OutputDeclaration::Effect;
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words, "=, ");
  machine::OutputDeclaration output{words.empty() ? "" : words.front().str()};
  for (size_t i = 1; i < words.size(); ++i) {
    if (words[i] == "restored")
      output.restored = true;
    else if ((words[i] == "set" || words[i] == "accumulate") && output.effect == Effect::None)
      output.effect = words[i] == "set" ? Effect::Set : Effect::Accumulate;
    else
      throw Error("--output {}: expected one name, as in led, led=set or motor=accumulate,restored", text);
  }
  return output;
}

machine::Until parseUntil(const std::string& text) {
  const auto [name, count] = llvm::StringRef(text).split(':');
  machine::Until until{name.str()};
  if (name.size() != text.size() && (count.getAsInteger(10, until.call) || until.call == 0))
    throw Error("--until {}: expected FUNCTION or FUNCTION:N, where N counts calls from 1", text);
  return until;
}

} // namespace

CLI::Option* addList(CLI::App& command, const std::string& name, std::vector<std::string>& values,
                     const std::string& valueName, const std::string& help) {
  return command.add_option(name, values, help)->allow_extra_args(false)->take_all()->type_name(valueName);
}

CLI::Validator wholeNumber(uint64_t least) {
  return {[least](std::string& text) {
            uint64_t value = 0;
            if (llvm::StringRef(text).getAsInteger(10, value) || value < least)
              return fmt::format("'{}' is not a whole number of at least {}", text, least);
            text = std::to_string(value); // Without leading zeros, which would mean octal.
            return std::string();
          },
          ""};
}

void SharedOptions::addTo(CLI::App& command) {
  command.add_option("files", options_.files, "The program: .c, .ll and .bc files, which are linked")
      ->type_name("FILE")
      ->take_all()
      ->required();
  // Only for the help: withConfig has already replaced it.
  command.add_option("--config", "A TOML file of options, which the command line overrides")
      ->type_name("FILE.toml");
  const std::string ownGroup = command.option_defaults()->get_group();

  frontend::Options& compiler = options_.compiler;
  command.option_defaults()->group(compilingGroup);
  command.add_option("-O,--optimize", compiler.optimization, "Optimisation level for C (default 0)")
      ->check(CLI::IsMember({"0", "1", "2", "3", "s", "z", "g"}));
  command
      .add_option("--target", compiler.target,
                  "msp430, thumbv6m, thumbv7m (the default), thumbv7em, riscv32 or x86_64")
      ->type_name("NAME");
  command.add_option("--clang", compiler.clang, "The clang to compile C with")->type_name("PATH");
  addList(command, "-D,--define", compiler.defines, "NAME[=VALUE]", "Define a macro");
  addList(command, "-I,--include", compiler.includeFolders, "DIR", "Search a folder for headers");
  addList(command, "--cflag", compiler.clangFlags, "FLAG",
          "Pass a flag to clang, as in --cflag=-fshort-enums")
      ->take_all();

  machine::Options& machine = options_.machine;
  command.option_defaults()->group(machineGroup);
  command.add_option("--engine", engine_, "auto interprets until compiling pays")
      ->check(CLI::IsMember({"auto", "jit", "interp"}));
  command.add_option("--strategy", strategy_, "manual (the default), dino, dynamic, hibernus or quickrecall")
      ->type_name("NAME");
  addNumber(command, "--depth", depth_, 0,
            "Under dynamic: the steps that the device runs on after a checkpoint");
  const CLI::IsMember isRegion({"volatile-globals", "nvm-globals", "stack", "heap"});
  addList(command, "--restore", restored_, "REGIONS",
          "Regions that a checkpoint restores, beyond the volatile ones")
      ->delimiter(',')
      ->check(isRegion);
  addList(command, "--no-restore", notRestored_, "REGIONS", "Regions that it does not")
      ->delimiter(',')
      ->check(isRegion);
  addNumber(command, "--registers", options_.registers, 1,
            "Spill to the stack what does not fit in so many registers");
  addList(command, "--nvm", regionsInNvm_, "REGIONS", "Put whole regions in NVM")
      ->delimiter(',')
      ->check(CLI::IsMember({"globals", "stack", "heap"}));
  addList(command, "--nvm-section", machine.nvmSections, "NAME", "A section that lies in NVM");
  addList(command, "--volatile-section", machine.volatileSections, "NAME",
          "A section that lies in volatile memory");
  command.add_option("--stack-size", machine.stackSize, "Such as 64k")
      ->transform(CLI::AsSizeValue(false).description(""))
      ->type_name("BYTES");
  command.add_option("--heap-size", machine.heapSize, "Such as 16M")
      ->transform(CLI::AsSizeValue(false).description(""))
      ->type_name("BYTES");
  addList(command, "--checkpoint-function", machine.checkpointFunctions, "NAME",
          "A function whose calls are checkpoints");
  addList(command, "--input", inputs_, "NAME=V[,V...]", "A function that returns these samples, in a cycle");
  addList(command, "--output", outputs_, "NAME[=set|accumulate][,restored]",
          "A function whose calls are output");
  addList(command, "--once", onceOutputs_, "NAME", "An output that must not be repeated");
  addList(command, "--ignore", ignored_, "GLOB", "Globals whose final values do not matter");
  command.add_option("--until", until_, "End the run at the Nth call of a function")
      ->type_name("FUNCTION[:N]");
  addNumber(command, "--max-steps", options_.maxSteps, 1, "The step limit, counted from the last recovery");
  command.option_defaults()->group(ownGroup);
}

Options SharedOptions::options() const {
  Options options = options_;
  options.engine = engine_ == "jit"      ? EngineKind::Jit
                   : engine_ == "interp" ? EngineKind::Interpreter
                                         : EngineKind::Auto;
  machine::Options& machine = options.machine;
  const auto has = [](const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
  };
  machine.globalsInNvm = has(regionsInNvm_, "globals");
  machine.stackInNvm = has(regionsInNvm_, "stack");
  machine.heapInNvm = has(regionsInNvm_, "heap");
  // A later declaration takes the place of an earlier, as the command line's does of a config file's.
  const auto declare = [](auto& declarations, auto declaration) {
    std::erase_if(declarations, [&](const auto& each) { return each.function == declaration.function; });
    declarations.push_back(std::move(declaration));
  };
  for (const std::string& input : inputs_)
    declare(machine.inputs, parseInput(input));
  for (const std::string& output : outputs_)
    declare(machine.outputs, parseOutput(output));
  for (const std::string& name : onceOutputs_) {
    const auto output = std::ranges::find(machine.outputs, name, &machine::OutputDeclaration::function);
    (output == machine.outputs.end() ? machine.outputs.emplace_back(machine::OutputDeclaration{name})
                                     : *output)
        .once = true;
  }
  applyStrategy(machine, strategy_, depth_);
  const std::pair<const char*, std::optional<bool>&> regions[] = {
      {"volatile-globals", machine.strategy.restoresVolatileGlobals},
      {"nvm-globals", machine.strategy.restoresNvmGlobals},
      {"stack", machine.strategy.restoresStack},
      {"heap", machine.strategy.restoresHeap}};
  for (const auto& [name, restores] : regions) {
    if (has(restored_, name) && has(notRestored_, name))
      throw Error("{} is named by both --restore and --no-restore", name);
    if (has(restored_, name) || has(notRestored_, name))
      restores = has(restored_, name);
  }
  if (until_)
    machine.until = parseUntil(*until_);
  return options;
}

std::vector<std::string> SharedOptions::argumentsOf(const CLI::App& command) {
  std::vector<std::string> arguments;
  for (const CLI::Option* option : command.get_options()) {
    const bool isShared = option->get_group() == compilingGroup || option->get_group() == machineGroup;
    for (const std::string& value : option->results()) {
      const std::string name =
          option->get_snames().empty() ? option->get_name() : "-" + option->get_snames().front();
      if (option->get_positional())
        arguments.push_back(value.starts_with('-') ? "./" + value : value);
      else if (isShared && !name.starts_with("--"))
        arguments.push_back(name + value);
      else if (isShared && value.starts_with('-'))
        arguments.push_back(fmt::format("{}={}", name, value));
      else if (isShared)
        arguments.insert(arguments.end(), {name, value});
    }
  }
  return arguments;
}

} // namespace brownout::cli
