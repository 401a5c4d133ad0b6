#include "faults/difftest.h"

#include "faults/recovery.h"
#include "faults/single_run.h"
#include "interp/interpreter.h"
#include "machine/compare.h"
#include "machine/diagnosis.h"
#include "support/error.h"

#include <algorithm>
#include <random>

namespace brownout::faults {
namespace {

using machine::Engine;
using machine::State;

constexpr uint64_t comparisonsPerRound = 200;
constexpr uint64_t faultsPerRound = 3;

class TraceDigest final : public machine::Tracer {
public:
  [[nodiscard]] Digest digest() const { return digest_; }

private:
  void observe(std::span<const machine::TraceEvent> events) override {
    for (machine::TraceEvent event : events) {
      event.countdown = event.step(horizon);
      event.flipped = event.kind == machine::TraceEvent::Kind::Write ? event.flipped : 0;
      digest_ = digest_.then(&event, sizeof event);
    }
  }
  Digest digest_;
};

/// The two engines' states, moving in step.
class Pair {
public:
  Pair(const machine::Program& program, bool traced)
      : expected(program), actual(program), agreed(program), traced_(traced), comparer_(program) {}

  State expected;
  State actual;
  State agreed; ///< Where both were before the last move.

  /// Moves both to the limits and says how they differ. Throws Error only if both engines refuse to go on.
  std::optional<std::string> move(const Engine& engine, machine::Limits limits) {
    TraceDigest traces[2];
    std::optional<Error> refusals[2];
    const interp::Interpreter interpreter;
    for (const int side : {0, 1}) {
      limits.tracer = traced_ ? &traces[side] : nullptr;
      try {
        (side == 0 ? interpreter : engine).run(side == 0 ? expected : actual, limits);
      } catch (const Error&) {
        continue; // A fault led both engines to code that they refuse.
      }
    }
    return result;
  }

} // namespace brownout::faults
