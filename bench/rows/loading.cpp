// Loading a large file of IR, against llvm-as.
#include "bench/cases.h"
#include "bench/files.h"
#include "bench/rows/rows.h"
#include "bench/workload.h"

#include <fmt/format.h>

#include <filesystem>

namespace brownout::bench {
namespace {

constexpr double megabyte = 1e6;
constexpr double wantedBytes = 5 * megabyte;
constexpr double mebibyte = 1 << 20;

/// Takes csmith a while, so it is kept.
std::string csmithProgram(int seed) {
  std::string path = inScratch(fmt::format("csmith-{}.c", seed));
  if (!std::filesystem::exists(path))
    writeScratch(
        std::filesystem::path(path).filename(),
        measure({"env", "-C", inScratch(""), "csmith", "--seed", std::to_string(seed), "--no-argc"}).output);
  return path;
}

/// Links programs of csmith's under a main that calls them all, so that nothing can be left unread.
std::string largeIr(const std::string& debugFlag) {
  Command link{llvmTool("llvm-link"), "-S"};
  const auto add = [&](const std::string& source, const Command& flags) {
    const std::string ir = source + ".ll";
    prepare(joined({BROWNOUT_CLANG, "-S", "-emit-llvm", "-w", debugFlag, source, "-o", ir}, flags));
    link.push_back(ir);
    return std::filesystem::file_size(ir);
  };
  std::string calls;
  double bytes = 0;
  for (int seed = 1; bytes < wantedBytes; ++seed) {
    bytes += add(csmithProgram(seed), {"-I/usr/include/csmith", fmt::format("-Dmain=program{}", seed)});
    calls += fmt::format("int program{0}(void); program{0}();\n", seed);
  }
  add(writeScratch("csmith-main.c", fmt::format("int main(void) {{\n{}}}\n", calls)), {});
  std::string ir = inScratch(fmt::format("csmith{}.ll", debugFlag));
  prepare(joined(link, {"-o", ir}));
  return ir;
}

} // namespace

void addLoading(Table& table) {
  Row& time = table.addRow("Loading a 5 MB `.ll`", "`llvm-as`", {3});
  Row& memory = table.addRow("Peak memory of that", "The file's size", {20});
  for (const char* debugFlag : {"-g", "-g0"}) {
    const std::string name = fmt::format("csmith {}", debugFlag);
    addSharedCase("speed/loading", name, {&time, &memory}, [&, debugFlag, name] {
      const std::string ir = largeIr(debugFlag);
      const auto times = fastest(
          3, {brownout("run", {ir}, {"--max-steps", "1"}), {llvmTool("llvm-as"), ir, "-o", "/dev/null"}});
      time.figures[name] = times[0].seconds / times[1].seconds;
      memory.figures[name] = times[0].peakMebibytes * mebibyte / std::filesystem::file_size(ir);
    });
  }
}

} // namespace brownout::bench
