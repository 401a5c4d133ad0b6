#pragma once

#include "tests/support/scratch.h"

namespace brownout::test {

using Words = std::vector<std::string>;

inline Finished command(const std::string& name, const Words& arguments, const Words& more = {}) {
  Words words{BROWNOUT_PROGRAM, name};
  words.insert(words.end(), arguments.begin(), arguments.end());
  words.insert(words.end(), more.begin(), more.end());
  return execute(words);
}

} // namespace brownout::test
