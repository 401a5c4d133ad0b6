// Values as people read them.
#pragma once

#include "ir/source.h"
#include "ir/type.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace brownout::machine {

/// A value in register layout. Different values give different text.
std::string valueText(const ir::Type& type, const ir::Word* words);

/// Bytes as a C string literal.
std::string quoted(std::string_view bytes);

/// The type of a variable in memory: the source's if debug information gives it, else the model's.
struct VariableShape {
  const ir::SourceType* source = nullptr;
  const ir::Type* type = nullptr;
};

/// For each of a variable's bytes, the bits that hold data rather than padding.
std::vector<uint8_t> dataBits(VariableShape shape, uint64_t size);

/// The innermost field or element that holds a given bit of a variable.
struct Member {
  std::string path; ///< Such as `.log[3]`; empty for a scalar.
  uint64_t bitOffset = 0;
  uint64_t bitSize = 0;
  ir::SourceType::Kind kind = ir::SourceType::Kind::Signed;
  bool isPlainChar = false;

  /// Its value, given the bytes of the whole variable.
  [[nodiscard]] std::string text(std::span<const uint8_t> variable) const;
};
Member memberAt(VariableShape shape, uint64_t bit);

} // namespace brownout::machine
