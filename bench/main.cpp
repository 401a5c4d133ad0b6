// Prints the table of speed and memory targets on standard output, and each case on standard error.
#include "bench/rows/rows.h"

#include <benchmark/benchmark.h>

#include <iostream>

int main(int argc, char** argv) {
  using namespace brownout::bench;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv))
    return 2;

  Table table;
  for (const auto add : {addAgainstNative, addSimulate, addEngines, addLoading, addPython, addVariants,
                         addCampaigns, addEnergy, addScaling})
    add(table);
  benchmark::ConsoleReporter progress(benchmark::ConsoleReporter::OO_None);
  progress.SetOutputStream(&std::cerr);
  if (benchmark::RunSpecifiedBenchmarks(&progress) == 0)
    return 2;
  std::cout << table.markdown();
  return table.exitStatus();
}
