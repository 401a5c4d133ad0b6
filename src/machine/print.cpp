// The printf family.
#include "machine/host_call.h"
#include "machine/ignored_output.h"
#include "machine/variadic.h"
#include "semantics/encoding.h"
#include "semantics/format.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace brownout::machine {
namespace {

using Sink = PrintForm::Sink;
using Text = PrintForm::Text;

constexpr size_t maxTextPerCall = size_t{16} << 20;

/// Reads arguments as they lie on the stack, so a format that disagrees with them goes wrong as on a device.
class StackArguments final : public semantics::FormatSource {
public:
  /// From a `va_list` in guest memory.
  StackArguments(Bus& bus, Address cursor) : bus_(bus), cursor_(cursor) {}

  /// From the call's own arguments, which are never pushed.
  StackArguments(const HostCall& call, size_t first) : bus_(call.bus), cursor_(bus_.map.wordSize) {
    const CallArea area = layOutCall(call.instruction, first, bus_.map);
    own_.emplace(std::min<uint64_t>(area.size, bus_.map.stack.size()));
    for (const CallArea::Item& item : area.items) {
      if (item.isCopy || uint64_t{item.offset} + item.size > own_->size())
        continue;
      semantics::encode(call.type(item.argument), call.arguments[item.argument], own_->data() + item.offset);
      if (item.pointerOffset != 0)
        std::memcpy(own_->data() + item.pointerOffset, &item.offset, sizeof item.offset);
    }
  }

  uint64_t nextInteger(uint32_t bits) override {
    uint64_t value = 0;
    take(&value, bits / 8, bits / 8);
    return value;
  }

  void nextFloat(ir::TypeKind kind, Word* words) override {
    const uint32_t size = kind == ir::TypeKind::Double ? 8 : 16;
    std::fill_n(words, size / 8, 0);
    if (kind == ir::TypeKind::Fp128) // RISC-V passes its long double by reference.
      copy(words, nextInteger(bus_.map.wordSize * 8), size);
    else
      take(words, kind == ir::TypeKind::X86Fp80 ? 10 : size, size);
  }

  std::string string(uint64_t address, uint64_t maxLength) override {
    return bus_.readString(address, maxLength);
  }

private:
  void take(void* value, uint32_t size, uint32_t room) {
    cursor_ = alignVariadic(cursor_, room, bus_.map);
    copy(value, cursor_, size);
    cursor_ += room;
  }

  void copy(void* value, Address from, uint32_t size) {
    if (!own_)
      std::memcpy(value, bus_.read(from, size), size);
    else if (from + size <= own_->size())
      std::memcpy(value, own_->data() + from, size);
  }

  Bus& bus_;
  Address cursor_;
  std::optional<std::vector<uint8_t>> own_;
};

std::string formatted(const HostCall& call, size_t first, bool fromList) {
  const Program& program = *call.bus.state.program;
  const std::string pattern = call.bus.readString(call.pointer(first), maxTextPerCall);
  // A `va_list` that is more than a pointer is an array type, and so is passed by address.
  const uint32_t cursorOffset = variadicCursorOffset(program);
  const Address list = call.pointer(first + 1);
  StackArguments source = !fromList ? StackArguments(call, first + 1)
                          : cursorOffset == 0
                              ? StackArguments(call.bus, list)
                              : StackArguments(call.bus, call.bus.readWord(list + cursorOffset));
  return semantics::format(pattern, program.module->architecture, source, maxTextPerCall);
}

std::string textOf(const HostCall& call, PrintForm form) {
  const size_t first = form.sink == Sink::BoundedBuffer                              ? 2
                       : form.sink == Sink::Buffer || form.sink == Sink::StreamFirst ? 1
                                                                                     : 0;
  switch (form.text) {
  case Text::Format: return formatted(call, first, false);
  case Text::FormatList: return formatted(call, first, true);
  case Text::String: return call.bus.readString(call.pointer(0), maxTextPerCall + 1);
  case Text::Line: return call.bus.readString(call.pointer(0), maxTextPerCall) + '\n';
  case Text::Character: return {static_cast<char>(call.word(0))};
  case Text::Block: break;
  }
  const uint64_t size = llvm::SaturatingMultiply(call.word(1), call.word(2));
  return {reinterpret_cast<const char*>(call.bus.read(call.pointer(0), size)), size};
}

} // namespace

void print(const HostCall& call, PrintForm form) {
  std::string text = textOf(call, form);
  if (text.size() > maxTextPerCall)
    throw Trap{TrapKind::TooMuchOutput};
  const Word result = form.text == Text::Character ? call.word(0) & 0xFF
                      : form.text == Text::Block   ? (text.empty() ? 0 : call.word(2))
                                                   : text.size();
  if (form.sink == Sink::Buffer || form.sink == Sink::BoundedBuffer) {
    const uint64_t room = form.sink == Sink::Buffer ? text.size() + 1 : call.word(1);
    if (room > 0) {
      text.resize(std::min<uint64_t>(text.size(), room - 1));
      call.bus.write(call.pointer(0), {reinterpret_cast<const uint8_t*>(text.c_str()), text.size() + 1});
    }
  } else if (!isSilent(call.bus.state)) {
    // The guest library's `stderr` is 2.
    const Address stream = form.sink == Sink::StandardOutput ? 0
                           : form.sink == Sink::StreamFirst  ? call.pointer(0)
                                                             : call.pointer(form.text == Text::Block ? 3 : 1);
    call.bus.emit(stream == 2 ? OutputCall::standardError : OutputCall::standardOutput, std::move(text));
  }
  call.give(result);
}

} // namespace brownout::machine
