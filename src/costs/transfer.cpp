#include "costs/transfer.h"

#include "support/error.h"

#include <tuple>
#include <type_traits>

namespace brownout::costs {
namespace {

// Both programs come from one build, so a plain value goes as its bytes. A list goes as its length and then
// its items.

template <typename Value>
concept List = requires(Value list) { list.begin(); };

/// Naming them all means that a new field cannot be forgotten.
template <typename Record>
auto fieldsOf(Record& record) {
  if constexpr (std::is_same_v<const Record, const MachineBlock>) {
    auto& [label, home, last, frequency, instructions, successors, dataBytes] = record;
    return std::tie(label, home, last, frequency, instructions, successors, dataBytes);
  } else {
    auto& [origin, flow, target, isCompare, isPrologue, callee, callsHelper, cost, cyclesIfTaken, bytes,
           text] = record;
    return std::tie(origin, flow, target, isCompare, isPrologue, callee, callsHelper, cost, cyclesIfTaken,
                    bytes, text);
  }
}

template <typename Value>
void put(std::string& bytes, const Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (List<Value>) {
    put(bytes, value.size());
    for (const auto& item : value)
      put(bytes, item);
  } else {
    std::apply([&](const auto&... fields) { (put(bytes, fields), ...); }, fieldsOf(value));
  }
}

void requireLeft(std::string_view bytes, size_t count) {
  if (bytes.size() < count)
    throw Error("the machine code from llvm-lower is cut short");
}

template <typename Value>
void take(std::string_view& bytes, Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    requireLeft(bytes, sizeof value);
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
    bytes.remove_prefix(sizeof value);
  } else if constexpr (List<Value>) {
    size_t count = 0;
    take(bytes, count);
    requireLeft(bytes, count);
    value.resize(count);
    for (auto& item : value)
      take(bytes, item);
  } else {
    std::apply([&](auto&... fields) { (take(bytes, fields), ...); }, fieldsOf(value));
  }
}

} // namespace

std::string pack(const MachineCode& code) {
  std::string bytes;
  put(bytes, code);
  return bytes;
}

MachineCode unpack(std::string_view bytes) {
  MachineCode code;
  take(bytes, code);
  return code;
}

} // namespace brownout::costs
