#pragma once

#include "tests/faults/sweep_checks.h"
#include "tests/support/errors.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace brownout::test {

inline std::string example(const std::string& name) {
  return BROWNOUT_SOURCE_DIR "/examples/" + name;
}

/// The runtime is the name of an example, or C that can use the examples' snapshot.h.
inline Simulator under(const std::string& runtime, std::string_view program, Options options = {}) {
  const Scratch scratch;
  options.compiler.includeFolders = {example("runtimes")};
  options.strategy = runtime.ends_with(".c")
                         ? example("runtimes/" + runtime)
                         : scratch.write("runtime.c", "#include \"snapshot.h\"\n" + runtime).string();
  return simulatorOf(program, std::move(options));
}

/// A double-buffered runtime whose sites fire on a condition.
inline std::string firingIf(const std::string& condition) {
  return fmt::format(R"(static NVM Snapshot buffers[2]; static NVM Snapshot* volatile latest;
    void brownout_on_checkpoint(void) {{ Snapshot* next = buffers + (latest == buffers);
      if ({} && take(next)) latest = next; }}
    void brownout_on_boot(void) {{ if (latest) resume(latest); }})",
                     condition);
}

inline void expectEnginesAgree(const Simulator& simulator) {
  const faults::DifftestResult result = simulator.difftest();
  EXPECT_FALSE(result.mismatch) << result.mismatch->difference << " at " << result.mismatch->instruction;
  EXPECT_GT(result.faults, 0U);
}

} // namespace brownout::test
