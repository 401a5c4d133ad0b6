#pragma once

#include "api/brownout.h"

#include <cstdint>
#include <string>

namespace brownout::test {

struct RandomProgram {
  std::string source;
  Options options;
};

/// A small program that ends well without faults and, with them, may go wrong in any way: it mixes NVM and
/// volatile data, wide writes, the heap, I/O, uninitialised locals, and checkpoints or none.
RandomProgram randomProgram(uint64_t seed);

} // namespace brownout::test
