#include "ir/data_layout.h"

#include "support/error.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>

#include <bit>

namespace brownout::ir {
namespace {

bool isAlignment(uint32_t bits) {
  return bits >= 8 && bits <= UINT16_MAX && std::has_single_bit(bits);
}

uint64_t listedOrNatural(const std::map<uint64_t, uint64_t>& alignments, uint64_t bits) {
  const auto found = alignments.find(bits);
  return found != alignments.end() ? found->second : std::bit_ceil((bits + 7) / 8);
}

} // namespace

DataLayout::DataLayout(std::string_view text) {
  if (text.empty())
    return;
  for (const std::string_view specification : llvm::split(text, '-')) {
    if (specification == "E")
      throw Error("big-endian targets are not supported");
    if (specification.empty() || !apply(specification))
      throw Error("'{}' is not valid in a data layout", specification);
  }
}

bool DataLayout::apply(std::string_view specification) {
  const char letter = specification[0];
  // Mangling, native widths, function pointers and default address spaces do not affect layout.
  if (specification == "e" || std::string_view("mnFAPG").find(letter) != std::string_view::npos)
    return true;
  llvm::SmallVector<uint32_t> numbers;
  for (const llvm::StringRef field : llvm::split(specification.substr(1), ':'))
    if (field.getAsInteger(10, numbers.emplace_back(0)) && !(field.empty() && numbers.size() == 1))
      return false;
  if (letter == 'S') {
    stack_ = numbers[0] / 8;
    return numbers.size() == 1 && (numbers[0] == 0 || isAlignment(numbers[0]));
  }
  if (numbers.size() < 2)
    return false;
  switch (letter) {
  case 'p':
    if (numbers.size() < 3 || numbers[1] == 0 || !isAlignment(numbers[2]))
      return false;
    pointers_[numbers[0]] = {numbers[1], numbers[2] / 8};
    return true;
  case 'a': aggregate_ = std::max(numbers[1] / 8, 1U); return numbers[1] == 0 || isAlignment(numbers[1]);
  case 'i': integers_[numbers[0]] = numbers[1] / 8; break;
  case 'f': floats_[numbers[0]] = numbers[1] / 8; break;
  case 'v': vectors_[numbers[0]] = numbers[1] / 8; break;
  default: return false;
  }
  // Strings are arrays of i8 with no padding.
  const bool padsBytes = letter == 'i' && numbers[0] == 8 && numbers[1] != 8;
  return numbers[0] != 0 && isAlignment(numbers[1]) && !padsBytes;
}

uint64_t DataLayout::integerAlignment(uint64_t bits) const {
  const auto wider = integers_.lower_bound(bits);
  return wider != integers_.end() ? wider->second : integers_.rbegin()->second;
}

uint64_t DataLayout::floatAlignment(uint64_t bits) const {
  return listedOrNatural(floats_, bits);
}

uint64_t DataLayout::vectorAlignment(uint64_t bits) const {
  return listedOrNatural(vectors_, bits);
}

DataLayout::Pointer DataLayout::pointer(uint32_t addressSpace) const {
  return pointers_.at(pointers_.contains(addressSpace) ? addressSpace : 0);
}

} // namespace brownout::ir
