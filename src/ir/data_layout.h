#pragma once

#include <cstdint>
#include <map>
#include <string_view>

namespace brownout::ir {

/// What LLVM's data layout string says of sizes and ABI alignments. Alignments are in bytes.
class DataLayout {
public:
  struct Pointer {
    uint32_t bits;
    uint64_t alignment;
  };

  /// Throws Error if the string is malformed or big-endian.
  explicit DataLayout(std::string_view text);

  [[nodiscard]] uint64_t integerAlignment(uint64_t bits) const;
  [[nodiscard]] uint64_t floatAlignment(uint64_t bits) const;
  [[nodiscard]] uint64_t vectorAlignment(uint64_t bits) const;
  [[nodiscard]] uint64_t aggregateAlignment() const { return aggregate_; }
  [[nodiscard]] uint64_t stackAlignment() const { return stack_ != 0 ? stack_ : pointer(0).alignment; }
  [[nodiscard]] Pointer pointer(uint32_t addressSpace) const;

private:
  /// False if the specification is malformed.
  bool apply(std::string_view specification);

  using Alignments = std::map<uint64_t, uint64_t>;
  Alignments integers_{{8, 1}, {16, 2}, {32, 4}, {64, 4}};
  Alignments floats_;
  Alignments vectors_;
  std::map<uint32_t, Pointer> pointers_{{0, {64, 8}}};
  uint64_t aggregate_ = 1;
  uint64_t stack_ = 0;
};

} // namespace brownout::ir
