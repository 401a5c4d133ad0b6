#include "frontend/clang.h"

#include "frontend/tool.h"
#include "frontend/vendor_dialect.h"
#include "support/error.h"
#include "support/installation.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/Program.h>

#include <array>
#include <future>

namespace brownout::frontend {
namespace {

using Arguments = std::vector<std::string>;

bool isOfOurVersion(const std::string& clang) {
  return runTool({clang, "-dumpversion"}).said.starts_with(fmt::format("{}.", LLVM_VERSION_MAJOR));
}

std::string findClang(const std::string& file, const Options& options) {
  if (!options.clang.empty()) {
    const llvm::ErrorOr<std::string> named = llvm::sys::findProgramByName(options.clang.string());
    if (!named)
      throw Error("--clang {}: there is no such program on PATH", options.clang.string());
    return *named;
  }
  const std::string beside = programFolder();
  for (const std::string& name : {fmt::format("clang-{}", LLVM_VERSION_MAJOR), std::string("clang")})
    for (const auto& found :
         {llvm::sys::findProgramByName(name, {beside}), llvm::sys::findProgramByName(name)})
      if (found && (name != "clang" || isOfOurVersion(*found)))
        return *found;
  throw Error(
      "{0}: compiling C needs clang {1}, and there is none in {2} or on PATH; install it (clang-{1} on "
      "Debian, clang={1} on conda-forge), or name it with --clang PATH",
      file, LLVM_VERSION_MAJOR, beside);
}

void addUserOptions(Arguments& arguments, const Options& options) {
  static constexpr std::array levels{"", "0", "1", "2", "3", "s", "z", "g"};
  if (!llvm::is_contained(levels, options.optimization))
    throw Error("unknown optimisation level '-O{}': use -O0, -O1, -O2, -O3, -Os, -Oz or -Og",
                options.optimization);
  if (!options.optimization.empty())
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
  if (options.pinnedFunctions.empty() && options.keptFunctions.empty())
    return;
  arguments.push_back("-fpass-plugin=" + (options.guestFolder / "pin.so").string());
  for (const std::string& name : options.pinnedFunctions)
    if (!name.empty())
      arguments.insert(arguments.end(), {"-fno-builtin-" + name, "-mllvm", "-brownout-pin=" + name});
  for (const std::string& name : options.keptFunctions)
    if (!name.empty())
      arguments.insert(arguments.end(), {"-mllvm", "-brownout-pin=" + name});
}

/// Makes debug information and `__FILE__` name the file as the user did.
void addNaming(Arguments& arguments, const std::string& file) {
  // Otherwise clang cuts off what an absolute path shares with the working folder.
  if (std::filesystem::path(file).is_absolute())
    arguments.emplace_back("-fdebug-compilation-dir=.");
  else if (asPath(file) != file)
    arguments.emplace_back("-ffile-prefix-map=./=");
}

/// All but the source and what to make of it.
Arguments argumentsFor(const std::string& clang, const Input& input, const std::string& triple,
                       const Options& options) {
  Arguments arguments{clang, "--no-default-config", "--target=" + triple, "-fno-crash-diagnostics"};
  const auto add = [&](const Arguments& more) { llvm::append_range(arguments, more); };
  add({"-nostdlibinc", "-idirafter", asPath((options.guestFolder / "include").string())});
  // DWARF 5 has checksums of the sources, so a change of line ends would change the IR.
  add({"-gdwarf-4"});
  // What compilers used to accept, and much firmware still does.
  add({"-fcommon", "-Wunknown-pragmas", "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",
       "-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types",
       "-Wno-error=incompatible-function-pointer-types", "-Wno-error=return-mismatch",
       "-Wno-invalid-gnu-asm-cast"});
  addNaming(arguments, input.name);
  addPins(arguments, options);
  add(input.flags);
  addUserOptions(arguments, options);
  return arguments;
}

/// `job` goes first, so that a flag of the user's that lacks its value cannot swallow any of it.
ToolRun runClang(Arguments arguments, const Arguments& job) {
  arguments.insert(arguments.begin() + 1, job.begin(), job.end());
  return runTool(std::move(arguments));
}

/// Whether clang may have passed over something that a vendor's compiler would not.
bool mayHaveIgnoredDialect(const ToolRun& run, const Options& options) {
  const llvm::StringRef said = run.said;
  return run.status > 0 || said.contains("unknown pragma") || said.contains("unknown attribute") ||
         llvm::any_of(options.clangFlags,
                      [](llvm::StringRef flag) { return flag.starts_with_insensitive("-w"); });
}

ToolRun compileAnyDialect(const Arguments& arguments, const Input& input, bool isMsp430, IrFormat format,
                          const Options& options) {
  const std::string stage = format == IrFormat::Text ? "-S" : "-c";
  // On the MSP430, some of the dialect draws no warning. Most files have none, so both runs go at once.
  std::future<ToolRun> expansion = std::async(isMsp430 ? std::launch::async : std::launch::deferred, [&] {
    return runClang(arguments, {"-E", "-w", "-x", "c", asPath(input.name)});
  });
  // By its name alone, clang would take MAIN.C for C++.
  ToolRun plain = runClang(arguments, {"-emit-llvm", stage, "-x", "c", asPath(input.name)});
  if (!isMsp430 && !mayHaveIgnoredDialect(plain, options))
    return plain;
  const std::string expanded = expansion.get().output;
  const std::string translated = translateVendorDialect(expanded, input.name, isMsp430);
  if (translated == expanded)
    return plain;
  const TemporaryFile source(translated);
  return runClang(arguments,
                  {"-emit-llvm", stage, "-Qunused-arguments", "-x", "cpp-output", asPath(source.path())});
}

} // namespace

std::string compile(const Input& input, const std::string& triple, IrFormat format, const Options& options,
                    std::string& warnings) {
  const std::string& file = input.name;
  const std::string clang = findClang(file, options);
  ToolRun run = compileAnyDialect(argumentsFor(clang, input, triple, options), input,
                                  ir::architectureOf(triple) == ir::Architecture::Msp430, format, options);
  if (run.status != 0 && run.status != ToolRun::notStarted && !isOfOurVersion(clang))
    throw Error("{}: {} is not clang {}, the only one that can load Brownout's plugin", file, clang,
                LLVM_VERSION_MAJOR);
  if (run.status < 0)
    throw Error("{}: running {} failed: {}", file, clang,
                llvm::StringRef(run.failure + "\n" + run.said).rtrim().str());
  if (run.status != 0)
    throw Error("{}: clang failed:\n{}{}", file, llvm::StringRef(run.said).rtrim().str(),
                llvm::StringRef(run.said).contains("' file not found") ? "\nName the header's folder with -I."
                                                                       : "");
  warnings += run.said;
  if (run.output.empty())
    throw Error("{}: with the flags given, clang wrote no IR", file);
  return std::move(run.output);
}

} // namespace brownout::frontend
