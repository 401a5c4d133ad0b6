#include "faults/sampling.h"

#include "faults/fault_space.h"
#include "faults/parallel.h"

#include <algorithm>
#include <random>

namespace brownout::faults {
namespace {

constexpr uint64_t maxPiecesInPart = 128;
constexpr uint64_t minPieceSteps = 64;

/// Distinct numbers below `bound`, in order. The standard's distributions differ between libraries, so that
/// shards built with different ones would not agree.
std::vector<uint64_t> draw(uint64_t count, uint64_t bound, uint64_t seed) {
  std::vector<uint64_t> numbers;
  if (count > bound / 2) {
    const std::vector<uint64_t> leftOut = draw(bound - std::min(count, bound), bound, seed);
    for (uint64_t number = 0; number < bound; ++number)
      if (!std::ranges::binary_search(leftOut, number))
        numbers.push_back(number);
    return numbers;
  }
  std::mt19937_64 random(seed);
  while (numbers.size() < count) {
    while (numbers.size() < count)
      if (const uint64_t bits = random(); bits >= -bound % bound)
        numbers.push_back(bits % bound);
    std::ranges::sort(numbers);
    numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
  }
  return numbers;
}

/// Finding a drawn fault interprets its piece, so the shorter the better, but for the memory that they take.
std::vector<Stretch> cutIntoPieces(const std::vector<Stretch>& parts, const Campaign& campaign) {
  // Counting the failures that can follow a piece's checkpoints looks that far beyond it.
  const machine::Strategy& strategy = campaign.golden.program.options.strategy;
  const bool looksAhead = campaign.options.faults == FaultKind::Power && strategy.fallsAnywhere();
  const uint64_t least = std::max(minPieceSteps, looksAhead ? strategy.depth.value_or(0) : 0);
  std::vector<Stretch> pieces;
  for (const Stretch part : parts) {
    const uint64_t length = std::max(least, (part.end - part.begin) / maxPiecesInPart + 1);
    for (uint64_t begin = part.begin; begin < part.end; begin = pieces.back().end)
      pieces.push_back({begin, begin + std::min(length, part.end - begin)});
  }
  return pieces;
}

std::vector<uint64_t> countFaults(const std::vector<Stretch>& pieces, Campaign& campaign,
                                  const DataMemory* memory) {
  std::vector<uint64_t> counts(pieces.size());
  // A thread that took single pieces would spend its time getting from one to the next.
  const auto makeTask = [&]() -> Task {
    return [&, space = std::shared_ptr(makeFaultSpace(campaign, memory))](size_t batch) {
      for (size_t i = batch * maxPiecesInPart;
           i < std::min<size_t>((batch + 1) * maxPiecesInPart, pieces.size()); ++i)
        counts[i] = space->count(pieces[i]);
    };
  };
  std::atomic<bool> stop;
  runInParallel((pieces.size() + maxPiecesInPart - 1) / maxPiecesInPart, campaign.options.threads, makeTask,
                [] { return true; }, stop);
  return counts;
}

class SampleWorker final : public Worker {
public:
  SampleWorker(std::unique_ptr<FaultSpace> space, const std::vector<Sample::Piece>& drawn)
      : space_(std::move(space)), drawn_(drawn) {}

  void sweep(Stretch part, Tally& tally) override {
    const auto firstFrom = [&](uint64_t step) {
      return std::ranges::lower_bound(drawn_, step, {},
                                      [](const Sample::Piece& each) { return each.steps.begin; });
    };
    const std::span pieces(firstFrom(part.begin), firstFrom(part.end));
    for (const Sample::Piece& piece : pieces)
      space_->tryFaults(piece.steps, piece.numbers, tally);
    if (!pieces.empty())
      space_->finishPart(tally);
  }

private:
  std::unique_ptr<FaultSpace> space_;
  const std::vector<Sample::Piece>& drawn_;
};

} // namespace

Sample::Sample(Campaign& campaign, const DataMemory* memory, const std::vector<Stretch>& parts)
    : campaign_(campaign), memory_(memory) {
  const std::vector<Stretch> pieces = cutIntoPieces(parts, campaign);
  std::vector<uint64_t> before;
  for (const uint64_t count : countFaults(pieces, campaign, memory)) {
    before.push_back(population_);
    population_ = addPoints(population_, count);
  }
  for (const uint64_t number : draw(*campaign.options.sample, population_, campaign.options.seed)) {
    const size_t piece = std::ranges::upper_bound(before, number) - before.begin() - 1;
    if (drawn_.empty() || drawn_.back().steps.begin != pieces[piece].begin)
      drawn_.push_back({pieces[piece]});
    drawn_.back().numbers.push_back(number - before[piece]);
  }
}

std::unique_ptr<Worker> Sample::makeWorker() const {
  return std::make_unique<SampleWorker>(makeFaultSpace(campaign_, memory_), drawn_);
}

} // namespace brownout::faults
