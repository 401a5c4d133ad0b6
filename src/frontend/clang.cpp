#include "frontend/clang.h"

#include "frontend/input.h"
#include "support/error.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <array>

namespace brownout::frontend {
namespace {

using Arguments = std::vector<std::string>;

class TemporaryFile {
public:
  TemporaryFile() {
    llvm::SmallString<128> path;
    if (const std::error_code failure = llvm::sys::fs::createTemporaryFile("brownout", "", path))
      throw Error("cannot create a temporary file for clang: {}", failure.message());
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

/// Keeps clang from taking a path for an option, a response file or a path under its sysroot.
std::string asPath(const std::string& path) {
  return path.find_first_of("-@=") == 0 ? "./" + path : path;
}

void addUserOptions(Arguments& arguments, const Options& options) {
  static constexpr std::array levels{"0", "1", "2", "3", "s", "z", "g"};
  if (!llvm::is_contained(levels, options.optimization))
    throw Error("unknown optimisation level '-O{}': use -O0, -O1, -O2, -O3, -Os, -Oz or -Og",
                options.optimization);
  arguments.push_back("-O" + options.optimization);
  for (const std::string& define : options.defines) {
    if (define.empty())
      throw Error("-D needs the name of a macro");
    arguments.push_back("-D" + define);
  }
  for (const std::string& folder : options.includeFolders) {
    if (folder.empty())
      throw Error("-I needs the name of a folder");
    arguments.push_back("-I" + asPath(folder));
  }
  llvm::append_range(arguments, options.clangFlags);
}

void addPins(Arguments& arguments, const Options& options) {
  if (options.pinnedFunctions.empty())
    return;
  arguments.push_back("-fpass-plugin=" + (options.guestFolder / "pin.so").string());
  for (const std::string& name : options.pinnedFunctions)
    if (!name.empty())
      arguments.insert(arguments.end(), {"-fno-builtin-" + name, "-mllvm", "-brownout-pin=" + name});
}

/// Makes debug information and `__FILE__` name the file as the user did.
void addNaming(Arguments& arguments, const std::string& file) {
  // Otherwise clang cuts off what an absolute path shares with the working folder.
  if (std::filesystem::path(file).is_absolute())
    arguments.emplace_back("-fdebug-compilation-dir=.");
  else if (asPath(file) != file)
    arguments.emplace_back("-ffile-prefix-map=./=");
}

Arguments argumentsFor(const std::string& file, const std::string& triple, IrFormat format,
                       const Options& options) {
  Arguments arguments{options.clang.string(), "--no-default-config", "--target=" + triple,
                      "-fno-crash-diagnostics"};
  const auto add = [&](const Arguments& more) { llvm::append_range(arguments, more); };
  add({"-nostdlibinc", "-idirafter", asPath((options.guestFolder / "include").string())});
  // DWARF 5 has checksums of the sources, so a change of line ends would change the IR.
  add({"-gdwarf-4", "-emit-llvm", format == IrFormat::Text ? "-S" : "-c"});
  // What compilers used to accept, and much firmware still does.
  add({"-fcommon", "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",
       "-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types",
       "-Wno-error=incompatible-function-pointer-types", "-Wno-error=return-mismatch"});
  addNaming(arguments, file);
  addPins(arguments, options);
  addUserOptions(arguments, options);
  return arguments;
}

} // namespace

std::string compile(const std::string& file, const std::string& triple, IrFormat format,
                    const Options& options, std::string& warnings) {
  Arguments arguments = argumentsFor(file, triple, format, options);
  const TemporaryFile output;
  const TemporaryFile messages;
  arguments.insert(arguments.begin() + 1, {asPath(file), "-o", asPath(output.path())});

  // CPATH and its kin would bring in the host's headers, and the date would make two runs differ.
  const std::array<llvm::StringRef, 1> environment{"SOURCE_DATE_EPOCH=0"};
  const std::array<std::optional<llvm::StringRef>, 3> redirects{"", messages.path(), messages.path()};
  std::string failure;
  const int status = llvm::sys::ExecuteAndWait(arguments[0], llvm::to_vector_of<llvm::StringRef>(arguments),
                                               environment, redirects, 0, 0, &failure);
  const std::string said = readFile(messages.path());
  if (status < 0)
    throw Error("{}: running {} failed: {}", file, arguments[0],
                llvm::StringRef(failure + "\n" + said).rtrim().str());
  if (status != 0)
    throw Error("{}: clang failed:\n{}", file, llvm::StringRef(said).rtrim().str());
  warnings += said;

  std::string ir = readFile(output.path());
  if (ir.empty())
    throw Error("{}: with the flags given, clang wrote no IR", file);
  return ir;
}

} // namespace brownout::frontend
