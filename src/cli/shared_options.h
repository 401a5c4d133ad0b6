#pragma once

#include "api/brownout.h"
#include "report/text.h"

#include <CLI/CLI.hpp>

#include <string>
#include <vector>

namespace brownout::cli {

/// The files, and the options that say how to build and place them. Every command takes these.
class SharedOptions {
public:
  void addTo(CLI::App& command);

  [[nodiscard]] Options options() const;
  /// Of use only to some commands, but taken by all, so that a replay can have the same options.
  [[nodiscard]] const std::vector<std::string>& ignoredGlobals() const { return ignored_; }
  /// As they were given to the command, for a replay to repeat.
  static std::vector<std::string> argumentsOf(const CLI::App& command);

private:
  Options options_;
  std::string engine_ = "auto";
  std::string strategy_ = "manual";
  std::optional<uint64_t> depth_;
  std::vector<std::string> regionsInNvm_;
  std::vector<std::string> restored_;
  std::vector<std::string> notRestored_;
  std::vector<std::string> inputs_;
  std::vector<std::string> outputs_;
  std::vector<std::string> onceOutputs_;
  std::vector<std::string> ignored_;
  std::optional<std::string> until_;
};

/// An option that may be given many times, each with one value, so that files can follow it.
CLI::Option* addList(CLI::App& command, const std::string& name, std::vector<std::string>& values,
                     const std::string& valueName, const std::string& help);

/// Accepts a whole number in decimal, of at least `least`.
CLI::Validator wholeNumber(uint64_t least);

CLI::Option* addNumber(CLI::App& command, const std::string& name, auto& value, uint64_t least,
                       const std::string& help) {
  return command.add_option(name, value, help)->transform(wholeNumber(least))->type_name("N");
}

} // namespace brownout::cli
