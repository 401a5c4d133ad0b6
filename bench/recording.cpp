#include "bench/recording.h"

#include "bench/files.h"

#include <fmt/os.h>

#include <cmath>

namespace brownout::bench {

std::string writeRecording(int samples, int pace) {
  std::string path = inScratch(fmt::format("recording-{}-{}.csv", samples, pace));
  auto out = fmt::output_file(path);
  out.print("time (ms),power (uW)\n");
  for (int ms = 0; ms < samples; ++ms)
    out.print("{},{:.2f}\n", ms,
              400 * std::pow(std::sin(ms * 0.0003 * pace), 4) + 10 * std::sin(ms * 0.7) + 12);
  return path;
}

} // namespace brownout::bench
