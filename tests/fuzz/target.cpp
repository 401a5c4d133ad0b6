#include "target.h"

#include "frontend/frontend.h"
#include "ir/printer.h"
#include "machine/program.h"
#include "support/error.h"

namespace brownout::fuzz {

/// One digit more makes an array that takes the fuzzer seconds to zero.
constexpr uint64_t placedBytes = 4 << 20;

Stage exercise(std::string_view text) {
  std::unique_ptr<ir::Module> module;
  try {
    module = frontend::parse(text, "input.ll");
  } catch (const Error&) {
    return Stage::Refused;
  }
  ir::print(*module);
  try {
    const machine::Options options{.stackSize = 1024, .heapSize = 1024};
    if (machine::MemoryMap(*module, options).size > placedBytes)
      return Stage::Printed;
    const machine::Program program(std::move(module), options);
  } catch (const Error&) {
    return Stage::Printed;
  }
  return Stage::Placed;
}

} // namespace brownout::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  brownout::fuzz::exercise({reinterpret_cast<const char*>(data), size});
  return 0;
}
