// The formatter behind the guest's printf family.
#pragma once

#include "ir/target.h"
#include "ir/type.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace brownout::semantics {

/// The variadic arguments, in order, and the memory that they point to. Any method may throw.
class FormatSource {
public:
  virtual ~FormatSource() = default;

  /// An integer or pointer of 16, 32 or 64 bits, never narrower than the target's `int`. Higher bits are
  /// ignored.
  virtual uint64_t nextInteger(uint32_t bits) = 0;
  /// A Double, or the target's `long double`, in register layout.
  virtual void nextFloat(ir::TypeKind kind, ir::Word* words) = 0;
  /// The bytes at `address` before the first zero byte, reading no more than `maxLength` of them.
  virtual std::string string(uint64_t address, uint64_t maxLength) = 0;
};

/// What glibc's printf prints in the C locale, with the type sizes of `architecture`. An unknown conversion
/// or
/// `%n` is copied through as text. Text longer than `maxLength` is cut to `maxLength + 1` bytes, and
/// formatting stops there.
std::string format(std::string_view pattern, ir::Architecture architecture, FormatSource& source,
                   size_t maxLength);

} // namespace brownout::semantics
