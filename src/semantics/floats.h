// Operations on one floating-point number. A result of the operands' format may overwrite one of them.
#pragma once

#include "ir/opcode.h"
#include "ir/type.h"

namespace brownout::semantics {

using ir::Word;

constexpr uint32_t floatBits(ir::TypeKind kind) {
  switch (kind) {
  case ir::TypeKind::Float: return 32;
  case ir::TypeKind::Double: return 64;
  case ir::TypeKind::X86Fp80: return 80;
  case ir::TypeKind::Fp128: return 128;
  default: return 16;
  }
}

constexpr uint32_t floatWords(ir::TypeKind kind) {
  return (floatBits(kind) + 63) / 64;
}

bool signOf(ir::TypeKind kind, const Word* value);
/// Copies a value with a new sign and every other bit kept.
void withSign(ir::TypeKind kind, const Word* value, bool negative, Word* result);

void floatBinary(ir::Opcode opcode, ir::TypeKind kind, const Word* left, const Word* right, Word* result);
bool compareFloats(ir::Predicate predicate, ir::TypeKind kind, const Word* left, const Word* right);
/// A Pure intrinsic whose operands and result all have the format `kind`.
void floatIntrinsic(ir::Intrinsic intrinsic, ir::TypeKind kind, const Word* const* operands, Word* result);
/// The one bit of `is.fpclass`'s mask that describes the value.
Word classOf(ir::TypeKind kind, const Word* value);

/// Between equal formats too, where it makes the encoding canonical.
void convertFloat(ir::TypeKind from, const Word* value, ir::TypeKind to, Word* result);
void integerToFloat(bool isSigned, uint32_t bits, const Word* value, ir::TypeKind kind, Word* result);
/// Rounds toward zero and saturates.
void floatToInteger(bool isSigned, ir::TypeKind kind, const Word* value, uint32_t bits, Word* result);
/// `lround` if `rounding` is Round, `lrint` if it is Rint.
void roundToInteger(ir::Intrinsic rounding, ir::TypeKind kind, const Word* value, uint32_t bits,
                    Word* result);

} // namespace brownout::semantics
