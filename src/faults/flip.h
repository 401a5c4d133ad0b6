// Bit flips.
#pragma once

#include "machine/state.h"

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace brownout::faults {

struct Flip {
  enum class Target : uint8_t {
    Register, ///< The value that the step produces, once it has.
    Memory,   ///< A byte, just before the step.
  };
  enum class Effect : uint8_t { Invert, Clear, Set };

  uint64_t step = 0;
  Target target = Target::Register;
  machine::Address address = 0;
  uint32_t bit = 0;
  uint32_t width = 1; ///< So many bits from `bit` up, as far as the value or the byte has them.
  Effect effect = Effect::Invert;

  auto operator<=>(const Flip&) const = default;
};

/// `register@STEP:BIT` or `memory@STEP:ADDRESS.BIT`, then `+WIDTH` if not 1, then `=0` or `=1` if not
/// inverted.
std::string toString(const Flip& flip);
/// Throws Error.
Flip parseFlip(std::string_view text);

/// The addresses of locals are offsets from the frame and not values.
bool producesValue(const machine::Step& step);
/// The step whose result the step at `executed` has just given a value, if any: itself or, for a return, the
/// call.
const machine::Step* producer(const machine::State& after, machine::Pc executed);
/// Of all its scalars together.
uint64_t bitsOf(const ir::Type& type);

/// These return whether anything changed.
bool flipValue(machine::State& state, const machine::Step& producer, const Flip& flip);
/// Any value of the top frame, by its first register.
bool flipValue(machine::State& state, uint32_t slot, const ir::Type& type, const Flip& flip);
bool flipMemory(machine::State& state, const Flip& flip);

} // namespace brownout::faults
