#pragma once

#include "bench/measure.h"
#include "bench/table.h"

#include <cstdint>
#include <functional>

namespace brownout::bench {

inline constexpr const char* device = "msp430fr5969";

/// The command line `brownout COMMAND PROGRAM... OPTIONS...`.
Command brownout(const std::string& command, const Command& program, const Command& options = {});

/// Turns a program into one `.ll` file. That keeps clang, whose time and memory would hide ours, out of what
/// is measured.
Command precompiled(const Command& program, const std::string& name);

/// A program of bench/ at one size and optimisation level.
struct Workload {
  std::string name;
  uint64_t size = 0;
  std::string level = "-O2";
  std::string folder = "workloads";

  [[nodiscard]] Workload scaled(double factor) const;
  /// The file and the flags, as both Brownout and clang take them.
  [[nodiscard]] Command source() const;
  /// Has the clang that Brownout uses compile it for the host, and returns the path of `name` + `suffix`.
  [[nodiscard]] std::string forHost(const std::string& suffix, const Command& flags) const;
  /// Builds it with a file of bench/native, and gives the command that runs it.
  [[nodiscard]] Command native(const std::string& runtime = "checkpoint.c", const Command& flags = {}) const;
};

/// Each at the size that sizes.txt gives, which takes about a fifth of a second natively.
std::vector<Workload> allWorkloads();

/// Adds a case for each of them.
void addEachWorkload(const std::string& group, Row& row,
                     const std::function<double(const Workload&)>& figure);

} // namespace brownout::bench
