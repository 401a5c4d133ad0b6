#include "bench/workload.h"

#include "bench/cases.h"
#include "bench/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace brownout::bench {

Command brownout(const std::string& command, const Command& program, const Command& options) {
  return joined(joined({BROWNOUT_PROGRAM, command}, program), options);
}

Command precompiled(const Command& program, const std::string& name) {
  const std::string ir = inScratch(name + ".ll");
  prepare(brownout("emit", program, {"-o", ir}));
  return {ir};
}

Workload Workload::scaled(double factor) const {
  return {name, std::max<uint64_t>(size * factor, 1), level, folder};
}

Command Workload::source() const {
  return {inSources(fmt::format("bench/{}/{}.c", folder, name)), level, fmt::format("-DSIZE={}", size)};
}

std::string Workload::forHost(const std::string& suffix, const Command& flags) const {
  std::string path = inScratch(name + suffix);
  prepare(joined({BROWNOUT_CLANG, "-idirafter", inSources("src/guest/include"), "-o", path},
                 joined(source(), flags)));
  return path;
}

Command Workload::native(const std::string& runtime, const Command& flags) const {
  return {forHost(".native", joined({inSources("bench/native/" + runtime), "-lm"}, flags))};
}

std::vector<Workload> allWorkloads() {
  std::vector<Workload> workloads;
  std::istringstream sizes(readFile(inSources("bench/workloads/sizes.txt")));
  for (Workload workload; sizes >> workload.name >> workload.size;)
    workloads.push_back(workload);
  return workloads;
}

void addEachWorkload(const std::string& group, Row& row,
                     const std::function<double(const Workload&)>& figure) {
  for (const Workload& workload : allWorkloads())
    addCase(group, workload.name, row, [=] { return figure(workload); });
}

} // namespace brownout::bench
