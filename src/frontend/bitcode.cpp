#include "frontend/bitcode.h"

#include "frontend/tool.h"
#include "support/error.h"

#include <llvm/ADT/StringRef.h>

namespace brownout::frontend {
namespace {

/// A damaged count can ask for any amount. The longest text that Brownout accepts takes far less.
constexpr unsigned memoryMebibytes = 4000;

} // namespace

std::string disassemble(const std::string& file) {
  // The upgrade would drop all debug information for one flaw, and abort on invalid IR.
  ToolRun run =
      runTool({BROWNOUT_LLVM_DIS, "-disable-auto-upgrade-debug-info", asPath(file)}, memoryMebibytes);
  if (run.status == ToolRun::notStarted)
    throw Error("{}: running {} failed: {}", file, BROWNOUT_LLVM_DIS, run.failure);
  if (!run.output.empty())
    return std::move(run.output);
  const llvm::StringRef reason = llvm::StringRef(run.said).split("error: ").second.split('\n').first;
  throw Error("{}: cannot read the bitcode: {}", file, reason.empty() ? "the file is damaged" : reason.str());
}

} // namespace brownout::frontend
