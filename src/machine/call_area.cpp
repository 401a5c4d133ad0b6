// Every variadic argument goes on the stack, where the code that clang emits for `va_arg` finds it.
#include "machine/code.h"

#include <algorithm>
#include <utility>

namespace brownout::machine {
namespace {

/// Where `va_arg` expects a pointer although the call passes the value, leaving the rest to the back end.
bool isPassedByReference(const ir::Instruction& call, size_t argument, ir::Architecture architecture) {
  if (architecture == ir::Architecture::Msp430)
    return call.arguments[argument].byValue != nullptr;
  return architecture == ir::Architecture::RiscV32 && call.operands[argument].type->storeSize > 8;
}

} // namespace

Address alignVariadic(Address cursor, uint64_t alignment, const MemoryMap& map) {
  return alignUp(cursor, std::clamp<uint64_t>(alignment, map.wordSize, map.stackAlignment));
}

CallArea layOutCall(const ir::Instruction& call, size_t fixedArguments, const MemoryMap& map) {
  CallArea area;
  uint64_t cursor = map.wordSize;
  const auto push = [&](uint32_t argument, bool isFixed) {
    const ir::ParameterAttributes& attributes = call.arguments[argument];
    const bool isCopy = attributes.byValue != nullptr;
    const ir::Type& type = isCopy ? *attributes.byValue : *call.operands[argument].type;
    cursor =
        alignVariadic(cursor, isCopy ? std::max(attributes.alignment, type.alignment) : type.alignment, map);
    area.items.push_back({argument, static_cast<uint32_t>(cursor),
                          static_cast<uint32_t>(isCopy ? type.allocSize : type.storeSize), isCopy, isFixed});
    cursor += type.allocSize;
  };
  std::vector<std::pair<uint32_t, uint32_t>> indirect;
  const size_t count = call.arguments.size();
  for (size_t i = fixedArguments; i < count; ++i) {
    if (isPassedByReference(call, i, map.architecture)) {
      cursor = alignVariadic(cursor, map.wordSize, map);
      indirect.emplace_back(i, std::exchange(cursor, cursor + map.wordSize));
    } else {
      push(i, false);
    }
  }
  for (const auto& [argument, pointerOffset] : indirect) {
    push(argument, false);
    area.items.back().pointerOffset = pointerOffset;
  }
  for (size_t i = 0; i < std::min(fixedArguments, count); ++i)
    if (call.arguments[i].byValue)
      push(i, true);
  area.size = alignUp(cursor, map.stackAlignment);
  return area;
}

} // namespace brownout::machine
