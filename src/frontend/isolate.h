// Keeps a crash inside LLVM from ending the program.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace brownout::frontend {

/// Runs `work` in a forked process, and returns its result or throws its Error. Nothing means that it
/// crashed. The child has no other threads, so `work` must take no lock that one of them could be holding,
/// such as those of ANTLR's parser.
std::optional<std::string> isolate(const std::function<std::string()>& work);

} // namespace brownout::frontend
