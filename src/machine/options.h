#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace brownout::machine {

/// A function whose calls return these samples in turn, over and over.
struct InputDeclaration {
  std::string function;
  std::vector<std::string> samples;
};

/// A function whose calls, with their arguments, are output.
struct OutputDeclaration {
  std::string function;
  bool once = false; ///< A repeated call is a fault.
};

/// The call that ends a run.
struct Until {
  std::string function;
  uint64_t call = 1;
};

/// How a program is placed on the machine and tied to its surroundings.
struct Options {
  bool globalsInNvm = false;
  bool stackInNvm = false;
  bool heapInNvm = false;
  /// In addition to the default ones. A name also covers its subsections, such as `.nvm.log`.
  std::vector<std::string> nvmSections;
  std::vector<std::string> volatileSections;
  std::optional<uint64_t> stackSize;
  std::optional<uint64_t> heapSize;

  std::vector<std::string> checkpointFunctions; ///< In addition to the default ones.
  std::vector<InputDeclaration> inputs;
  std::vector<OutputDeclaration> outputs;
  std::optional<Until> until;
};

/// The functions whose calls the machine must see, whatever the program defines them as.
std::vector<std::string> watchedFunctions(const Options& options);

} // namespace brownout::machine
