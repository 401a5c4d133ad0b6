// What debug information says about the program's source.
#pragma once

#include "ir/instruction.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace brownout::ir {

/// A place in the C source or, for an `.ll` file with no debug information, in that file. The views point
/// into strings that the module owns.
struct Location {
  std::string_view file;      ///< As the user would name it.
  std::string_view directory; ///< What a relative `file` is relative to.
  std::string_view function;  ///< Where the code was written, which after inlining is not where it is.
  uint32_t line = 0;
  uint32_t column = 0;
  LocationId inlinedAt = none;
};

/// A C type, with typedefs and qualifiers resolved.
struct SourceType {
  enum class Kind : uint8_t { Signed, Unsigned, Float, Pointer, Array, Struct, Union };
  struct Field {
    std::string name; ///< Empty for an anonymous member.
    const SourceType* type = nullptr;
    uint64_t bitOffset = 0;
    uint64_t bitSize = 0;
  };
  Kind kind = Kind::Unsigned;
  uint64_t size = 0; ///< In bytes.
  const SourceType* element = nullptr;
  std::vector<Field> fields;
  bool isPlainChar = false;
};

/// A C variable. Without debug information the name is empty and the type null. The type is also null where
/// the optimiser split or re-encoded the variable.
struct SourceVariable {
  std::string name;
  const SourceType* type = nullptr;
  LocationId declared = none;
};

} // namespace brownout::ir
