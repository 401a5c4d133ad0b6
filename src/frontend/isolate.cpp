#include "frontend/isolate.h"

#include "support/error.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

#include <array>
#include <cerrno>
#include <fcntl.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace brownout::frontend {
namespace {

/// LLVM's own fatal errors exit with 1.
enum Status : uint8_t { Returned, Failed, Threw };

[[noreturn]] void serve(const std::function<std::string()>& work, int answers) {
  llvm::sys::Process::PreventCoreFiles();
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
  llvm::raw_fd_ostream stream(answers, /*shouldClose=*/false, /*unbuffered=*/true);
  Status status = Returned;
  try {
    stream << work();
  } catch (const Error& error) {
    stream << error.what();
    status = Threw;
  } catch (...) {
    status = Failed;
  }
  _exit(stream.has_error() ? Failed : status);
}

[[noreturn]] void failToStart(int cause) {
  throw Error("cannot start a process: {}", std::generic_category().message(cause));
}

} // namespace

std::optional<std::string> isolate(const std::function<std::string()>& work) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    failToStart(errno);
  const pid_t child = fork();
  const int cause = errno;
  if (child == 0) {
    close(ends[0]);
    serve(work, ends[1]);
  }
  close(ends[1]);
  llvm::SmallString<0> answer;
  const bool isCut = llvm::errorToBool(llvm::sys::fs::readNativeFileToEOF(ends[0], answer));
  close(ends[0]);
  if (child < 0)
    failToStart(cause);

  int status = 0;
  if (llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0) < 0 || isCut || !WIFEXITED(status))
    return std::nullopt;
  if (WEXITSTATUS(status) == Threw)
    throw Error("{}", std::string_view(answer.str()));
  return WEXITSTATUS(status) == Returned ? std::optional(std::string(answer)) : std::nullopt;
}

} // namespace brownout::frontend
