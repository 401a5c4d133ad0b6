#include "bench/files.h"

#include <fmt/os.h>
#include <llvm/Support/MemoryBuffer.h>

namespace brownout::bench {

std::string readFile(const std::string& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    throw std::system_error(buffer.getError(), path);
  return (*buffer)->getBuffer().str();
}

std::string writeScratch(const std::string& name, const std::string& text) {
  std::string path = inScratch(name);
  fmt::output_file(path).print("{}", text);
  return path;
}

} // namespace brownout::bench
