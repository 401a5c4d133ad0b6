#include "cli/output.h"

#include "support/error.h"

#include <cstring>
#include <fstream>

namespace brownout::cli {

void write(std::FILE* stream, std::string_view text) {
  // Keeps the two streams in order when they go to the same place.
  if (stream == stderr)
    std::fflush(stdout);
  std::fwrite(text.data(), 1, text.size(), stream);
}

void writeFile(const std::filesystem::path& path, std::string_view contents,
               const std::vector<std::filesystem::path>& inputs) {
  std::error_code ignored;
  for (const std::filesystem::path& input : inputs)
    if (equivalent(input, path, ignored))
      throw Error("writing {} would overwrite an input file", path.string());
  // `--sarif a.c b.c` would take a source file for the output.
  if (path.extension() == ".c" || path.extension() == ".h")
    throw Error("{} is named like a source file, so it is not written to", path.string());
  std::ofstream file(path, std::ios::binary);
  if (!(file << contents << std::flush))
    throw Error("cannot write {}: {}", path.string(), std::strerror(errno));
}

} // namespace brownout::cli
