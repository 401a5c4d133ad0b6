#include "frontend/tool.h"

#include "frontend/input.h"
#include "support/error.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <array>

namespace brownout::frontend {
namespace {

class TemporaryFile {
public:
  TemporaryFile() {
    llvm::SmallString<128> path;
    if (const std::error_code failure = llvm::sys::fs::createTemporaryFile("brownout", "", path))
      throw Error("cannot create a temporary file: {}", failure.message());
    path_ = path.str();
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

  [[nodiscard]] const std::string& path() const { return path_; }

private:
  std::string path_;
};

} // namespace

std::string asPath(const std::string& path) {
  return path.find_first_of("-@=") == 0 ? "./" + path : path;
}

ToolRun runTool(std::vector<std::string> arguments, unsigned memoryMebibytes) {
  const TemporaryFile output;
  const TemporaryFile messages;
  arguments.insert(arguments.begin() + 1, {"-o", asPath(output.path())});

  // CPATH and its kin would bring in the host's headers, and the date would make two runs differ. Nobody
  // reads the stack of a crash, so no time is spent on naming it.
  const std::array<llvm::StringRef, 2> environment{"SOURCE_DATE_EPOCH=0", "LLVM_DISABLE_SYMBOLIZATION=1"};
  const std::array<std::optional<llvm::StringRef>, 3> redirects{"", messages.path(), messages.path()};
  ToolRun run;
  run.status = llvm::sys::ExecuteAndWait(arguments[0], llvm::to_vector_of<llvm::StringRef>(arguments),
                                         environment, redirects, 0, memoryMebibytes, &run.failure);
  run.said = readFile(messages.path());
  if (run.status == 0)
    run.output = readFile(output.path());
  return run;
}

} // namespace brownout::frontend
