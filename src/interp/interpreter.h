// The reference engine.
#pragma once

#include "machine/bus.h"
#include "machine/engine.h"

#include <cstdint>
#include <optional>
#include <span>

namespace brownout::interp {

class Interpreter final : public machine::Engine {
public:
  machine::Stop run(machine::State& state, const machine::Limits& limits) const override;
};

/// Moves a running state on by one point: a step, or a word of a wide write.
machine::Effects advance(machine::State& state);

/// Runs as Interpreter does for at least one step, but gives way, with no value, before a step `pc` for which
/// `reach[pc]` is not zero and the limits leave that many steps. That is where a faster engine takes over.
std::optional<machine::Stop> runToEntry(machine::State& state, const machine::Limits& limits,
                                        std::span<const uint32_t> reach);

} // namespace brownout::interp
