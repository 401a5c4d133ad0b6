#include "anomalies/datum.h"

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <ranges>

namespace brownout::anomalies {
namespace {

using machine::Offset;
using machine::Range;
using machine::State;
using SourceKind = ir::SourceType::Kind;

uint64_t wordAt(const State& state, Offset offset) {
  uint64_t word = 0;
  std::memcpy(&word, state.memory.data() + offset, state.program->map.wordSize);
  return word;
}

/// A pointer variable that holds the address of `offset`, innermost first.
std::optional<std::string> pointerTo(const State& state, Offset offset) {
  const machine::Program& program = *state.program;
  const auto holds = [&](Offset at, const ir::Type& type) {
    return type.isPointer() && wordAt(state, at) == program.map.origin + offset;
  };
  for (const machine::Frame& frame : std::views::reverse(state.processor.frames)) {
    const machine::FunctionCode& code = program.code.functionAt(frame.pc);
    for (const machine::LocalVariable& local : code.locals)
      if (local.size > 0 && code.function->variables.contains(local.value) &&
          holds(frame.base - local.below, *local.type))
        return code.function->variables.at(local.value).name;
  }
  for (const machine::PlacedVariable& global : program.map.variables)
    if (!global.variable->inLibrary && holds(global.range.begin, *global.variable->type))
      return viewOf(global).name;
  return std::nullopt;
}

/// The aligned word around a byte.
Datum untyped(const State& state, Offset offset, std::string name, SourceKind kind) {
  const machine::MemoryMap& map = state.program->map;
  const uint32_t size = kind == SourceKind::Pointer ? map.wordSize : std::min(map.wordSize, 4U);
  const Offset begin = offset / size * size;
  const Range range{begin, std::min(begin + size, map.size)};
  return {std::move(name), range, {"", 0, uint64_t{range.size()} * 8, kind}};
}

Datum inHeap(const State& state, Offset offset) {
  const machine::MemoryMap& map = state.program->map;
  const Range block = heapBlockAt(state, map.origin + offset);
  if (block.size() == 0)
    return untyped(state, offset, "heap", SourceKind::Signed);
  const std::optional<std::string> pointer = pointerTo(state, block.begin);
  Datum datum = untyped(state, offset,
                        pointer ? "*" + *pointer : fmt::format("heap block {:#x}", map.origin + block.begin),
                        SourceKind::Signed);
  if (datum.range.begin > block.begin)
    datum.member.path = fmt::format(" (byte {})", datum.range.begin - block.begin);
  return datum;
}

} // namespace

Datum datumAt(const State& state, Offset offset, uint8_t flipped) {
  const machine::Program& program = *state.program;
  if (const std::optional<machine::VariableView> view = variableAt(state, offset))
    return {view->name, view->range,
            memberAt(view->shape, uint64_t{offset - view->range.begin} * 8 +
                                      (flipped == 0 ? 0 : std::countr_zero(flipped)))};
  if (program.map.heap.contains(offset))
    return inHeap(state, offset);
  if (!program.map.stack.contains(offset))
    return untyped(state, offset, fmt::format("memory at {:#x}", program.map.origin + offset),
                   SourceKind::Signed);
  for (const machine::Frame& frame : std::views::reverse(state.processor.frames)) {
    const std::string& function = program.code.functionAt(frame.pc).function->name;
    if (offset >= frame.base && offset < frame.base + program.map.wordSize)
      return untyped(state, offset, "return address of " + function, SourceKind::Pointer);
    if (offset >= frame.stackPointer && offset < frame.base)
      return untyped(state, offset, "frame of " + function, SourceKind::Signed);
  }
  return untyped(state, offset, offset < state.top().stackPointer ? "unused stack" : "arguments on the stack",
                 SourceKind::Signed);
}

// Follows the guest allocator's headers: two words before the contents, the second being the whole block's
// size.
Range heapBlockAt(const State& state, machine::Address address) {
  const machine::MemoryMap& map = state.program->map;
  const uint64_t offset = address - map.origin;
  const uint32_t header = 2 * map.wordSize;
  if (!map.heap.contains(offset))
    return {};
  // The first header is the first that says there is nothing before it.
  Offset block = machine::alignUp(map.allocator.end, map.wordSize);
  while (block + header <= offset && wordAt(state, block) != 0)
    block += map.wordSize;
  while (block + header <= offset) {
    const uint64_t size = wordAt(state, block + map.wordSize) & ~uint64_t{1};
    if (size < header || size > map.heap.end - block)
      break;
    if (offset < block + size)
      return {block + header, static_cast<Offset>(block + size)};
    block += size;
  }
  return {};
}

} // namespace brownout::anomalies
