#pragma once

#include "machine/state.h"
#include "support/digest.h"

#include <memory>
#include <vector>

namespace brownout::faults {

/// The output that a run makes from some point to its end. Runs that end alike share their trails, and two
/// trails compare in constant time.
class OutputTrail {
public:
  OutputTrail() = default;
  OutputTrail(std::vector<machine::OutputCall> calls, OutputTrail rest);

  [[nodiscard]] uint64_t size() const;
  [[nodiscard]] bool empty() const { return !chunk_; }
  [[nodiscard]] const machine::OutputCall& front() const;
  [[nodiscard]] OutputTrail drop(uint64_t count) const;
  bool operator==(const OutputTrail& other) const { return digest() == other.digest(); }
  [[nodiscard]] Digest digest() const;

private:
  struct Chunk;

  std::shared_ptr<Chunk> chunk_;
  size_t index_ = 0;
};

} // namespace brownout::faults
