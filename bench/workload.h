#pragma once

#include "bench/harness.h"

#include <cstdint>

namespace brownout::bench {

/// A program of bench/ at one size and optimisation level.
struct Workload {
  std::string name;
  uint64_t size = 0;
  std::string level = "-O2";
  std::string folder = "workloads";
  bool isPrecompiled = false; ///< Keeps clang, whose memory would hide ours, out of the measured command.

  [[nodiscard]] Workload scaled(double factor) const {
    return {name, static_cast<uint64_t>(size * factor), level, folder, isPrecompiled};
  }
  [[nodiscard]] Command brownout(const std::string& command, const Command& options = {}) const;
  /// Builds it for the host with the clang that Brownout uses, and gives the command that runs it.
  [[nodiscard]] Command native(const std::string& runtime = "checkpoint.c", const Command& flags = {}) const;
};

/// Each at the size that sizes.txt gives.
std::vector<Workload> allWorkloads();

} // namespace brownout::bench
