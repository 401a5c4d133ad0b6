// The masked loads, stores, gathers and scatters. Before LLVM 22 they had an alignment argument, so the mask
// and the pass-through value are counted from the end.
#include "machine/host_call.h"
#include "semantics/encoding.h"

#include <algorithm>
#include <utility>

namespace brownout::machine {
namespace {

Address laneAddress(const HostCall& call, size_t argument, const ir::Type& element, uint64_t lane) {
  return call.type(argument).isVector()
             ? call.arguments[argument][lane]
             : (call.pointer(argument) + lane * element.storeSize) & call.bus.map.addressMask;
}

} // namespace

void loadMasked(const HostCall& call) {
  const ir::Type& vector = *call.instruction.type;
  const ir::Type& element = vector.lane();
  const Word* mask = call.arguments[call.count() - 2];
  std::copy_n(call.arguments[call.count() - 1], vector.words, call.result);
  for (uint64_t lane = 0; lane < vector.lanes(); ++lane)
    if (mask[lane] != 0)
      semantics::decode(element, call.bus.read(laneAddress(call, 0, element, lane), element.storeSize),
                        call.result + lane * element.words);
}

void storeMasked(const HostCall& call) {
  const ir::Type& vector = call.type(0);
  const ir::Type& element = vector.lane();
  const Word* mask = call.arguments[call.count() - 1];
  for (uint64_t lane = 0; lane < vector.lanes(); ++lane)
    if (mask[lane] != 0)
      static_cast<void>(call.bus.check(laneAddress(call, 1, element, lane), element.storeSize, true));

  std::vector<uint8_t> bytes(element.storeSize);
  call.bus.writesSeveralTimes = true;
  bool first = true;
  for (uint64_t lane = 0; lane < vector.lanes(); ++lane) {
    if (mask[lane] == 0)
      continue;
    if (!std::exchange(first, false))
      call.bus.note(TraceEvent::Kind::Tear, 1);
    semantics::encode(element, call.arguments[0] + lane * element.words, bytes.data());
    call.bus.write(laneAddress(call, 1, element, lane), bytes);
  }
}

} // namespace brownout::machine
