// C programs that grow in one dimension. All survive any power failure.
#pragma once

#include <string>

namespace brownout::bench {

std::string withFunctions(int count);
std::string withBlocks(int count);
std::string withLiveValues(int count);
std::string withCallDepth(int depth);
std::string withMemory(int kibibytes);
std::string withSteps(int thousandsOfRounds);

} // namespace brownout::bench
