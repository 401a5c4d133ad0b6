// Where the benchmark finds its sources and tools, and keeps what it makes.
#pragma once

#include <string>

namespace brownout::bench {

inline std::string inSources(const std::string& path) {
  return BROWNOUT_SOURCE_DIR "/" + path;
}
inline std::string inScratch(const std::string& name) {
  return BROWNOUT_BUILD_DIR "/bench/" + name;
}
inline std::string llvmTool(const std::string& name) {
  return BROWNOUT_LLVM_TOOLS "/" + name;
}

std::string readFile(const std::string& path);

/// Returns the file's path.
std::string writeScratch(const std::string& name, const std::string& text);

} // namespace brownout::bench
