// A call to a declared output, recorded with the data that its pointers lead to: a radio that is handed the
// same buffer with other contents has sent something else.
#include "machine/host_call.h"
#include "machine/value_text.h"
#include "machine/variables.h"

#include <fmt/format.h>

#include <algorithm>

namespace brownout::machine {
namespace {

/// The size of what an array holds, or 0 if the offset is not in an array of scalars.
uint64_t elementSize(const VariableView& variable, Offset offset) {
  const Member member = memberAt(variable.shape, uint64_t{offset - variable.range.begin} * 8);
  const bool startsStruct = offset == variable.range.begin && member.path.find('.') != std::string::npos;
  return member.path.ends_with(']') && !startsStruct ? member.bitSize / 8 : 0;
}

std::string pointeeText(const HostCall& call, size_t argument) {
  Bus& bus = call.bus;
  const Address address = call.pointer(argument);
  if (!bus.map.permits(address, 1, false))
    return fmt::format("{:#x}", address);
  const Offset offset = address - bus.map.origin;
  const bool counted = argument + 1 < call.count() && call.type(argument + 1).isInteger();
  const uint64_t count = counted ? std::min<uint64_t>(call.word(argument + 1), bus.map.size) : 0;

  const std::optional<VariableView> variable = variableAt(bus.state, offset);
  const uint64_t available = (variable ? variable->range.end : bus.map.size) - offset;
  const uint64_t element = variable ? elementSize(*variable, offset) : 1;
  if (element == 1 && !counted &&
      (!variable || !variable->shape.source ||
       memberAt(variable->shape, uint64_t{offset - variable->range.begin} * 8).kind ==
           ir::SourceType::Kind::Signed))
    return quoted(bus.readString(address, available));

  const uint64_t size = element > 0 && counted ? std::min(available, count * element) : available;
  std::string bytes(reinterpret_cast<const char*>(bus.read(address, size)), size);
  if (variable) {
    const std::vector<uint8_t> mask = dataBits(variable->shape, variable->range.size());
    for (size_t i = 0; i < size; ++i)
      bytes[i] = static_cast<char>(bytes[i] & mask[offset - variable->range.begin + i]);
  }
  return quoted(bytes);
}

} // namespace

void recordOutput(const HostCall& call, uint32_t index) {
  std::string text = call.function.name + "(";
  for (size_t i = 0; i < call.count(); ++i) {
    text += i == 0 ? "" : ", ";
    text += call.type(i).isPointer() ? pointeeText(call, i) : valueText(call.type(i), call.arguments[i]);
  }
  call.bus.emit(OutputCall::firstDeclared + index, text + ")");
  call.give(0);
}

} // namespace brownout::machine
