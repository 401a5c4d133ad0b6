// The golden run's states just ahead of the faults being tried, by digest, for faulty runs to rejoin.
#pragma once

#include "faults/pilot.h"
#include "machine/compare.h"

#include <deque>
#include <unordered_map>

namespace brownout::faults {

/// Where states are compared.
enum class Landmark : uint8_t {
  Checkpoint,
  NvmWrite, ///< With no checkpoints. A run that boots again is at no known step of the golden run.
  Clock,    ///< With no checkpoints, after a bit flip: every `clockLandmarkSteps`.
};
inline constexpr uint64_t clockLandmarkSteps = 64;

class Lookahead {
public:
  struct Sighting {
    uint64_t step = 0;
    uint64_t outputCalls = 0;
  };

  Lookahead(const Golden& golden, Landmark landmark)
      : golden_(golden), landmark_(landmark), comparer_(golden.program), pilot_(golden) {}

  /// Says where in the golden run the next runs branch off.
  void follow(const machine::State& goldenState);
  /// Looks far enough for a run that has taken so many steps since it branched off, if memory allows.
  void extendFor(uint64_t stepsTaken);

  /// The digest must cover the golden run's leftovers.
  [[nodiscard]] const Sighting* find(const Digest& digest) const;
  /// A guess at the golden step that a damaged state is at: the only one that has just written the same word
  /// to the same place from the same frames.
  [[nodiscard]] std::optional<uint64_t> locate(const machine::State& state, machine::Offset written);

private:
  struct Record {
    uint64_t step;
    Digest state;
    Digest write;
  };
  Digest writeDigest(const machine::State& state, machine::Offset written);

  const Golden& golden_;
  Landmark landmark_;
  machine::StateComparer comparer_;
  Pilot pilot_;
  uint64_t branchStep_ = 0;
  std::optional<machine::State> ahead_;
  std::deque<Record> records_;
  std::unordered_map<Digest, Sighting, Digest::Hash> byState_;
  std::unordered_map<Digest, std::optional<uint64_t>, Digest::Hash> byWrite_;
};

} // namespace brownout::faults
