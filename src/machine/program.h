#pragma once

#include "ir/module.h"
#include "machine/callee.h"
#include "machine/code.h"
#include "machine/memory_map.h"
#include "machine/options.h"
#include "machine/runtime.h"
#include "machine/tariff.h"
#include "support/lazy.h"

#include <memory>
#include <vector>

namespace brownout::interp {
struct DecodedCode;
} // namespace brownout::interp

namespace brownout::machine {

/// A module placed on the machine. It never changes, so any number of states and threads share it.
struct Program {
  /// Throws Error if the program and the options do not fit together.
  Program(std::unique_ptr<ir::Module> model, Options settings);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  std::unique_ptr<const ir::Module> module;
  Options options;
  MemoryMap map;
  std::vector<Callee> callees; ///< By function.
  Code code;
  Lazy<interp::DecodedCode> decoded; ///< The steps as the interpreter reads them.
  std::optional<Runtime> runtime;
  std::vector<uint32_t> handlers; ///< As Options::interrupts.
  /// On a device. It is worked out from the rest, and set before there is any state or engine.
  std::optional<Tariff> tariff;

  std::vector<uint8_t> initialConstants;
  std::vector<uint8_t> initialVolatileGlobals;
  std::vector<uint8_t> initialNvmGlobals;
  std::vector<uint8_t> initialAllocator;

  /// The functions that a boot runs, one after another: a runtime's boot hook, constructors, main, exit
  /// handlers, destructors.
  std::vector<uint32_t> stages;
  uint32_t mainStage = 0;

  /// ScEpTIC's hooks, where the program defines them.
  struct Hooks {
    std::optional<uint32_t> beforeCheckpoint;
    std::optional<uint32_t> afterCheckpoint;
    std::optional<uint32_t> beforeRestore;
    std::optional<uint32_t> afterRestore;
  } hooks;

  std::vector<bool> silentSteps; ///< See findSilentSteps.

  /// For each input, its samples in register layout.
  std::vector<std::vector<std::vector<Word>>> samples;
};

} // namespace brownout::machine
